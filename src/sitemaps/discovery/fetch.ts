import { GUARDS } from '../../model/limits.js';
import { sniffSitemap } from '../../parse/sniff.js';
import type { Answer, SiteResponse } from '../../site/answer.js';
import type { Web } from '../../site/web.js';

export const SNIFFED_BYTES = 65_536;

export function fetchSitemap(web: Web, url: string, maxBytes: number = GUARDS.sitemapBytes): Promise<Answer> {
  // One byte more shows that the limit was passed.
  return web.get(url, { maxBytes: maxBytes + 1, follow: true, keepUndecoded: true });
}

/** Whether an address looks like that of a sitemap, and not of a page or a section. */
export function isNamedAsSitemap(url: string): boolean {
  return /\?|\.(xml|gz|txt|rss|atom|php|aspx?)$|sitemap[^/]*\/?$/i.test(url.replace(/^https?:\/\/[^/]*/i, ''));
}

/** Many hosts answer any address with a page and status 200. */
export function isSitemapLike(answer: Answer): boolean {
  if (answer.kind !== 'response' || answer.status >= 300) return false;
  return sniffSitemap(answer.body.subarray(0, SNIFFED_BYTES)).kind !== 'html';
}

/** Whether the body is certainly a sitemap, whatever the status. */
export function hasSitemapBody({ body }: SiteResponse): boolean {
  return sniffSitemap(body.subarray(0, SNIFFED_BYTES)).certain;
}
