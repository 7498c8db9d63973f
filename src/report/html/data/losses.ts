import { sectionOf } from '../../../checks/change/section.js';
import type { RunCheckId } from '../../../checks/registry.js';
import { originAndPath } from '../../../model/url.js';

/** Their findings name a section or a site that lost URLs, and not the URLs. A report shows those with them. */
export const LOSS_CHECKS: readonly string[] = ['change/url-drop', 'suite/mass-removal'] satisfies RunCheckId[];

/** `section` is the subject of such a finding: `https://shop.example/help/*`, or a site without the `/*`. */
export function isInSection(url: string, section: string): boolean {
  if (!url.startsWith(section.replace(/\/?\*?$/, ''))) return false;
  return section.endsWith('/*') ? sectionOf(originAndPath(url)) === section : url.startsWith(`${section}/`);
}
