/** What the page stage of an audit saw. */
export interface PageSummary {
  /** Listed pages by HTTP status. */
  statuses: Record<string, number>;
  /** Why listed pages went unchecked, largest first. The counts add up to `coverage.pagesUnchecked`. */
  unchecked: { reason: string; count: number }[];
  /** Present when only a sample of the pages was fetched. */
  sample?: { size: number; seed: number };
}

/** How many URLs the run meant to judge, and how many of those it could not. */
export interface Tries {
  tried: number;
  failed: number;
}

/** Sums over the judged pages of a sample. A page's weight is the number of listed URLs that it stands for. */
export interface SampleSums {
  weight: number;
  /** Of `weight × (weight − 1)`: 0 when each page stands only for itself. */
  spread: number;
  /** By check, the weight of the pages that have its fault. */
  faulty: Record<string, number>;
}

/** Which share of the pages a result covers, and what merging needs to know of it. */
export interface Shard {
  index: number;
  count: number;
  seed: number;
  /** Of the sitemaps' content: shards of different sitemaps do not merge. */
  fingerprint: string;
  /** The checks whose findings are this shard's own. Every shard has all those of the others. */
  checks: string[];
  /** The part of `Result.baseline` that falls on those checks. */
  baseline?: { accepted: number; fixed: number };
  maxUnchecked: number;
  tries: { pages: Tries; media: Tries };
  sums?: SampleSums;
}
