/** What a page had to say, in a form that can be stored and compared. */
export interface ContentDigest {
  /** The digest by which `generate` dates the page. */
  whole: string;
  /** Short hashes of its sentences, links and prices, by which an edit is told from other changes. See `parseParts`. */
  parts: string[];
}

/** How the dates of one sitemap held up against the content of its pages. */
export interface DateProof {
  /** Its location. */
  sitemap: string;
  /** Its dated pages whose content was seen both times, but for those that leave a doubt. */
  compared: number;
  /** Of those: the content changed, and so did the date. */
  updated: number;
  /** The content changed, and the date stood still. */
  notUpdated: number;
  /** The date moved, and the content stood still. */
  withoutChange: number;
}
