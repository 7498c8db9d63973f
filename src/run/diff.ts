import { compareWithPrevious } from '../changes/judge.js';
import { withPreviousSets } from '../changes/previous-sets.js';
import { changeSettings } from '../changes/settings.js';
import { isDiffCheck } from '../checks/registry.js';
import { maskUrl } from '../model/masked-url.js';
import type { RunSummary } from '../model/summary.js';
import type { DiffOptions } from '../options/types.js';
import { createContact, normalizeTargets } from '../site/targets.js';
import { withSitemaps } from '../sitemaps/read-set.js';
import { SetFacts } from '../sitemaps/set/set-facts.js';
import type { RunRecord } from './record.js';

/** Compares two targets, and runs the guard and the other `change/*` checks that need no page. */
export function diff(previous: string, present: string, options: DiffOptions, record: RunRecord): Promise<RunSummary> {
  const [before = previous] = normalizeTargets(previous, { offline: false });
  const contact = createContact(present, { offline: false });
  // It is the comparison that an audit of these two makes when it fetches no page.
  const targets = contact.targets.map((target) => ({ target, against: before }));
  const settings = changeSettings(contact, { ...options, targets, against: before, sample: 0 });
  const checks = record.openChangeChecks(options);
  return withSitemaps({ contact, settings: settings.sitemaps, checks }, async (set) => {
    if (options.requiredUrls?.length) {
      const [judge, facts] = [checks.judge('site', 'sitemap'), new SetFacts(set, new Set(), checks.now)];
      for (const site of set.sites) judge(site, {}, facts);
    }
    const { changes } = await withPreviousSets(set, checks, settings, (previous) =>
      compareWithPrevious({ set, previous }, checks, settings),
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
