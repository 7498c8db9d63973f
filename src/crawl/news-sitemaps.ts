import type { NewsScope } from '../checks/news/scope.js';
import type { Listing } from '../model/listing.js';
import type { Site, SitemapFile } from '../model/sitemap-file.js';
import { localePrefixOf } from '../model/template.js';
import type { SitemapSet } from '../sitemaps/sitemap-set.js';

interface SiteNews {
  sitemap: string;
  /** Of the listed articles. */
  origins: Set<string>;
  sections: Set<string>;
}

/** The news sitemaps of a run's sites. */
export class NewsSitemaps {
  /** A site has one, but also a sitemap that went unread and may list its other articles. */
  readonly hasGap: boolean;
  readonly #sites = new Map<Site, SiteNews>();

  constructor(
    { files, store }: SitemapSet,
    private readonly now: number,
  ) {
    const news = files.filter(isNewsSitemap);
    this.hasGap = news.some(({ site }) => site.hasGap);
    for (const { site, location } of news) {
      if (site.hasGap || this.#sites.has(site)) continue;
      this.#sites.set(site, { sitemap: location, origins: new Set(), sections: new Set() });
    }
    for (const listing of this.exist ? store.listings((file) => file.news > 0) : []) {
      const site = listing.hasNews ? this.#sites.get(listing.file.site) : undefined;
      site?.origins.add(listing.origin);
      site?.sections.add(sectionOf(listing));
    }
  }

  get exist(): boolean {
    return this.#sites.size > 0;
  }

  /** Undefined when the page's site has none. One set of sitemaps may serve several hosts, of which one has news. */
  scopeOf(listing: Listing): NewsScope | undefined {
    const { site } = listing.file;
    const news = this.#sites.get(site);
    if (!news) return undefined;
    const { sitemap, origins, sections } = news;
    const isOwn = origins.size > 0 ? origins.has(listing.origin) : listing.href.startsWith(site.baseUrl ?? '');
    return isOwn
      ? { sitemap, now: this.now, coversSection: sections.size === 0 || sections.has(sectionOf(listing)) }
      : undefined;
  }
}

/** A file called news.xml with plain entries is the ordinary sitemap of a section of that name. */
function isNewsSitemap({ news, entries, forNews, faulty }: SitemapFile): boolean {
  return news > 0 || (forNews && entries === 0 && !faulty);
}

/** Its locale and its first folder. All the years of dated permalinks are one section. */
function sectionOf({ href, origin }: Listing): string {
  const path = href.slice(origin.length);
  const locale = localePrefixOf(path);
  return origin + locale + (/^\/[^/?]+(?=\/.)/.exec(path.slice(locale.length))?.[0].replace(/\d+/g, '0') ?? '');
}
