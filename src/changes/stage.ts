import type { CheckRunner } from '../findings/check-runner.js';
import type { Result } from '../model/result.js';
import type { Comparison } from './comparison.js';
import { proveDates } from './dates/stage.js';
import { compareWithPrevious } from './judge.js';
import type { ChangeSettings } from './settings.js';
import { compareSiteFiles } from './site-files.js';

export type ChangeReports = Pick<Result, 'changes' | 'oldUrls' | 'dateProofs'>;

/** Runs the checks that compare a site with what it was. */
export async function checkChanges(
  comparison: Comparison,
  checks: CheckRunner,
  settings: ChangeSettings,
): Promise<ChangeReports> {
  const judge = checks.judge('change');
  for (const change of compareSiteFiles(comparison)) judge(change);
  const proofs = await proveDates(comparison, checks, settings);
  return { ...(await compareWithPrevious(comparison, checks, settings)), ...proofs };
}
