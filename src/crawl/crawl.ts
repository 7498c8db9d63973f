import { isNamedFact, type NamedFact } from '../facts/named.js';
import type { CheckRunner } from '../findings/check-runner.js';
import { counted } from '../model/wording.js';
import type { SitemapSet } from '../sitemaps/sitemap-set.js';
import { FetchedPages } from './fetched-pages.js';
import { Fetcher } from './fetcher.js';
import { placesToInvent } from './invented-pages.js';
import { Journal, NOT_IN_VERSION_1 } from './journal.js';
import { NewsSitemaps } from './news-sitemaps.js';
import type { OwnSites } from './own-sites.js';
import type { CrawlPlan } from './plan.js';
import { Renderer } from './render/renderer.js';
import type { PageChoice, PageSettings } from './settings.js';
import { StagingWaiver } from './staging-waiver.js';
import { Visitor } from './visitor.js';

/** Sets up the fetching of an audit's pages: the browser, the invented URLs, the saved state and the staging waiver. */
export class Crawl {
  readonly fetcher: Fetcher;
  readonly fetched: FetchedPages;
  readonly waiver: StagingWaiver;
  readonly news: NewsSitemaps;
  readonly journal: Journal | undefined;
  /** Some site of the run's own is read over HTTP. */
  readonly isLive: boolean;
  readonly #renderer: Renderer | undefined;
  readonly #facts: NamedFact[];

  constructor(
    set: SitemapSet,
    plan: CrawlPlan,
    own: OwnSites,
    private readonly checks: CheckRunner,
    settings: PageSettings & PageChoice,
  ) {
    const { access, store, sites } = set;
    const { notFoundPhrases, jobs, render, state } = settings;
    const news = (this.news = new NewsSitemaps(set, checks.now));
    if (news.hasGap) checks.coverage.havePartly('article', 'a sitemap went unread, and may be one for news');
    const facts = (this.#facts = listFacts(checks, plan, news, settings));
    // A headline takes long to read, and is compared only with the titles of videos.
    const withoutHeadline = facts.filter((fact) => fact !== 'headline');
    const hasVideos = (id: number): boolean =>
      id >= 0 && plan.entriesOf(store.get(id)).some((one) => one.videoCount > 0);
    const factsOf = (url: string): NamedFact[] =>
      facts.includes('headline') && hasVideos(store.find(url)) ? facts : withoutHeadline;

    this.#renderer = render && new Renderer(access, render, (url) => plan.renders(url), checks.coverage);
    const visitor = new Visitor(access, { now: checks.now, factsOf, notFoundPhrases, jobs, renderer: this.#renderer });
    const places = placesToInvent(set, checks.templates, own.has);
    const folders = sites.flatMap(({ baseUrl }) => (baseUrl && access.web.reach(baseUrl) === 'folder' ? baseUrl : []));
    visitor.invented.inventIn([...places, ...folders]);
    this.isLive = places.length > 0;
    this.journal = state && new Journal(state.folder, state.keyOf(checks.needs.has('error-pages')), set);
    this.fetcher = new Fetcher(visitor, settings);
    this.waiver = new StagingWaiver(own.has);
    this.fetched = new FetchedPages(this.fetcher.log, plan, store, access.staging ? this.waiver : undefined, !!render);
  }

  /** Takes over what an earlier run saved, and from then on saves what is fetched. */
  async start(): Promise<void> {
    const { fetcher, waiver, journal } = this;
    await this.#renderer?.start();
    if (journal) await this.#resume(journal);
    fetcher.onVisit = (visit) => {
      waiver.see(visit);
      journal?.add(visit);
    };
  }

  async close(): Promise<void> {
    this.journal?.close();
    await this.fetcher.close();
    await this.#renderer?.close();
  }

  async #resume(journal: Journal): Promise<void> {
    const { fetcher, waiver } = this;
    const { coverage } = this.checks;
    const { kept, older, stale } = await journal.resume((page) => {
      fetcher.log.put(page);
      waiver.see(page);
    }, this.#facts);
    if (stale > 0)
      fetcher.announce(`Setting aside ${counted(stale, 'saved answer')}: too old, or the sitemap changed.`);
    if (kept === 0) return;
    const resumed = `Resumed with ${counted(kept, 'answer')} that an earlier run saved (--state).`;
    fetcher.announce(resumed);
    coverage.note(resumed);
    for (const check of older > 0 ? NOT_IN_VERSION_1 : []) {
      coverage.skipPartly(check, `an earlier release saved ${counted(older, 'answer')} without all that this needs`);
    }
  }
}

/** The named facts that the checks need, but for those that the sitemaps give nothing to compare with. */
function listFacts(
  { needs, coverage }: CheckRunner,
  plan: CrawlPlan,
  news: NewsSitemaps,
  { maxLinked, isSaved }: PageChoice,
): NamedFact[] {
  const facts = new Set([...needs].filter(isNamedFact));
  if (maxLinked !== undefined) facts.add('anchors');
  // A later run may have checks on that this one has off, and finding where a page has moved takes digests too.
  if (isSaved || coverage.has('earlier-pages')) facts.add('digest');
  else facts.delete('digest');
  if (!news.exist) facts.delete('article');
  if (!plan.hasDates) facts.delete('modified');
  if (!coverage.has('video-titles')) facts.delete('headline');
  return [...facts];
}
