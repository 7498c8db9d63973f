import type { RowListener } from '../findings/rows.js';
import type { Change } from '../model/changes.js';
import type { Occurrence } from '../model/finding.js';
import type { OldUrl } from '../model/old-url.js';
import type { PageRow } from './run-file/views.js';

export interface ChangedUrl extends Change {
  /** For a removed URL that has a successor of its own. */
  movedTo?: string;
}

/** One listed URL. What the run does not know is absent. */
export interface ListedPage {
  href: string;
  /** The sitemaps that list it, as a JSON array. */
  files: string;
  locale?: string;
  lastmod?: string;
  status?: number;
  /** Its redirects come to an end. */
  redirected?: 0 | 1;
  indexable?: 'yes' | 'no';
  /** Why it has no status. */
  unchecked?: string;
  clicks?: number;
  indexState?: string;
  lastCrawled?: string;
  crawls?: number;
}

/** What Search Console or the logs say of a URL, listed or not. */
export type SearchedUrl = Pick<ListedPage, 'href' | 'clicks' | 'indexState' | 'lastCrawled' | 'crawls'>;

/** What a run has beyond the counts and examples of its result. Each list can be read more than once. */
export interface RunDetails {
  occurrences(): Iterable<Occurrence>;
  changes(): Iterable<ChangedUrl> | undefined;
  oldUrls?(): Iterable<OldUrl>;
  /** Only a run file has these. */
  listedPages?(): Iterable<ListedPage>;
  /** A URL can come twice: once from the exports, and once from the logs. */
  searchedUrls?(): Iterable<SearchedUrl>;
  pages?(): Iterable<PageRow>;
  /** Why there is no run file, as a sentence. */
  whyNoPages?: string;
}

/** Far more than a report holds, and little enough for memory. */
const MAX_COLLECTED = 1_000_000;

/** The details of a run that has no run file. */
export class CollectedDetails implements RunDetails {
  readonly #occurrences: Occurrence[] = [];
  readonly #changes: ChangedUrl[] = [];
  readonly #oldUrls: OldUrl[] = [];

  constructor(readonly whyNoPages: string) {}

  readonly rows: RowListener = {
    occurrence: (occurrence, accepted) => {
      if (!accepted && this.#occurrences.length < MAX_COLLECTED) this.#occurrences.push(occurrence);
    },
    change: (change, movedTo) => {
      if (this.#changes.length < MAX_COLLECTED) this.#changes.push({ ...change, movedTo });
    },
    oldUrl: (old) => {
      if (this.#oldUrls.length < MAX_COLLECTED) this.#oldUrls.push(old);
    },
  };

  occurrences(): Occurrence[] {
    return this.#occurrences;
  }

  changes(): ChangedUrl[] | undefined {
    return this.#changes.length > 0 ? this.#changes : undefined;
  }

  oldUrls(): OldUrl[] {
    return this.#oldUrls;
  }
}
