import type { CheckRunner } from '../findings/check-runner.js';
import { isPage } from '../model/page.js';
import { COPIES_WITHIN_SHARD, type ShardCopies } from '../model/shard.js';
import { OTHER_SHARD } from '../model/unchecked.js';
import { noSums } from '../results/estimate.js';
import type { StageReports } from '../results/summarize.js';
import type { LinkJudge, PageLinks } from '../sitemaps/set/link-judge.js';
import { judgeLookalikes, listLookalikesToFetch } from '../sitemaps/set/lookalikes.js';
import type { SitemapSet } from '../sitemaps/sitemap-set.js';
import { UrlList } from '../store/url-list.js';
import { checkBasePaths } from './base-path.js';
import { collect } from './collect.js';
import { Copies } from './copies.js';
import { Crawl } from './crawl.js';
import type { FetchedPages } from './fetched-pages.js';
import type { Fetcher } from './fetcher.js';
import { judgeListedPages, type PageCounts } from './judge.js';
import { findWhyNoPages } from './no-pages.js';
import { Outcomes } from './outcomes.js';
import { OwnSites } from './own-sites.js';
import { FetchedLinks } from './page-links.js';
import { CrawlPlan } from './plan.js';
import { findEarlierVisits } from './queue.js';
import { PUBLIC_SAMPLE } from './sample.js';
import { ScriptNotes } from './script-notes.js';
import type { PageChoice, PageSettings } from './settings.js';
import { SiteBases } from './site-bases.js';
import { SiteLinks } from './site-links.js';
import { Suspects } from './suspects.js';
import { checkUnlisted } from './unlisted.js';
import { readUnreferenced } from './unreferenced.js';

const PUBLIC_RENDER_SAMPLE = 200;

type PageReport = Required<Pick<StageReports, 'pages' | 'figures' | 'judgedByTemplate'>> & { copies?: ShardCopies };

/** What an audit has fetched, for the stages that follow it. */
export interface AuditedPages {
  plan: CrawlPlan;
  fetched: FetchedPages;
  /** What it fetches is then among `fetched`. */
  fetcher: Fetcher;
}

/** The second half of an audit: fetches pages first, then judges them. */
export class PageStage {
  readonly #counts: PageCounts;
  /** Of the URLs that are asked for besides the listed ones. */
  #tries = { alternates: { tried: 0, failed: 0 }, media: { tried: 0, failed: 0 } };
  /** Set when only a sample is fetched. */
  #sampleSize: number | undefined;
  #shardCopies: ShardCopies | undefined;

  constructor(
    private readonly set: SitemapSet,
    private readonly checks: CheckRunner,
    private readonly settings: PageSettings & PageChoice,
  ) {
    this.#counts = { outcomes: new Outcomes(checks.rows), scripts: new ScriptNotes(), sums: noSums() };
  }

