import { originOf, parseAddress } from '../model/url.js';
import { bareHostOf } from '../site/url-map.js';
import type { SitemapSet } from '../sitemaps/sitemap-set.js';
import type { Templates } from '../store/templates.js';

/** The URLs that belong to the targets of a run, as against those of other sites that its sitemaps name. */
export class OwnSites {
  readonly #targets: string[];
  readonly #origins: Set<string>;

  constructor(
    private readonly set: SitemapSet,
    private readonly templates: Templates,
  ) {
    const { sites, files, access } = set;
    const { targets, robots, web } = access;
    this.#targets = targets.flatMap((target) => parseAddress(target)?.href ?? []);
    const hosts = new Set(this.#targets.map(bareHostOf));
    const isLocal = this.#targets.length === 0 && web.routes.length === 0;
    const isSubmitted = (origin: string): boolean => {
      const file = robots.peek(origin);
      return file?.state === 'read' && file.robots.sitemaps.some(({ url }) => this.#targets.includes(url));
    };
    // A sitemap can speak for a site elsewhere. A site cannot: that would audit production in place of staging.
    const sitemaps = files.filter(({ location }) => this.#targets.includes(location));
    const urls = [
      ...this.#targets,
      ...sitemaps.flatMap(({ http }) => http?.redirectedTo ?? []),
      ...sites.flatMap(({ baseUrl, reference }) => (sitemaps.length > 0 && !reference ? (baseUrl ?? []) : [])),
      ...[...new Set(templates.list().map(({ template }) => `${originOf(template)}/`))].filter(
        (root) => isLocal || hosts.has(bareHostOf(root)) || isSubmitted(originOf(root)),
      ),
    ];
    this.#origins = new Set(urls.filter((url) => web.reach(url)).map(originOf));
  }

  readonly has = (url: string): boolean => this.#origins.has(originOf(url)) || !!this.set.access.web.routeOf(url);

  /** Undefined when some listed URL belongs to a target; else why none is fetched, and what to do. */
  async mismatch(): Promise<string | undefined> {
    for (const { href } of this.set.store.listings()) if (this.has(href)) return undefined;
    const [origin = '', ...others] = new Set(this.templates.list().map(({ template }) => originOf(template)));
    const listed = origin + (others.length > 0 ? ' and other hosts' : '');
    return `No listed URL belongs to the target, so no page was fetched: the sitemaps list ${listed}. ${await this.#advice(origin)}`;
  }

  async #advice(origin: string): Promise<string> {
    const { web, targets } = this.set.access;
    const [target] = this.#targets;
    if (target === undefined) {
      const folder = web.routes.find(({ source }) => targets.includes(source))?.source;
      if (folder !== undefined) return 'Build the site for its base URL, or correct --base-url.';
      return `Say where its pages are with --map ${origin}/=<folder or URL>, or fetch them with --allow-host ${origin}`;
    }
    // A map in the other direction would read production in place of staging.
    const { prefix } = web.routes.find(({ kind, source }) => kind === 'http' && originOf(source) === origin) ?? {};
    if (prefix !== undefined) {
      return `That is the right side of --map. Set that server's base URL to ${prefix}, or audit ${origin}/ as a site of its own, without --map.`;
    }
    const map = `To read those pages from the target, add --map ${origin}/=${originOf(target)}/`;
    const hosted = !target.endsWith('/') && (await web.isOpen());
    return hosted ? `${map} (or, if it only hosts that site's sitemap, --base-url ${origin}/)` : map;
  }
}
