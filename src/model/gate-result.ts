/** One URL that differs between two sets of sitemaps. `modified` means that its `lastmod` differs. */
export interface Change {
  change: 'added' | 'removed' | 'modified';
  url: string;
  /** Its previous `lastmod`. */
  before?: string;
  /** Its present `lastmod`. */
  after?: string;
}

/** The changes in one part of a site, such as `https://shop.example/fr/aide/*`. */
export interface SectionChanges {
  section: string;
  /** How many URLs it had. */
  before: number;
  added: number;
  removed: number;
  modified: number;
}

/** How the URLs differ from those of the previous sitemaps. The counts are exact; the lists are bounded. */
export interface Changes {
  added: number;
  removed: number;
  modified: number;
  /** How many URLs the previous sitemaps list. */
  before: number;
  /** Those that changed, the largest loss first. */
  sections: SectionChanges[];
  examples: Change[];
}

/** An accepted finding that was looked for and is gone. */
export interface FixedFinding {
  check: string;
  /** Its URL, else its sitemap. */
  where: string;
  subject?: string;
}

export interface BaselineSummary {
  /** The file's path. */
  file: string;
  /** Occurrences that the baseline accepts. They are in neither `findings` nor the totals. */
  accepted: number;
  /** Accepted occurrences that were looked for and are gone. */
  fixed: number;
  /** Some of the fixed ones. */
  examples: FixedFinding[];
  /** With `updateBaseline`. An incomplete run leaves the file as it is. */
  update?: { written: boolean; added: number };
}

/** What `submit` did. */
export interface Submission {
  version: 1;
  /** `fail` when URLs were refused or left out, `incomplete` when the endpoint was busy or down. */
  verdict: 'pass' | 'fail' | 'incomplete';
  dryRun: boolean;
  endpoint: string;
  added: number;
  modified: number;
  removed: number;
  examples: Change[];
  /** One for each request. */
  batches: {
    host: string;
    urls: number;
    outcome: 'planned' | 'accepted' | 'refused' | 'failed';
    status?: number;
    explanation?: string;
  }[];
  unsent: { reason: string; count: number }[];
}
