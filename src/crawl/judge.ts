import type { CheckHooks } from '../checks/check.js';
import type { PageContext } from '../checks/context.js';
import { type Detail, type Report, reportAt } from '../checks/report.js';
import type { CheckRunner } from '../findings/check-runner.js';
import type { AnyCheckId } from '../findings/custom-checks.js';
import { Counter } from '../model/counter.js';
import type { Listing } from '../model/listing.js';
import { isPage, localesOf, type Page } from '../model/page.js';
import { faultKey, type SampleSums, type Shard } from '../model/shard.js';
import type { Recording } from '../results/run-file/recorder.js';
import { UNCHECKED } from '../results/unchecked.js';
import type { SitemapSet } from '../sitemaps/sitemap-set.js';
import { Column } from '../store/column.js';
import type { FetchedPages } from './fetched-pages.js';
import { hasAlternatesToJudge } from './page-links.js';
import type { CrawlPlan } from './plan.js';
import { ScriptNotes } from './script-notes.js';
import type { SiteSurvey } from './site-survey.js';
import { Twins } from './twins.js';

const NAMED_AT_MOST = 10;

/** What judging reads. */
export interface PageEvidence extends Recording {
  set: SitemapSet;
  plan: CrawlPlan;
  fetched: FetchedPages;
  survey: SiteSurvey;
}

/** How far the listed pages were judged. */
export class PageCounts {
  checked = 0;
  readonly scripts = new ScriptNotes();
  readonly statuses = new Counter<number>();
  /** By reason. */
  readonly unchecked = new Counter();
  readonly byTemplate = new Counter();
  readonly tries: Shard['tries'] = { pages: { tried: 0, failed: 0 }, media: { tried: 0, failed: 0 } };
  readonly sums: SampleSums = { weight: 0, spread: 0, faulty: {} };
  /** By the id of a URL's first listing: 1 when its page was judged. */
  readonly judged = new Column(Uint8Array);
}

/** Runs the page checks over what was fetched, in the order of the sitemaps. */
export function judgeListedPages(evidence: PageEvidence, checks: CheckRunner, counts: PageCounts): void {
  const { set, plan, fetched, recorder } = evidence;
  const { sums, tries } = counts;
  const twins = new Twins(set.store, fetched);
  if (checks.levels.isOn('page/duplicate')) twins.count(plan);
  const inSitemapsToo = checks.withHook('entry');
  const caller =
    (hook: CheckHooks['page'], report: Report, id: AnyCheckId) =>
    (listing: Listing, page: Page, context: PageContext) => {
      const details = checks.attempt(id, page.url, (own) => hook(page, own, context));
      if (details.length === 0) return;
      const reportHere = reportAt(listing, (placed) => {
        placed.locale ??= localesOf(page.url, page.alternates)[0];
        if (inSitemapsToo.includes(id)) placed.onPage = true;
        report(placed);
      });
      for (const detail of details) reportHere(detail);
      weigh(sums, plan.weightOf(listing.id), id, details);
    };
  const hooks = checks.prepare('pages', { page: caller, pageAlternates: caller });

  let unreadable = 0;
  for (const listing of plan.listings()) {
    const page = fetched.visitOf(listing.href);
    if (!isPage(page)) {
      counts.unchecked.add(page?.unchecked ?? UNCHECKED.interrupted);
      recorder?.addUnchecked(listing.id, page?.unchecked ?? UNCHECKED.interrupted);
      if (page?.error && unreadable++ < NAMED_AT_MOST)
        checks.coverage.note(`${page.url} could not be read: ${page.error}`);
      if (!page || page.spared) continue;
      tries.pages.tried++;
      tries.pages.failed++;
      continue;
    }
    const weight = plan.weightOf(listing.id);
    recorder?.addPage(listing.id, page, fetched.visitOf, set.store);
    counts.checked++;
    counts.scripts.see(page);
    counts.judged.set(listing.id, 1);
    counts.statuses.add(page.status);
    counts.byTemplate.add(listing.template);
    tries.pages.tried++;
    sums.weight += weight;
    sums.spread += weight * (weight - 1);

    const context = createContext(listing, page, evidence, twins);
    for (const check of hooks.page) check(listing, page, context);
    if (hasAlternatesToJudge(page)) for (const check of hooks.pageAlternates) check(listing, page, context);
  }
}

/** A page counts once towards each estimate, however many faults of one check it has. */
function weigh({ faulty }: SampleSums, weight: number, check: AnyCheckId, details: Detail[]): void {
  if (weight === 0) return;
  for (const key of new Set([check, ...details.map((detail) => faultKey(check, detail))])) {
    faulty[key] = (faulty[key] ?? 0) + weight;
  }
}

function createContext(listing: Listing, page: Page, evidence: PageEvidence, twins: Twins): PageContext {
  const { set, plan, fetched, survey } = evidence;
  const entries = plan.entriesOf(listing);
  const dates = entries.flatMap(({ lastmod }) => lastmod ?? []);
  const { baseUrl = '' } = listing.file.site;
  return {
    alternates: entries.flatMap(({ alternates, file }) =>
      alternates.map(({ hreflang, href, line, column }) => ({ hreflang, href, sitemap: file.location, line, column })),
    ),
    media: entries.flatMap(({ media }) => media),
    hasNews: entries.some(({ hasNews }) => hasNews),
    entries,
    lastmod: dates.length > 0 ? dates.reduce((a, b) => Math.max(a, b)) : undefined,
    twins: twins.of(page),
    baseUrl: baseUrl && page.url.startsWith(baseUrl) ? baseUrl : `${listing.origin}/`,
    linked: survey.isLinked(page),
    isListed: (href) => set.store.find(href) >= 0,
    alternatesOf: fetched.alternatesOf,
    visitOf: fetched.visitOf,
    visitUnlessIndexable: fetched.visitUnlessIndexable,
    toPublic: (href) => set.access.web.toPublic(href, page.url),
  };
}
