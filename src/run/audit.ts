import { changeSettings } from '../changes/settings.js';
import { reportHiddenHome } from '../crawl/hidden-home.js';
import { choosePages, type PageChoice, type PageSettings, pageSettings } from '../crawl/settings.js';
import { PageStage } from '../crawl/stage.js';
import type { RunSummary } from '../model/summary.js';
import type { AuditOptions, RunChoice } from '../options/types.js';
import type { Contact } from '../site/contact.js';
import { createContact } from '../site/targets.js';
import type { SitemapSet } from '../sitemaps/sitemap-set.js';
import { type SitemapRun, withCheckedSitemaps } from './check-sitemaps.js';
import { chooseTargets, reportChoice } from './choose-targets.js';
import type { TargetChoice } from './found-targets.js';
import { reportHosting, requireRuleHost } from './hosting-report.js';
import type { RunRecord } from './record.js';

/** Checks the sitemaps of sites, sitemap URLs or built folders as `lint` does, and then the pages that they list. */
export async function audit(
  targets: string | readonly string[],
  given: AuditOptions & RunChoice,
  record: RunRecord,
): Promise<RunSummary> {
  const choice = await chooseTargets(targets, given, 'audit');
  const contact = createAuditContact(choice);
  const { options, whileServed } = planServer(contact, choice.options);
  const chosen = { ...pageSettings(options), ...(await choosePages(contact, options)) };
  const changes = changeSettings(contact, options);
  if (options.redirects !== undefined) {
    const { readPlan } = await import('../changes/old-urls/plan.js');
    changes.plan = await readPlan(options.redirects, changes.against.size > 0, options.signal);
  }
  const checks = await record.openChecks(options, options, contact);
  reportChoice(choice, checks.coverage);
  const history = record.historyAt(checks.now);
  const pages = { ...chosen, history, isSaved: record.isSaved };
  return whileServed(() => checkSite({ contact, checks, changes: { ...changes, history } }, pages, options, record));
}

export function createAuditContact({ targets, projects }: TargetChoice<unknown>): Contact {
  return { ...createContact(targets, { offline: false }), asHosted: true, projects };
}

/**
 * Prepares for `--start`. `whileServed` runs some work while that server is up, and the signal in the returned options
 * also fires if the server dies. Without `--start`, both change nothing.
 */
export function planServer(
  { targets }: Contact,
  given: AuditOptions,
): { options: AuditOptions; whileServed: (work: () => Promise<RunSummary>) => Promise<RunSummary> } {
  const { start, signal } = given;
  if (start === undefined) return { options: given, whileServed: (work) => work() };
  const death = new AbortController();
  const options = { ...given, signal: AbortSignal.any([death.signal, ...(signal ? [signal] : [])]) };
  return {
    options,
    whileServed: async (work) =>
      (await import('./started-server.js')).withStartedServer(start, targets, given, death, work),
  };
}

export function checkSite(
  run: SitemapRun,
  settings: PageSettings & PageChoice,
  options: AuditOptions,
  record: RunRecord,
  /** Called after the pages, while the site can still be asked. */
  afterPages?: (set: SitemapSet) => Promise<void>,
): Promise<RunSummary> {
  const { checks } = run;
  const { shard, seed, scope } = settings;
  const explainAbsence: SitemapRun['explainAbsence'] = (site, access) =>
    reportHiddenHome(site, access, checks, settings);
  return withCheckedSitemaps({ ...run, explainAbsence }, options, async (set, reports, compare, links) => {
    requireRuleHost(set.access, checks, options);
    const { copies, ...pages } = await new PageStage(set, checks, settings).run(links, compare);
    await afterPages?.(set);
    const hosting = reportHosting(set.access.web.folders.opened, checks);
    for (const note of set.access.web.describeMaps()) checks.coverage.note(note);
    const extent = { ...(scope && { scope: scope.summary }), ...(shard && { shard: { ...shard, seed, copies } }) };
    const all = { ...reports, ...(hosting.length > 0 && { hosting }), ...pages, ...extent };
    return record.summarize(set, checks, { command: 'audit', ...all }, options);
  });
}
