import type { AuditOptions } from '../model/options.js';
import type { Result } from '../model/result.js';
import { normalizeTargets } from './discovery/targets.js';
import { examine } from './examine.js';
import { openGate } from './gate.js';
import { checkPageOptions, PageStage } from './pages/stage.js';
import { resultOf } from './result.js';
import { withRun } from './run.js';

/** Checks the sitemaps of sites, sitemap URLs or built folders as `lint` does, and then the pages that they list. */
export async function audit(targets: string | readonly string[], options: AuditOptions = {}): Promise<Result> {
  checkPageOptions(options);
  const contact = { targets: normalizeTargets(targets, { offline: false }), offline: false };
  return withRun(options, contact, async (run) => {
    const gate = await openGate(run);
    const { set, insights } = await examine(run);
    await gate.compare(set);
    const pages = new PageStage(run, set);
    await pages.run();
    const result = resultOf(run, 'audit', set, insights);
    pages.describe(result);
    return gate.conclude(result, set, pages.judged);
  });
}
