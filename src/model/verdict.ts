import { sum } from './counter.js';
import type { Severity } from './finding.js';
import type { Result, Verdict } from './result.js';
import type { RunSummary } from './summary.js';
import { EFFECT_OF, isOutOfScope } from './unchecked.js';
import { formatNumber } from './wording.js';

export const EXIT = { pass: 0, fail: 1, incomplete: 2, interrupted: 130 } as const;

export const NO_PAGE_CHECKED = 'No page was checked.';

/** The one place where a run passes, fails, or gets no verdict. */
export function decideVerdict(run: RunSummary): Pick<Result, 'verdict' | 'incomplete' | 'totals'> {
  const { findings, maxWarnings = Infinity } = run;
  const count = (severity: Severity): number => sum(findings, (one) => (one.severity === severity ? one.count : 0));
  const totals = { ...run.totals, errors: count('error'), warnings: count('warning'), infos: count('info') };
  const incomplete = listObstacles(run);
  let verdict: Verdict = incomplete.length > 0 ? 'incomplete' : 'pass';
  if (totals.errors > 0 || totals.warnings > maxWarnings) verdict = 'fail';
  return { verdict, incomplete, totals };
}

export function exitCodeOf({ verdict, interrupted }: Result): number {
  return EXIT[interrupted ? 'interrupted' : verdict];
}

/** All that stands in the way of a pass, whatever was found. */
export function listObstacles(run: RunSummary): string[] {
  const { obstacles, figures, interrupted } = run;
  const reasons = [...obstacles];
  if (obstacles.length === 0 && !interrupted && hasMissedEveryPage(run)) reasons.push(NO_PAGE_CHECKED);
  for (const kind of ['pages', 'media'] as const) {
    if (!figures) break;
    const { tried, failed } = figures.tries[kind];
    if (failed * 100 <= tried * figures.maxUnchecked) continue;
    const share = `${formatNumber(failed)} of the ${formatNumber(tried)} ${kind === 'media' ? 'media files' : kind}`;
    reasons.push(`${share} tried could not be judged, and --max-unchecked allows ${figures.maxUnchecked}%.`);
  }
  return interrupted ? [...reasons, 'The run was interrupted.'] : reasons;
}

/** An audit may judge no page only because the user chose so: a shard or a recheck can have nothing to do. */
function hasMissedEveryPage({ pages, coverage }: RunSummary): boolean {
  const codes = pages?.unchecked.map(({ code }) => code) ?? [];
  if (codes.length === 0 || coverage.pagesChecked > 0) return false;
  return !codes.every(isOutOfScope) || !codes.some((code) => EFFECT_OF[code] === 'chosen');
}
