import { judgesEntriesToo } from '../checks/check.js';
import type { PageContext } from '../checks/context.js';
import { type Detail, placeOf } from '../checks/report.js';
import type { CheckRunner } from '../findings/check-runner.js';
import type { Listing } from '../model/listing.js';
import { isIndexable, isPage, localesOf, type Page } from '../model/page.js';
import type { SampleSums } from '../model/shard.js';
import { BLOCKED_UNREPORTED, HOSTS_DISAGREE, INTERRUPTED } from '../model/unchecked.js';
import { addFaults, addPage } from '../results/estimate.js';
import type { SitemapSet } from '../sitemaps/sitemap-set.js';
import type { Copies } from './copies.js';
import type { FetchedPages } from './fetched-pages.js';
import type { NewsSitemaps } from './news-sitemaps.js';
import type { Outcomes } from './outcomes.js';
import type { CrawlPlan } from './plan.js';
import type { ScriptNotes } from './script-notes.js';
import type { SiteLinks } from './site-links.js';

const NAMED_AT_MOST = 10;

/** What judging reads. */
export interface PageEvidence {
  set: SitemapSet;
  plan: CrawlPlan;
  fetched: FetchedPages;
  news: NewsSitemaps;
  /** Set when links were followed. */
  siteLinks: SiteLinks | undefined;
  /** Set when a check needs them. */
  copies: Copies | undefined;
}

/** What it adds to, besides the findings. */
export interface PageCounts {
  outcomes: Outcomes;
  scripts: ScriptNotes;
  sums: SampleSums;
}

/** Runs the page checks over what was fetched, in the order of the sitemaps. */
export function judgeListedPages(evidence: PageEvidence, checks: CheckRunner, counts: PageCounts): void {
  const { set, plan, fetched } = evidence;
  const { outcomes, scripts, sums } = counts;
  const hooks = checks.ready().flatMap((check) => {
    const { id, page: hook } = check;
    return hook ? { id, hook, isMixed: judgesEntriesToo(check), report: checks.findings.reporter(id) } : [];
  });
  const others = { visitOf: fetched.visitOf, idOf: (href: string) => set.store.find(href) };

  let unreadable = 0;
  for (const listing of plan.listings()) {
    const page = fetched.visitOf(listing.href);
    if (!isPage(page)) {
      // The plan has left out those that robots/blocked knows of.
      outcomes.addUnchecked(listing, page?.code === 'blocked' ? BLOCKED_UNREPORTED : (page ?? INTERRUPTED));
      if (page?.error && unreadable++ < NAMED_AT_MOST)
        checks.coverage.note(`${page.url} could not be read: ${page.error}`);
      continue;
    }
    // Where hosts disagree, this is their soundest answer. Its faults hold on all, so the checks still run.
    if (page.hosted?.undecided && isIndexable(page)) outcomes.addUnchecked(listing, HOSTS_DISAGREE);
    else outcomes.addJudged(listing, page, others);
    scripts.see(page);
    const weight = plan.weightOf(listing.id);
    const pool = plan.poolOf(listing.id);
    addPage(sums, pool, weight);

    const context = createContext(listing, page, evidence);
    for (const { id, hook, isMixed, report } of hooks) {
      const details = checks.attempt(id, page.url, (own) => hook(page, own, context));
      if (details.length === 0) continue;
      const [locale] = localesOf(page.url, page.alternates);
      for (const detail of details) {
        const placed: Detail = Object.assign(placeOf(listing), detail);
        placed.locale ??= locale;
        if (isMixed) placed.onPage = true;
        if (page.rendered) placed.rendered = true;
        report(placed);
      }
      if (weight > 0) addFaults(sums, pool, weight, id, details);
    }
  }
}

function createContext(
  listing: Listing,
  page: Page,
  { set, plan, fetched, siteLinks, copies, news }: PageEvidence,
): PageContext {
  const entries = plan.entriesOf(listing);
  const dates = entries.flatMap(({ lastmod }) => lastmod ?? []);
  return {
    alternates: entries.flatMap(({ alternates, file }) =>
      alternates.map(({ hreflang, href, line, column }) => ({ hreflang, href, sitemap: file.location, line, column })),
    ),
    media: entries.flatMap(({ media }) => media),
    hasNews: entries.some(({ hasNews }) => hasNews),
    news: news.scopeOf(listing),
    entries,
    lastmod: dates.length > 0 ? dates.reduce((a, b) => Math.max(a, b)) : undefined,
    copies: copies?.of(page),
    linked: siteLinks?.isLinked(page),
    isListed: (href) => set.store.find(href) >= 0,
    alternatesOf: fetched.alternatesOf,
    visitOf: fetched.visitOf,
    peekOf: (href) => fetched.log.getPeek(href),
    visitUnlessIndexable: fetched.visitUnlessIndexable,
    toPublic: (href) => set.access.web.toPublic(href, page.url),
  };
}
