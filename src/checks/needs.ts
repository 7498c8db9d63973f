import type { NamedFact } from '../facts/named.js';

const FOLLOWED_LINKS = { lacking: 'links were not followed (--follow-links)', need: '--follow-links', rank: 10 };
const SEARCH_CONSOLE = { lacking: 'no Search Console export (--search-console)', need: '--search-console', rank: 15 };
const HTTP = { lacking: 'no sitemap was fetched over HTTP', need: 'sitemaps over HTTP', rank: 3 };

/**
 * What a run has only with some targets or options. `lacking` is the reason given for a check that is skipped without
 * it, and of several the first in this table is given. A report names `need` instead, the lowest `rank` first.
 */
export const INPUTS = {
  previous: { lacking: 'no previous sitemaps to compare with (--against)', need: '--against', rank: 8 },
  'old-urls': {
    lacking: 'no old URL is known (--against, --redirects, --search-console or --logs)',
    need: '--against',
    rank: 8,
  },
  catalog: { lacking: 'no catalogue (--catalog)', need: '--catalog', rank: 11 },
  layout: { lacking: 'no layout in the config', need: 'a layout', rank: 12 },
  'required-urls': { lacking: 'no requiredUrls in the config', need: 'requiredUrls', rank: 13 },
  clicks: SEARCH_CONSOLE,
  indexing: SEARCH_CONSOLE,
  logs: { lacking: 'no access log (--logs)', need: '--logs', rank: 16 },
  pages: { lacking: 'no page was fetched (sitemapctl audit does that)', need: 'the pages (sitemapctl audit)', rank: 1 },
  'video-titles': { lacking: 'no layout with videoTitles', need: 'a layout with videoTitles', rank: 12 },
  'removed-pages': { lacking: 'no page was fetched over HTTP', need: 'the removed pages', rank: 4 },
  'earlier-pages': {
    lacking: 'no earlier content to compare with (--history, or --against a run file or a folder)',
    need: '--history',
    rank: 8,
  },
  plan: { lacking: 'no plan of redirects (--redirects)', need: '--redirects', rank: 17 },
  rendered: { lacking: 'no script was run (--render)', need: '--render', rank: 14 },
  media: { lacking: 'media were not fetched (--media)', need: '--media', rank: 9 },
  links: FOLLOWED_LINKS,
  'all-pages': FOLLOWED_LINKS,
  sitemap: { lacking: 'no sitemap was read', need: 'a sitemap', rank: 0 },
  xml: { lacking: 'no XML sitemap was read', need: 'an XML sitemap', rank: 6 },
  http: HTTP,
  'live-robots': HTTP,
  folder: { lacking: 'the target is not a folder', need: 'a folder', rank: 5 },
  location: { lacking: 'the public URL of the sitemap is unknown (--base-url)', need: '--base-url', rank: 7 },
  robots: { lacking: 'no robots.txt was read', need: 'robots.txt', rank: 2 },
} as const;

export type Input = keyof typeof INPUTS;

/** What a run works out or fetches for the checks that need it. It may fall short, but it is never lacking altogether. */
type Lookup =
  /** Which hosts each sitemap may list. */
  | 'allowed-hosts'
  /** The content of the gzipped or plain twin of each sitemap in a folder. */
  | 'twins'
  /** The sitemaps in a folder that nothing names. */
  | 'unreferenced'
  /** The sitemaps of the sites that alternates are on. */
  | 'alternate-sitemaps'
  /** What the URLs of alternates answer. */
  | 'alternate-pages'
  /** The links back from the alternates that only pages name. */
  | 'return-links'
  /** What the canonicals of pages answer. */
  | 'canonical-pages'
  /** What the site gives a URL that cannot exist. */
  | 'error-pages'
  /** Which listed pages show the same. */
  | 'copies'
  /** The listed URLs that are spelt nearly alike, and in an audit their pages. */
  | 'lookalikes'
  /** Where removed URLs redirect to. */
  | 'moves'
  /** The values of each entry, beside those of its record. */
  | 'record-values'
  /** The records that no sitemap lists, or not the right one. */
  | 'absent-records';

/** What a check can declare in `needs`. What a run gathers, and what it reports as not checked, follow from those. */
export type Need = Input | Lookup | NamedFact;
