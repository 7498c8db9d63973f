import { changeSettings } from '../changes/settings.js';
import { choosePages, type PageChoice, type PageSettings, pageSettings } from '../crawl/settings.js';
import { PageStage } from '../crawl/stage.js';
import type { RunSummary } from '../model/summary.js';
import { chooseTargets } from '../options/targets.js';
import type { AuditOptions } from '../options/types.js';
import type { Contact } from '../site/contact.js';
import { createContact } from '../site/targets.js';
import { type SitemapRun, withCheckedSitemaps } from './check-sitemaps.js';
import { reportHosting } from './hosting-report.js';
import type { RunRecord } from './record.js';

/** Checks the sitemaps of sites, sitemap URLs or built folders as `lint` does, and then the pages that they list. */
export async function audit(
  targets: string | readonly string[],
  given: AuditOptions,
  record: RunRecord,
): Promise<RunSummary> {
  const contact = createAuditContact(targets, given);
  const choice = await choosePages(contact.targets, given);
  // These refuse bad options, which should not wait for a server to start.
  pageSettings(given);
  changeSettings(contact, given);
  const checks = await record.openChecks(given, given);
  return withServer(contact, given, (options) => {
    const run = { contact, checks, changes: changeSettings(contact, options) };
    return checkSite(run, { ...pageSettings(options), ...choice }, options, record);
  });
}

export function createAuditContact(targets: string | readonly string[], options: AuditOptions): Contact {
  return { ...createContact(chooseTargets(targets, options), { offline: false }), asHosted: true };
}

/** With `start`, `use` runs while that server does, and gets a signal that also fires if the server dies. */
export async function withServer<T>(
  contact: Contact,
  options: AuditOptions,
  use: (options: AuditOptions) => Promise<T>,
): Promise<T> {
  if (options.start === undefined) return use(options);
  const { withStartedServer } = await import('./started-server.js');
  return withStartedServer(options.start, contact.targets, options, (signal) => use({ ...options, signal }));
}

export function checkSite(
  run: SitemapRun,
  settings: PageSettings & PageChoice,
  options: AuditOptions,
  record: RunRecord,
): Promise<RunSummary> {
  const { checks } = run;
  const { shard, seed, scope } = settings;
  return withCheckedSitemaps(run, options, async (set, reports, links) => {
    const pages = await new PageStage(set, checks, settings).run(links);
    const hosting = reportHosting(set.access.web.folders.opened, checks);
    const extent = { ...(scope && { scope: scope.summary }), ...(shard && { shard: { ...shard, seed } }) };
    const all = { ...reports, ...(hosting.length > 0 && { hosting }), ...pages, ...extent };
    return record.summarize(set, checks, { command: 'audit', ...all }, options);
  });
}
