import type { Lastmod } from '../../model/changes.js';
import type { PartKind } from '../../model/content-parts.js';
import { formatDay } from '../../model/dates.js';
import { type CheckExample, SITE, url, urlset } from '../example.js';
import { html } from '../page/page-example.js';

/** A page that was edited while its date stood still, or whose date moved while it stayed the same. */
export interface ContentChange {
  kind: 'content';
  /** What was edited, if anything. */
  edited: PartKind | undefined;
  before: Lastmod;
  after: Lastmod;
  /** When the earlier run saw the page, in epoch milliseconds. Absent for a previous folder. */
  since: number | undefined;
  /** Nearly every date of its host moved too. */
  isPartOfChurn: boolean;
}

/** To follow "has changed" or "is the same". */
export function describeSince({ since }: ContentChange): string {
  return since === undefined ? 'since the previous build' : `since ${formatDay(since)}`;
}

export const FIRST_TEXT = 'These boots are lined with wool, and are made for dry and cold days.';
export const SECOND_TEXT = 'These boots now have a sealed sole, and keep out the rain all day.';

/** An example that is one page, which had `FIRST_TEXT` and a date in January. */
export function redeployed(text: string, lastmod: string): CheckExample {
  const page = (words: string): string => html('', `<h1>Boots</h1><p>${words}</p>`);
  const sitemap = (date: string): string => urlset(url(`${SITE}boots.html`, `<lastmod>${date}</lastmod>`));
  return {
    command: 'audit',
    files: {
      '../old/sitemap.xml': sitemap('2026-01-10'),
      '../old/boots.html': page(FIRST_TEXT),
      'sitemap.xml': sitemap(lastmod),
      'boots.html': page(text),
    },
    options: { against: '../old' },
  };
}
