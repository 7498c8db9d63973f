import type { AuditedPages } from '../crawl/stage.js';
import type { UnlistedUrls } from '../search/unlisted-urls.js';
import type { SitemapSet } from '../sitemaps/sitemap-set.js';
import type { Plan } from './old-urls/plan.js';
import type { PreviousSet } from './previous.js';

/** The two sides of a comparison. */
export interface Comparison {
  set: SitemapSet;
  /** Of several, the first that lists a URL speaks for it. */
  previous: readonly PreviousSet[];
  /** Set in an audit that fetched pages. */
  pages?: AuditedPages;
  /** That of `--redirects`. */
  plan?: Plan;
  /** Set with exports or logs. */
  unlisted?: UnlistedUrls;
}
