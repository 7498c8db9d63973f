/** What the page stage of an audit saw. */
export interface PageSummary {
  /** Listed pages by HTTP status. */
  statuses: Record<string, number>;
  /** Why listed pages went unchecked, largest first. The counts add up to `coverage.pagesUnchecked`. */
  unchecked: { reason: string; count: number }[];
  /** Present when only a sample of the pages was fetched. */
  sample?: { size: number; seed: number };
}

/** Which share of the pages a result covers. */
export interface Shard {
  index: number;
  count: number;
  seed: number;
  /** Of the sitemaps' content: shards of different sitemaps do not merge. */
  fingerprint: string;
}
