import type { CheckRunner } from '../findings/check-runner.js';
import type { Result } from '../model/result.js';
import type { Comparison } from './comparison.js';
import { compareWithPrevious } from './judge.js';
import type { ChangeSettings } from './settings.js';

export type ChangeReports = Pick<Result, 'changes' | 'oldUrls' | 'dateProofs'>;

/** Runs the checks that compare a site with what it was. */
export async function checkChanges(
  comparison: Comparison,
  checks: CheckRunner,
  settings: ChangeSettings,
): Promise<ChangeReports> {
  return { ...(await compareWithPrevious(comparison, checks, settings)) };
}
