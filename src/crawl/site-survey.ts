import type { CheckRunner } from '../findings/check-runner.js';
import { judgeErrorPath } from '../model/error-page.js';
import { UsageError } from '../model/errors.js';
import { canonicalsOf, isIndexable, isLive, isPage, type Page, trailOf, type Visit } from '../model/page.js';
import { INTERRUPTED, isUnjudged } from '../model/unchecked.js';
import { counted, formatNumber } from '../model/wording.js';
import { isUnderPrefix, type Route } from '../site/url-map.js';
import { streamEntries } from '../sitemaps/read-entries.js';
import type { SitemapSet } from '../sitemaps/sitemap-set.js';
import { UrlIndex, UrlList } from '../store/url-list.js';
import type { Fetcher } from './fetcher.js';
import { pagesInFolder } from './folder-walk.js';
import { LinkWalk } from './link-walk.js';
import type { CrawlPlan } from './plan.js';
import type { PageScope } from './scope.js';

/** Looks at the sites apart from their sitemaps, through their folders and their links. */
export class SiteSurvey {
  /** Longest first. `whole` when everything that the site lists is known. */
  readonly #bases: { url: string; whole: boolean }[];
  #walk: LinkWalk | undefined;
  /** URLs and files that have a link to them. Undefined unless every link was seen. */
  #linked: UrlIndex | undefined;
  /** URLs and files that listed URLs serve or lead to. */
  #served: UrlIndex | undefined;
  #unreferenced: UrlList | undefined;

  constructor(
    private readonly set: SitemapSet,
    private readonly plan: CrawlPlan,
    private readonly fetcher: Fetcher,
    private readonly checks: CheckRunner,
    private readonly scope: PageScope | undefined,
  ) {
    this.#bases = set.sites
      .flatMap(({ baseUrl, whole, reference }) =>
        baseUrl && !reference && set.access.web.reach(baseUrl) ? { url: baseUrl, whole } : [],
      )
      .sort((a, b) => b.url.length - a.url.length);
  }

