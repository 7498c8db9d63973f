import { basename } from 'node:path';
import { parseAddress } from '../model/url.js';
import { USUAL_NAMES } from '../sitemaps/discovery/plan.js';
import type { SitemapSet } from '../sitemaps/sitemap-set.js';

/** The sites of a run, for placing URLs that come from outside its sitemaps. */
export class KnownSites {
  /** The origins of the sites and of the listed URLs. */
  readonly origins: string[];
  /** The longest first. `whole` says that every sitemap under the base URL was read. */
  readonly #bases: { url: string; whole: boolean }[];
  /** The origins that the site has moved from. */
  readonly #former: string[];
  /** Those origins, and the base URLs as Google may still know them: with http, and with or without www. */
  readonly #formerPrefixes: string[];

  /** `oldOrigins` are those of the previous sitemaps and of the plan. */
  constructor(
    { sites, files, access }: SitemapSet,
    templates: readonly { template: string }[],
    hasUnread: boolean,
    oldOrigins: readonly string[],
  ) {
    this.#bases = sites
      .flatMap((site) => {
        const own = files.filter((file) => file.site === site);
        // A lone sitemap.xml is the site's only one. A lone products.xml has siblings.
        const isLoneMain =
          own.length > 0 && own.every(({ name, complete }) => complete && USUAL_NAMES.includes(basename(name)));
        return site.baseUrl === undefined || site.reference
          ? []
          : { url: site.baseUrl, whole: !hasUnread && (site.whole || isLoneMain) };
      })
      .sort((a, b) => b.url.length - a.url.length || Number(b.whole) - Number(a.whole));
    const urls = [...this.#bases.map(({ url }) => url), ...templates.map(({ template }) => template)];
    this.origins = [...new Set(urls.flatMap((url) => parseAddress(url)?.origin ?? []))];
    this.#former = oldOrigins.filter((origin) => !this.origins.includes(origin));
    const respelt = this.#bases.flatMap(({ url }) =>
      ['http://', 'https://', 'http://www.', 'https://www.'].map((start) => url.replace(/^https?:\/\/(www\.)?/, start)),
    );
    this.#formerPrefixes = [
      ...this.#former.map((origin) => `${origin}/`),
      ...respelt.filter((url) => access.web.reach(url) && !this.origins.some((origin) => url.startsWith(`${origin}/`))),
    ];
  }

  /**
   * Why no sitemap of the run lists a URL. `unlisted`: it is on the site, and certainly in none. `unknown`: it may be
   * in one that was not read. `former`: it is on a host that the site has left. `elsewhere`: it belongs to another
   * site.
   */
  place(href: string): 'unlisted' | 'unknown' | 'former' | 'elsewhere' {
    const base = this.#bases.find(({ url }) => href.startsWith(url));
    if (base) return base.whole ? 'unlisted' : 'unknown';
    return this.#formerPrefixes.some((prefix) => href.startsWith(prefix)) ? 'former' : 'elsewhere';
  }

  /** The origin that a log means by a host, which may have a port, and a scheme if it has one. */
  originOf(host: string, scheme: string | undefined): string | undefined {
    const [, name, port] = /^(.*?)\.?(?::(\d+))?$/.exec(host.toLowerCase()) ?? [];
    const named = (origins: string[]): URL[] =>
      origins.map((origin) => new URL(origin)).filter(({ hostname }) => hostname === name);
    // Behind a proxy, the pages of an https site are served over http too, so only a port can tell a former origin apart.
    const own = named(this.origins);
    const same = [...own, ...named(this.#former).filter((url) => own.length === 0 || url.port === port)];
    const protocol = scheme ? `${scheme}:` : port === '80' ? 'http:' : undefined;
    const fits = (url: URL): number => Number(url.port === port) * 2 + Number(url.protocol === (protocol ?? 'https:'));
    return same.sort((a, b) => fits(b) - fits(a))[0]?.origin;
  }
}
