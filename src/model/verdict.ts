import { sum } from './counter.js';
import type { Severity } from './finding.js';
import type { Result, Verdict } from './result.js';
import type { RunSummary } from './summary.js';
import { explainUnjudged } from './unjudged.js';

export const EXIT = { pass: 0, fail: 1, incomplete: 2, interrupted: 130 } as const;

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
  return [...run.obstacles, ...(run.interrupted ? ['The run was interrupted.'] : explainUnjudged(run))];
}
