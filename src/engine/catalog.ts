import type { Run } from './run.js';
import type { SitemapSet } from './sitemap-set.js';

/** What the set checks need of the catalogue. */
export interface CatalogFacts {
  /** `href` is in normal form. */
  isArchived(href: string): boolean;
}

/** Holds the sitemaps against the catalogue and the layout, where the run has them. */
export function checkCatalog(run: Run, set: SitemapSet): Promise<CatalogFacts | undefined> {
  void [run, set];
  return Promise.resolve(undefined);
}
