import type { AuditedPages } from '../crawl/stage.js';
import type { UnlistedUrls } from '../search/unlisted-urls.js';
import type { SitemapSet } from '../sitemaps/sitemap-set.js';
import type { Plan } from './old-urls/plan.js';
import type { PreviousSet } from './previous.js';

/** The two sides of a comparison. */
export interface Comparison {
  set: SitemapSet;
  /** If several of them list a URL, the first counts. */
  previous: readonly PreviousSet[];
  /** Set in an audit that fetched pages. */
  pages?: AuditedPages;
  /** The redirects that `--redirects` says should exist. */
  plan?: Plan;
  /** Set when the run has Search Console exports or access logs. */
  unlisted?: UnlistedUrls;
}
