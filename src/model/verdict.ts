import { sum } from './counter.js';
import type { Severity } from './finding.js';
import type { Result, Verdict } from './result.js';
import type { RunSummary } from './summary.js';
import { explainUnjudged } from './unjudged.js';

export const EXIT = { pass: 0, fail: 1, incomplete: 2, interrupted: 130 } as const;

export function decideVerdict(run: RunSummary): Pick<Result, 'verdict' | 'incomplete' | 'totals'> {
  const count = (severity: Severity): number => sum(run.findings, (one) => (one.severity === severity ? one.count : 0));
  const totals = { ...run.totals, errors: count('error'), warnings: count('warning'), infos: count('info') };
  const incomplete = listObstacles(run);
  return { verdict: verdictOf({ ...run, incomplete }), incomplete, totals };
}

/** The one place where a run passes, fails, or gets no verdict. */
export function verdictOf(run: Pick<Result, 'findings' | 'incomplete' | 'maxWarnings' | 'failOn'>): Verdict {
  const { incomplete, maxWarnings = Infinity, failOn } = run;
  const fails = countAgainst(run, 'error') > 0 || countAgainst(run, 'warning') > maxWarnings;
  if (incomplete.length > 0 && (!fails || failOn === 'new')) return 'incomplete';
  return fails ? 'fail' : 'pass';
}

/** The occurrences that count towards the verdict. Without an earlier run, all are new. */
export function countAgainst({ findings, failOn }: Pick<Result, 'findings' | 'failOn'>, severity: Severity): number {
  return sum(findings, (one) => (one.severity === severity ? ((failOn && one.since?.new) ?? one.count) : 0));
}

/** Whether a run had new errors and, being incomplete, did not fail for them. They are new again in the next run. */
export function leavesNewErrors(run: Result): boolean {
  return run.verdict === 'incomplete' && countAgainst(run, 'error') > 0;
}

export function exitCodeOf({ verdict, interrupted }: Result): number {
  return EXIT[interrupted ? 'interrupted' : verdict];
}

/** All that stands in the way of a pass, whatever was found. */
export function listObstacles(run: RunSummary): string[] {
  return [...run.obstacles, ...(run.interrupted ? ['The run was interrupted.'] : explainUnjudged(run))];
}
