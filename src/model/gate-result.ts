/** How the URLs differ from those of the previous sitemaps. */
export interface Changes {
  added: number;
  removed: number;
  modified: number;
}

export interface BaselineSummary {
  /** Occurrences that the baseline accepts. They are in neither `findings` nor the totals. */
  accepted: number;
  /** Accepted occurrences that were looked for and are gone. */
  fixed: number;
}
