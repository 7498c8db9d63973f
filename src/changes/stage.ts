import { dataDrop } from '../checks/change/data-drop.js';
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
  const uncounted = [comparison.set, ...comparison.previous].find(({ lacksMedia }) => lacksMedia);
  if (!uncounted) return { ...(await compareWithPrevious(comparison, checks, settings)), ...proofs };

  checks.coverage.skipPartly(dataDrop.id, `${uncounted.access.targets.join()} does not count images and videos`);
  const guard = { ...settings.guard, allowDrop: [...(settings.guard.allowDrop ?? []), 'images:/*', 'videos:/*'] };
  const { changes, ...reports } = await compareWithPrevious(comparison, checks, { ...settings, guard });
  return { ...reports, ...proofs, changes: changes && { ...changes, images: undefined, videos: undefined } };
}
