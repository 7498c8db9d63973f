import type { Page } from '../../model/page.js';
import { clip } from '../../model/wording.js';
import { readModified } from './content.js';
import { findNotFoundSign } from './not-found.js';
import { isShell } from './shown.js';
import { skimPage } from './skim.js';

/** What an audit keeps of what a page shows. */
export type Appearance = Pick<Page, 'textDigest' | 'shell' | 'notFound' | 'modified'>;

export interface AppearanceOptions {
  /** False when `page/soft-404` is off. */
  findsErrorPages: boolean;
  notFoundPhrases: readonly string[];
  /** Whether the sitemaps have any `lastmod` to compare. */
  readsDates: boolean;
}

export function readAppearance(page: Page, html: string, body: Buffer, options: AppearanceOptions): Appearance {
  const skim = skimPage(html, body, page.title);
  const appearance: Appearance = { textDigest: skim.digest };
  if (!page.rendered && skim.mayBeBrief && isShell(html)) appearance.shell = 'own';
  if (options.findsErrorPages) appearance.notFound = findNotFoundSign(page, html, skim, options.notFoundPhrases);
  const modified = options.readsDates ? readModified(html) : undefined;
  if (modified) appearance.modified = clip(modified, 100);
  return appearance;
}
