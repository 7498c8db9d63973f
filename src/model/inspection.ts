import type { Occurrence } from './finding.js';
import type { OldUrl } from './old-url.js';
import type { SearchFacts } from './search.js';

export const INSPECTION_VERSION = 1;

/** An hreflang link from or to the inspected URL. */
export interface InspectedAlternate {
  hreflang: string;
  /** The other end. */
  url: string;
  source: 'sitemap' | 'page';
  /** Whether the run knows of a link in the other direction. */
  returned: boolean;
}

/** What a URL answered. A run file has this only of listed ones. */
export interface InspectedPage {
  status: number;
  indexable: boolean;
  /** Each URL that it leads to, with its status where that was asked for. */
  redirects: { url: string; status?: number }[];
  canonical?: string;
  noindex?: string;
  title?: string;
  contentType?: string;
}

/** All that one run knows of one URL. */
export interface Inspection {
  version: typeof INSPECTION_VERSION;
  /** In normal form. */
  url: string;
  run: { command: string; targets: string[]; now: string; incomplete: string[] };
  listed: boolean;
  /** Each entry that lists it, with the URL as it is spelled there. */
  listings: { url: string; sitemap: string; line: number; column: number; lastmod?: string }[];
  /** For a URL that is not listed: listed ones that resemble it, the closest first. */
  nearMatches: string[];
  /** What robots.txt tells Googlebot. `unknown` when the run did not read it. */
  robots: { state: 'allowed' | 'blocked' | 'missing' | 'unknown'; location?: string; rule?: string; line?: number };
  page?: InspectedPage;
  /** Why it has no `page`, if it is listed or was to be fetched. */
  unchecked?: string;
  /** For a listed page that this run did not check: the clock of the latest run of its history that did. */
  lastChecked?: string;
  /** What became of it, where the run judged it as an old URL. */
  oldUrl?: OldUrl;
  /** The old URLs that end at it, or that the plan or a suggestion sends to it. The most clicked come first. */
  predecessors?: OldUrl[];
  alternates: { outgoing: InspectedAlternate[]; incoming: InspectedAlternate[] };
  /** After a comparison, also those that are fixed or went unchecked. */
  findings: (Occurrence & { accepted?: boolean })[];
  search?: SearchFacts;
  /** With logs: Googlebot's requests between `from` and `to`, and the time and status of the last. */
  crawls?: { from: string; to: string; count: number; last?: string; status?: number };
}