  /** `next` is called once the pages are judged, while they can still be read. */
  async run<T>(links: LinkJudge | undefined, next: (pages?: AuditedPages) => Promise<T>): Promise<PageReport & T> {
    const { set, settings } = this;
    const { seed, shard, scope, render } = settings;
    const { coverage, templates, levels } = this.checks;
    const { outcomes } = this.#counts;
    const own = new OwnSites(set, templates);
    const why = await findWhyNoPages(set, own, coverage, settings);
    if (why) {
      const plan = shard && new CrawlPlan(set, { sample: Infinity, seed, shard });
      for (const one of set.store.listings())
        if (one.id === one.first) outcomes.addUnchecked(one, plan?.isInOtherShard(one.id) ? OTHER_SHARD : why);
      coverage.lack('pages', why.reason);
      this.#judgeLinks(links, plan);
      judgeLookalikes(set.store, this.checks);
      return { ...(await next()), ...this.#report() };
    }

    const isPublic = await set.access.web.isOpen();
    const sample = toCount(settings.sample ?? (isPublic ? PUBLIC_SAMPLE : 'all'));
    const renderSample = render && toCount(render.sample ?? (isPublic ? PUBLIC_RENDER_SAMPLE : 'all'));
    const reportsBlocked = (href: string): boolean => levels.severityOf('robots/blocked', href) === 'error';
    const earlier = sample < set.store.size ? await findEarlierVisits(settings, levels) : undefined;
    const choose = scope?.choose;
    const plan = new CrawlPlan(set, { sample, renderSample, seed, shard, choose, earlier, reportsBlocked });
    if (plan.sampled) this.#sampleSize = sample;
    if (plan.poolSizes) this.#counts.sums.pools = plan.poolSizes.map((urls) => ({ ...noSums(), urls }));
    for (const [listing, leftOut] of plan.leftOut()) outcomes.addUnchecked(listing, leftOut);
    const suspects = new Suspects(set.store, plan, links, sample, scope?.isChosen);
    const later = await this.#fetchAndJudge(plan, own, links, suspects, next);
    if (plan.included === 0 && (scope?.summary.include ?? scope?.summary.exclude)) {
      coverage.noVerdict(
        '--include and --exclude leave no listed URL. A pattern must match the whole path, as /fr/* does.',
      );
    }
    return { ...later, ...this.#report() };
  }

  #report(): PageReport {
    const { outcomes, sums, scripts } = this.#counts;
    const { seed, scope, render, maxUnchecked, notFoundPhrases } = this.settings;
    const [size, listed, { alternates, media }] = [this.#sampleSize, outcomes.tries, this.#tries];
    const pages = { tried: listed.tried + alternates.tried, failed: listed.failed + alternates.failed };
    return {
      pages: {
        statuses: Object.fromEntries(outcomes.statuses),
        unchecked: outcomes.unchecked,
        ...(outcomes.assumedHtml > 0 && { assumedHtml: outcomes.assumedHtml }),
        ...(render && { rendered: scripts.rendered }),
        ...(size !== undefined && { sample: { size, seed } }),
        ...(notFoundPhrases.length > 0 && { notFoundPhrases }),
      },
      // A sample of the chosen pages does not stand for all that are listed.
      figures: { tries: { pages, media }, maxUnchecked, ...(size !== undefined && !scope && { sums }) },
      judgedByTemplate: outcomes.judgedByTemplate,
      copies: this.#shardCopies,
    };
  }

  async #fetchAndJudge<T>(
    plan: CrawlPlan,
    own: OwnSites,
    links: LinkJudge | undefined,
    suspects: Suspects,
    next: (pages: AuditedPages) => Promise<T>,
  ): Promise<T> {
    const { set, checks, settings } = this;
    const { media, render, shard, maxLinked, scope } = settings;
    const { coverage } = checks;
    const crawl = new Crawl(set, plan, own, checks, settings);
    const { fetcher, fetched, journal } = crawl;
    const bases = new SiteBases(set);
    const isChosen = (url: string): boolean => scope?.isChosen(url) ?? true;
    const siteLinks = maxLinked === undefined ? undefined : new SiteLinks(bases, plan, fetcher, maxLinked, isChosen);
    const unreferenced = new UrlList();
    try {
      await crawl.start();
      this.#tries = await collect(plan, suspects.toFetch.values(), fetcher, checks, media);
      await fetcher.fetch(new Set(listLookalikesToFetch(set.store, checks).filter(isChosen)));
      await siteLinks?.follow(coverage);

      if (hasPagesToJudge(plan, fetched)) coverage.have('pages');
      else coverage.lack('pages', 'no page could be checked');
      if (media) coverage.have('media');
      if (render) coverage.have('rendered');
      if (crawl.isLive) coverage.have('removed-pages');
      const copies = checks.needs.has('copies') ? new Copies(set.store, plan, fetched) : undefined;
      if (copies && shard && shard.count > 1) {
        coverage.havePartly('copies', COPIES_WITHIN_SHARD);
        this.#shardCopies = copies.summarizeShard(checks.levels);
      }

      this.#judgeLinks(links, plan, new FetchedLinks(fetched, plan, set, suspects));
      judgeLookalikes(set.store, checks, fetched.visitOf);
      await checkBasePaths(set, checks);
      judgeListedPages({ set, plan, fetched, siteLinks, copies, news: crawl.news }, checks, this.#counts);
      const isFirstShard = (shard?.index ?? 1) === 1;
      if (isFirstShard) await readUnreferenced(set, unreferenced);
      this.#counts.outcomes.addUnreferenced(unreferenced.size);
      const search = { set, plan, bases, fetcher, scope, unreferenced, isFirstShard, adjust: fetched.adjust };
      if (!fetcher.aborted) await checkUnlisted({ ...search, walked: siteLinks?.walk.urls }, checks);
      const later = await next({ plan, fetched, fetcher });

      this.#counts.scripts.state(coverage, !!render);
      if (fetcher.visitor.invented.missed) this.#noteMissedInventedUrl();
      this.#noteWaiver(crawl.waiver.origins());
      const stopped = await this.#noteStops(fetcher);
      if (fetcher.aborted) coverage.note(journal ? 'The same command resumes.' : 'With --state, a run can be resumed.');
      else if (!stopped) journal?.remove();
      return later;
    } finally {
      siteLinks?.walk.close();
      unreferenced.close();
      suspects.toFetch.close();
      await crawl.close();
    }
  }

  /** Only the shard that has a page can tell whether its alternates link back on their pages. */
  #judgeLinks(links: LinkJudge | undefined, plan: CrawlPlan | undefined, pages?: PageLinks): void {
    if (!links) return;
    for (const listing of this.set.store.listings())
      if (!plan?.isInOtherShard(listing.first)) links.add(listing, pages);
    links.finish();
  }

  /** Only what an invented URL gets tells the shell of a single-page app from a page. */
  #noteMissedInventedUrl(): void {
    const { coverage } = this.checks;
    coverage.havePartly('error-pages', 'an invented URL got no answer');
    if (this.#counts.scripts.shells === 0) return;
    coverage.noVerdict(
      'Some pages are only a script shell, and the invented URL that would tell whether any URL gets it had no answer. Run again, or add --render.',
    );
  }

  #noteWaiver(origins: string[]): void {
    const { staging } = this.set.access;
    if (origins.length === 0 || (!staging && this.#counts.outcomes.statuses.total < 3)) return;
    const fact = `Most pages of ${origins.join(', ')} have the header X-Robots-Tag: noindex`;
    this.checks.coverage.note(
      staging ? `${fact}, which --staging waived.` : `${fact}. On a staging host, --staging waives it.`,
    );
  }

  /** A site of the run's own that had to be left alone leaves no verdict, whatever share of the pages it has. */
  async #noteStops(fetcher: Fetcher): Promise<boolean> {
    let stopped = false;
    for (const { baseUrl, reference } of fetcher.aborted ? [] : this.set.sites) {
      const reason = baseUrl && !reference && (await this.set.access.web.pacerOf(baseUrl))?.stopped;
      if (!reason) continue;
      stopped = true;
      const next = this.settings.state ? 'The same command resumes' : 'Try later, or with a lower --rate';
      this.checks.coverage.noVerdict(`${baseUrl}: ${reason}. ${next}.`);
    }
    return stopped;
  }
}

function toCount(size: number | 'all'): number {
  return size === 'all' ? Infinity : size;
}

function hasPagesToJudge(plan: CrawlPlan, { visitOf }: FetchedPages): boolean {
  for (const url of plan.urls()) if (isPage(visitOf(url))) return true;
  // One of many shards may have nothing to do, and so may a recheck.
  return plan.size === 0 && (plan.fetchable > 0 || plan.narrowed);
}
