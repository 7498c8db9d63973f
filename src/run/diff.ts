import { withPreviousSets } from '../changes/previous-sets.js';
import { type ChangeSettings, changeSettings } from '../changes/settings.js';
import { type ChangeReports, checkChanges } from '../changes/stage.js';
import { isDiffCheck } from '../checks/registry.js';
import type { CheckRunner } from '../findings/check-runner.js';
import { UsageError } from '../model/errors.js';
import { maskUrl } from '../model/masked-url.js';
import type { RunSummary } from '../model/summary.js';
import type { DiffOptions } from '../options/types.js';
import { isMeantAsRunFile, requireRunFile } from '../results/run-file/header.js';
import { findGap, withSavedSet } from '../results/run-file/saved-set.js';
import type { Contact } from '../site/contact.js';
import { createContact, normalizeTargets } from '../site/targets.js';
import { withSitemaps } from '../sitemaps/read-set.js';
import { SetFacts } from '../sitemaps/set/set-facts.js';
import type { SitemapSet } from '../sitemaps/sitemap-set.js';
import type { RunRecord } from './record.js';

/** Compares two targets, and runs the guard and the other `change/*` checks that need no page. */
export function diff(previous: string, present: string, options: DiffOptions, record: RunRecord): Promise<RunSummary> {
  for (const path of [previous, present].filter(isMeantAsRunFile)) requireRunFile(path);
  const [before = previous] = normalizeTargets(previous, { offline: false });
  const contact = createContact(present, { offline: false });
  // A diff is the comparison that `audit <present> --against <previous> --sample 0` makes.
  const targets = contact.targets.map((target) => ({ target, against: before }));
  const settings = changeSettings(contact, { ...options, targets, against: before, sample: 0 });
  const checks = record.openChangeChecks(options);
  return withPresent(contact, settings, checks, async (set) => {
    if (options.requiredUrls?.length) {
      const [judge, facts] = [checks.judge('site', 'sitemap'), new SetFacts(set, new Set(), checks.now)];
      for (const site of set.sites) judge(site, {}, facts);
    }
    if (set.sites.some(({ baseUrl = '' }) => set.access.robots.peek(URL.parse(baseUrl)?.origin ?? '')))
      checks.coverage.have('robots');
    // Otherwise the report would say that the checks of old URLs need --against, when what they lack is the pages.
    checks.coverage.have('old-urls');
    const { changes } = await withPreviousSets(set, checks, settings, async (sets): Promise<ChangeReports> =>
      sets.length > 0 ? checkChanges({ set, previous: sets }, checks, settings) : {},
    );
    if (!changes && checks.coverage.obstacles.length === 0 && !options.signal?.aborted) {
      checks.coverage.noVerdict(`Nothing was compared: no sitemap was found at ${maskUrl(before)}.`);
    }
    const run = await record.summarize(set, checks, { command: 'diff', ...(changes && { changes }) }, options);
    const checksRun = run.coverage.checksRun.filter(isDiffCheck);
    const skippedChecks = run.coverage.skippedChecks.filter(({ check }) => isDiffCheck(check));
    return {
      ...run,
      targets: [maskUrl(before), ...run.targets],
      coverage: { ...run.coverage, checksRun, skippedChecks },
    };
  });
}

function withPresent<T>(
  contact: Contact,
  { sitemaps: settings }: ChangeSettings,
  checks: CheckRunner,
  use: (set: SitemapSet) => Promise<T>,
): Promise<T> {
  const path = contact.targets.find(isMeantAsRunFile);
  if (path === undefined) return withSitemaps({ contact, settings, checks }, use);
  return withSavedSet(path, { ...settings, templates: checks.templates }, (set, { result }) => {
    const gap = findGap(result);
    if (gap !== undefined) throw new UsageError(`The run in ${path} cannot be compared: ${gap}.`);
    return use(set);
  });
}
