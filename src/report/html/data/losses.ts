import { sectionOf } from '../../../checks/change/section.js';
import { originAndPath } from '../../../model/url.js';
import type { ReportHead } from './format.js';

/** Their findings name a section or a site that lost URLs, and not the URLs. A report shows those with them. */
export const LOSS_CHECKS = ['change/url-drop', 'suite/mass-removal'];

/** `section` is the subject of such a finding: `https://shop.example/help/*`, or a site without the `/*`. */
export function isInSection(url: string, section: string): boolean {
  return section.endsWith('/*') ? sectionOf(originAndPath(url)) === section : url.startsWith(`${section}/`);
}

/** For the entry of each loss: those of the `removed` rows whose URL is in its section. */
export function findLostPages(
  losses: ReportHead['losses'],
  removed: readonly number[],
  urls: readonly string[],
): Map<number, number[]> {
  // In one pass, since a move can lose thousands of sections at once.
  const bySection = new Map(Object.values(losses).map((section): [string, number[]] => [section, []]));
  const sites = [...bySection.keys()].filter((section) => !section.endsWith('/*'));
  for (const row of bySection.size > 0 ? removed : []) {
    const url = urls[row] ?? '';
    bySection.get(sectionOf(originAndPath(url)))?.push(row);
    for (const site of sites) if (isInSection(url, site)) bySection.get(site)?.push(row);
  }
  return new Map(Object.entries(losses).map(([entry, section]) => [Number(entry), bySection.get(section) ?? []]));
}
