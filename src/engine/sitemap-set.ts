import type { SiteFacts } from '../checks/sitemap-check.js';
import type { SitemapFile } from '../model/sitemap-file.js';
import type { UrlStore } from './store/url-store.js';

/** Everything that the targets of a run list. */
export interface SitemapSet {
  /** Reference sites included: see `Site.reference`. */
  sites: SiteFacts[];
  /** In discovery order, without those of reference sites. */
  files: SitemapFile[];
  store: UrlStore;
}
