import type { CoverageLog } from '../findings/coverage-log.js';
import { isAsset } from '../model/asset.js';
import { canonicalsOf, isLive, isPage, type Page } from '../model/page.js';
import { INTERRUPTED, isUnjudged } from '../model/unchecked.js';
import { counted, formatNumber } from '../model/wording.js';
import { UrlIndex } from '../store/url-list.js';
import type { Fetcher } from './fetcher.js';
import { LinkWalk } from './link-walk.js';
import type { CrawlPlan } from './plan.js';
import type { SiteBases } from './site-bases.js';

/** Follows the links of the sites, to learn which pages they lead to. */
export class SiteLinks {
  readonly walk: LinkWalk;
  /** Some page was passed over because the user left it out. */
  #isNarrowed: boolean;
  /** URLs and files that have a link to them. Undefined unless every link was seen. */
  #linked: UrlIndex | undefined;

  constructor(
    private readonly bases: SiteBases,
    private readonly plan: CrawlPlan,
    private readonly fetcher: Fetcher,
    private readonly maxPages: number,
    private readonly isChosen: (url: string) => boolean,
  ) {
    this.#isNarrowed = plan.narrowed;
    this.walk = new LinkWalk(fetcher, (url) => this.#mayFetch(url) && !isAsset(url), maxPages);
  }

  async follow(coverage: CoverageLog): Promise<void> {
    const { walk, fetcher, maxPages } = this;
    const starts = this.bases.all.map(({ url }) => url).filter((url) => this.#mayFetch(url));
    const linked = new UrlIndex();
    let failed = 0;
    let firstFailed: string | undefined;
    for (const url of starts) linked.add(url);
    for (const url of starts) walk.urls.add(url);
    fetcher.announce(`Following links, to at most ${formatNumber(maxPages)} more pages.`);
    for await (const visit of walk.from(this.plan.urls())) {
      if (isPage(visit) ? visit.status >= 500 : isUnjudged(visit)) {
        failed++;
        firstFailed ??= visit.url;
      }
      if (!isPage(visit) || !isLive(visit)) continue;
      for (const { href } of visit.anchors ?? []) if (href !== visit.url && this.bases.of(href)) linked.add(href);
    }

    let gap: string | undefined;
    if (fetcher.aborted) gap = INTERRUPTED.reason;
    else if (walk.cutShort) gap = `following links stopped after ${counted(maxPages, 'more page')} (--max-pages)`;
    else if (firstFailed) gap = `the links of ${counted(failed, 'page')} could not be read, such as ${firstFailed}`;
    else if (walk.gap) gap = walk.gap;
    else if (this.#isNarrowed) gap = 'the links on the pages that --include or --exclude leave out were not read';
    else if (starts.length === 0) gap = 'no site has a start page that may be fetched';
    if (gap) {
      coverage.lack('links', gap);
      coverage.havePartly('all-pages', gap);
      return;
    }
    coverage.have('links');
    // A link also counts for the page that its target redirects to or copies.
    for (const url of walk.urls.values()) {
      const page = linked.has(url) ? fetcher.log.get(url) : undefined;
      if (!isPage(page)) continue;
      for (const key of [...fetcher.log.listDestinations(page), ...canonicalsOf(page)]) linked.add(key);
    }
    this.#linked = linked;
  }

  isLinked({ url, file }: Page): boolean | undefined {
    if (!this.#linked || !this.bases.of(url)) return undefined;
    return this.#linked.has(url) || (file !== undefined && this.#linked.has(file));
  }

  #mayFetch(url: string): boolean {
    if (!this.bases.of(url)) return false;
    const isChosen = this.isChosen(url);
    this.#isNarrowed ||= !isChosen;
    return isChosen;
  }
}
