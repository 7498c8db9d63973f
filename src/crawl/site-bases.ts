import { isUnderPrefix } from '../site/url-map.js';
import type { SitemapSet } from '../sitemaps/sitemap-set.js';

export interface SiteBase {
  url: string;
  /** Everything that the site lists is known. */
  whole: boolean;
}

/** The base URLs of the run's own sites, as far as their pages can be fetched. */
export class SiteBases {
  /** Longest first. */
  readonly all: SiteBase[];

  constructor({ sites, access }: SitemapSet) {
    this.all = sites
      .flatMap(({ baseUrl, whole, reference }) =>
        baseUrl && !reference && access.web.reach(baseUrl) ? { url: baseUrl, whole } : [],
      )
      .sort((a, b) => b.url.length - a.url.length);
  }

  of(url: string): SiteBase | undefined {
    return this.all.find((base) => isUnderPrefix(url, base.url));
  }
}
