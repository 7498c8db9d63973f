/** What the news sitemaps of a page's site say of the pages that belong in them. */
export interface NewsScope {
  /** The location of the first of them. */
  sitemap: string;
  /** They list articles of the page's section of the site, or none at all. */
  coversSection: boolean;
  /** The run's clock, in epoch milliseconds. */
  now: number;
}
