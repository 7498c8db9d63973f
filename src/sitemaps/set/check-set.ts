import { setImmediate } from 'node:timers/promises';
import type { Hooks } from '../../checks/check.js';
import type { SetContext } from '../../checks/context.js';
import type { CheckRunner } from '../../findings/check-runner.js';
import { ListingReporter } from '../../findings/listing-reporter.js';
import type { SitemapSet } from '../sitemap-set.js';
import type { Insights } from './insights.js';
import type { LinkJudge } from './link-judge.js';

/** Listings between chances for an interruption to be heard. */
const STRETCH = 100_000;

/** Runs the checks on files, sites and listings, and shows each listing to the `observers` in the same pass. */
export async function checkSet(
  set: SitemapSet,
  facts: SetContext,
  checks: CheckRunner,
  observers: readonly (Insights | LinkJudge)[],
  signal: AbortSignal | undefined,
): Promise<void> {
  for (const check of checks.ready('sitemap')) {
    const { id, judgesTwins } = check;
    const { file: onFile, site: onSite } = check as unknown as Partial<Hooks<'sitemap'>>;
    const report = checks.findings.reporter(id);
    for (const file of set.files.filter(({ twinOf }) => judgesTwins ?? !twinOf))
      onFile?.(file, (detail) => report({ sitemap: file.location, ...detail }), facts);
    for (const site of set.sites) if (!site.reference) onSite?.(site, report, facts);
  }

  const reporter = new ListingReporter(checks);
  const judge = checks.judgeListings('sitemap', reporter);
  for (const current of set.store.listings()) {
    judge(current, facts);
    for (const observer of observers) observer.add(current);
    if (current.id % STRETCH < STRETCH - 1) continue;
    await setImmediate();
    if (signal?.aborted) break;
  }
  reporter.finish();
}
