import type { CheckId } from '../checks/registry.js';
import type { CheckRunner } from '../findings/check-runner.js';
import { counted } from '../model/wording.js';
import type { AuditOptions } from '../options/types.js';
import type { SitemapSet } from '../sitemaps/sitemap-set.js';
import { FetchedPages } from './fetched-pages.js';
import { Fetcher } from './fetcher.js';
import { type PageInspection, inspectPage, titlesToInspect } from './inspector.js';
import { InventedPages, placesToInvent } from './invented-pages.js';
import { Journal, journalKey } from './journal.js';
import type { OwnSites } from './own-sites.js';
import type { CrawlPlan } from './plan.js';
import type { BrowserSetup } from './render/browser.js';
import { Renderer } from './render/renderer.js';
import { StagingWaiver } from './staging-waiver.js';
import { PageThreads } from './threads/page-threads.js';
import { Visitor } from './visitor.js';

/** What they judge is not among the facts of a page that state of version 1 holds. */
const NEWER_CHECKS: CheckId[] = [
  'page/soft-404',
  'page/duplicate',
  'page/canonical-in-body',
  'hreflang/url',
  'hreflang/in-body',
  'hreflang/html-lang',
  'lastmod/page-mismatch',
];

/** Sets up the fetching of an audit's pages: the browser, the invented URLs, the saved state and the staging waiver. */
export class Crawl {
  readonly fetcher: Fetcher;
  readonly fetched: FetchedPages;
  readonly waiver: StagingWaiver;
  readonly journal: Journal | undefined;
  readonly inspection: PageInspection;
  /** Some site of the run's own is read over HTTP. */
  readonly isLive: boolean;

  constructor(
    set: SitemapSet,
    plan: CrawlPlan,
    own: OwnSites,
    private readonly checks: CheckRunner,
    options: AuditOptions & { setup?: BrowserSetup },
  ) {
    const { access, store, sites } = set;
    const reading = { now: checks.now, links: options.followLinks };
    const visitor = new Visitor(access, options, reading);
    const renderer = options.setup && new Renderer(options.setup, visitor, options, checks.coverage);
    const places = placesToInvent(set, checks.templates, own.has);
    const folders = sites.flatMap(({ baseUrl }) => (baseUrl && access.web.reach(baseUrl) === 'folder' ? baseUrl : []));
    const appearance = {
      findsErrorPages: checks.levels.isOn('page/soft-404'),
      notFoundPhrases: options.notFoundPhrases?.filter((phrase) => phrase.trim()) ?? [],
      readsDates: plan.hasDates && checks.levels.isOn('lastmod/page-mismatch'),
    };
    const inspection = (this.inspection = {
      invented: new InventedPages(visitor, [...places, ...folders], renderer?.render),
      ...appearance,
      renderer,
      renders: (url) => plan.renders(url),
      readsHeadline(url) {
        const id = checks.coverage.has('video-titles') ? store.find(url) : -1;
        return id >= 0 && plan.entriesOf(store.get(id)).some(({ hasVideos }) => hasVideos);
      },
      keepsSource: options.customChecks?.some(({ page }) => page) ?? false,
    } satisfies PageInspection);
    visitor.inspect = (read) => inspectPage(read, inspection);
    const titlesToKeep = (url: string): string[] | undefined => titlesToInspect(url, inspection);
    // The browser needs the other cores.
    if (!renderer) visitor.threads = new PageThreads({ ...reading, ...appearance }, titlesToKeep, options.jobs);
    this.isLive = places.length > 0;
    if (options.state !== undefined) {
      this.journal = new Journal(options.state, journalKey(access.targets, options, inspection.findsErrorPages), set);
    }
    this.fetcher = new Fetcher(visitor);
    this.waiver = new StagingWaiver(own.has);
    this.fetched = new FetchedPages(
      this.fetcher.log,
      plan,
      store,
      options.staging ? this.waiver : undefined,
      !!renderer,
    );
  }

  /** Takes over what an earlier run saved, and from then on saves what is fetched. */
  async start(): Promise<void> {
    const { fetcher, waiver, journal } = this;
    await this.inspection.renderer?.start();
    if (journal) await this.#resume(journal);
    fetcher.onVisit = (visit) => {
      waiver.see(visit);
      journal?.add(visit);
    };
  }

  async close(): Promise<void> {
    this.journal?.close();
    this.fetcher.close();
    await this.fetcher.visitor.threads?.close();
    await this.inspection.renderer?.close();
  }

  async #resume(journal: Journal): Promise<void> {
    const { fetcher, waiver } = this;
    const { coverage } = this.checks;
    const { kept, older, stale } = await journal.resume((page) => {
      fetcher.log.put(page);
      waiver.see(page);
    }, this.inspection.keepsSource);
    if (stale > 0)
      fetcher.announce(`Setting aside ${counted(stale, 'saved answer')}: too old, or the sitemap changed.`);
    if (kept === 0) return;
    const resumed = `Resumed with ${counted(kept, 'answer')} that an earlier run saved (--state).`;
    fetcher.announce(resumed);
    coverage.note(resumed);
    for (const check of older > 0 ? NEWER_CHECKS : []) {
      coverage.skipPartly(check, `an earlier release saved ${counted(older, 'answer')} without all that this needs`);
    }
  }
}