  async followLinks(maxPages: number): Promise<void> {
    const { coverage } = this.checks;
    let isNarrowed = this.plan.narrowed;
    const inside = (url: string): boolean => this.#baseOf(url) !== undefined;
    const mayFetch = (url: string): boolean => {
      if (!inside(url)) return false;
      isNarrowed ||= !this.#isChosen(url);
      return this.#isChosen(url);
    };
    const starts = this.#bases.map(({ url }) => url).filter(mayFetch);
    const walk = (this.#walk = new LinkWalk(this.fetcher, mayFetch, maxPages));
    const linked = new UrlIndex();
    let failed = 0;
    for (const url of starts) linked.add(url);
    for (const url of starts) walk.urls.add(url);
    this.fetcher.announce(`Following links, to at most ${formatNumber(maxPages)} more pages.`);
    for await (const visit of walk.from(this.plan.urls())) {
      if (isPage(visit) ? visit.status >= 500 : isUnjudged(visit)) failed++;
      if (!isPage(visit) || !isLive(visit)) continue;
      for (const { href } of visit.anchors ?? []) if (href !== visit.url && inside(href)) linked.add(href);
    }

    let gap: string | undefined;
    if (this.fetcher.aborted) gap = INTERRUPTED.reason;
    else if (walk.cutShort) gap = `following links stopped after ${counted(maxPages, 'more page')} (--max-pages)`;
    else if (failed > 0) gap = `the links of ${counted(failed, 'page')} could not be read`;
    else if (walk.gap) gap = walk.gap;
    else if (starts.length === 0 && !isNarrowed) gap = 'no site has a start page that may be fetched';
    if (gap) {
      coverage.lack('links', gap);
      coverage.havePartly('all-pages', gap);
      return;
    }
    if (isNarrowed) {
      coverage.lack('links', 'the links on the pages that --include or --exclude leave out were not read');
      return;
    }
    coverage.have('links');
    // A link also counts for the page that its target redirects to or copies.
    for (const url of walk.urls.values()) {
      const page = linked.has(url) ? this.fetcher.log.get(url) : undefined;
      if (!isPage(page)) continue;
      for (const key of [...this.#listDestinations(page), ...canonicalsOf(page)]) linked.add(key);
    }
    this.#linked = linked;
  }

  isLinked({ url, file }: Page): boolean | undefined {
    if (!this.#linked || !this.#baseOf(url)) return undefined;
    return this.#linked.has(url) || (file !== undefined && this.#linked.has(file));
  }

  /** Runs the checks on the pages that no listed URL serves or redirects to, each once. */
  async checkUnlisted(adjust: (visit: Visit) => Visit, shard = 1): Promise<void> {
    const { store, access } = this.set;
    const { levels, coverage } = this.checks;
    const folders = access.web.routes.filter(
      (route) => route.kind === 'folder' && access.web.routeOf(route.prefix) === route && this.#baseOf(route.prefix),
    );
    if (!this.checks.needs.has('all-pages')) return;
    if (folders.length === 0 && !this.#walk) return shard === 1 ? this.#checkHomePages(adjust) : undefined;
    const obstacle = this.#findObstacle(shard);
    if (obstacle) {
      coverage.lack('all-pages', obstacle);
      return;
    }
    coverage.have('all-pages');
    const judge = this.checks.judge('unlisted', 'all-pages');
    // The link to a page may be one that scripts wrote.
    const rendered = this.#walk && coverage.has('rendered') ? true : undefined;
    const seen = new UrlIndex();
    for await (const visit of this.#allPages(folders)) {
      const page = adjust(visit);
      const base = this.#baseOf(page.url);
      if (!isPage(page) || !page.html || !base?.whole || store.find(page.url) >= 0) continue;
      // Such a URL could not be listed either.
      if (page.url.includes('?') && levels.severityOf('url/query-string', page.url)) continue;
      if (judgeErrorPath(page.url, base.url) || !this.#isChosen(page.url)) continue;
      this.#served ??= await this.#findServed();
      const key = page.file ?? page.url;
      if (!this.#served.has(key) && seen.add(key)) judge(page.url, { url: page.url, rendered }, page);
    }
  }

  /** The URLs that only sitemaps which nothing names list. Such a sitemap is reported as one fault, and its pages are not. */
  async readUnreferenced(): Promise<UrlList> {
    if (this.#unreferenced) return this.#unreferenced;
    const urls = (this.#unreferenced = new UrlList());
    const paths = this.set.sites.flatMap(({ unreferenced }) => unreferenced);
    try {
      for await (const { entry } of paths.length > 0 ? streamEntries(paths, { offline: true }) : []) {
        if (entry.address && this.set.store.find(entry.address.href) < 0) urls.add(entry.address.href);
      }
    } catch (error) {
      // The pages of a part that is too broken to read are as good as unlisted.
      if (!(error instanceof UsageError)) throw error;
    }
    return urls;
  }

  close(): void {
    this.#walk?.close();
    this.#unreferenced?.close();
  }

  /** Without a folder or links, the one unlisted page that can be known of is the start of each site. */
  async #checkHomePages(adjust: (visit: Visit) => Visit): Promise<void> {
    const { fetcher, checks } = this;
    const { store } = this.set;
    const isListed = (home: string): boolean =>
      [home, home.slice(0, -1), `${home}index.html`, `${home}index.php`].some((url) => store.find(url) >= 0);
    const homes = this.#bases.flatMap(({ url, whole }) => (whole && this.#isChosen(url) && !isListed(url) ? url : []));
    await fetcher.fetch(new Set(homes));
    for (const url of new Set(homes)) {
      const visit = fetcher.log.get(url);
      const page = visit && adjust(visit);
      if (!isPage(page) || !page.html || !isIndexable(page)) continue;
      checks.coverage.have('all-pages');
      checks.coverage.havePartly('all-pages', 'only the home page was looked for (--follow-links finds others)');
      checks.judge('unlisted', 'all-pages')(url, { url, severity: 'info' }, page);
    }
  }

  #isChosen(url: string): boolean {
    return this.scope?.isChosen(url) ?? true;
  }

  #findObstacle(shard: number): string | undefined {
    if (!this.#bases.some(({ whole }) => whole)) return "only some of the site's sitemaps were read";
    // A run that is about a few pages should not read every file of a large folder.
    const onlyExcludes = Object.keys(this.scope?.summary ?? {}).join() === 'exclude';
    if (!this.#walk && this.plan.narrowed && !onlyExcludes) return 'only the chosen pages were read';
    if (!this.#walk && this.plan.sampled) return 'only a sample of the pages was read (--sample)';
    return shard > 1 ? 'the first shard looks for unlisted pages' : undefined;
  }

  async *#allPages(folders: readonly Route[]): AsyncGenerator<Visit> {
    for (const { source, prefix } of folders) yield* pagesInFolder(this.fetcher, source, prefix);
    for (const url of this.#walk?.urls.values() ?? []) yield* [this.fetcher.log.get(url) ?? []].flat();
  }

  async #findServed(): Promise<UrlIndex> {
    const { fetcher } = this;
    const { store } = this.set;
    const { web } = this.set.access;
    const unreferenced = this.checks.needs.has('unreferenced') ? await this.readUnreferenced() : undefined;
    function* listed(): Generator<string> {
      for (const { id, first, href } of store.listings()) if (id === first) yield href;
      yield* unreferenced?.values() ?? [];
    }
    function* inFolders(): Generator<string> {
      for (const href of listed()) if (web.routeOf(href)?.kind === 'folder') yield href;
    }
    // Those of other shards, or outside the sample, cost nothing to read where they are files.
    await fetcher.fetch(inFolders());
    const served = new UrlIndex();
    for (const href of listed()) {
      const page = fetcher.log.get(href);
      if (!isPage(page)) continue;
      if (page.redirect && web.reach(page.redirect.to) === 'folder') await fetcher.fetch([page.redirect.to]);
      for (const key of this.#listDestinations(page)) served.add(key);
    }
    return served;
  }

  /** The URLs that a page redirects to, and the file that it ends at. */
  #listDestinations(page: Page): string[] {
    const { hops, end } = trailOf(page, (href) => this.fetcher.log.get(href));
    return isPage(end) && end.file !== undefined ? [...hops, end.file] : hops;
  }

  #baseOf(url: string): { url: string; whole: boolean } | undefined {
    return this.#bases.find((base) => isUnderPrefix(url, base.url));
  }
}
