import type { Lastmod } from '../../model/changes.js';
import type { Page, Visit } from '../../model/page.js';
import type { Guard } from './guard.js';

/** How the listed URLs differ from the previous ones. */
export type UrlChange =
  /** A URL whose `lastmod` differs from the previous one. */
  | { kind: 'date'; before: Lastmod; after: Lastmod }
  /** What a URL that left the sitemaps answers now. `end` is where its redirects end, unless at a listed URL. */
  | { kind: 'removed'; page: Page; end: Visit | undefined }
  /** The sums, once. `dates` has, by origin, how many URLs have a date both times, and how many of those moved forward. */
  | { kind: 'totals'; guard: Guard; dates: ReadonlyMap<string, { compared: number; later: number }> };
