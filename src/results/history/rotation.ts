import type { KeptRuns } from '../../model/history.js';
import type { Result } from '../../model/result.js';
import { findHurriedPace, MAX_WAIT, RANDOM_SHARE, type Rotation } from '../../model/rotation.js';
import type { Database } from '../run-file/database.js';
import { OUT_OF_REACH, selectKnown, toSeconds } from './known-pages.js';

interface Counts {
  urls: number;
  checked: number;
  /** Asked for within the kept history, whether or not they answered, unless they get another try. */
  reached: number;
  /** Not reached, though they have been listed all that time. */
  overdue: number;
  askedNow: number;
  /** Of those: the ones that no other kept run had reached. */
  gained: number;
}

/** Call it after `carryLastChecks`. Undefined unless the run took a sample of the site. */
export function measureRotation(database: Database, run: Result, history: KeptRuns): Rotation | undefined {
  if (!run.pages?.sample || run.scope?.recheck !== undefined || run.interrupted) return undefined;
  const { runs, keep = Infinity } = history;
  const kept = [...runs.map(({ point }) => point.now), run.now].slice(-keep);
  const from = kept[0] ?? run.now;
  const [counts] = database.all<Counts>(
    `SELECT count(*) AS urls, total(checked >= ?1) AS checked, total(checked >= ?1 OR (asked >= ?1 AND listed IS NULL)) AS reached,
      total(coalesce(asked, listed, 0) < ?1) AS overdue, total(is_asked) AS askedNow,
      total(is_asked AND coalesce(asked_before, 0) < ?1) AS gained
    FROM (${selectKnown('run', run)[0]}) WHERE code IS NULL OR code NOT IN (${OUT_OF_REACH}, 'not-included')`,
    [toSeconds(from)],
  );
  if (!counts) return undefined;
  const { urls, checked, reached, overdue, askedNow, gained } = counts;
  const rotation = { from, urls, checked, ...(reached > checked && { unanswered: reached - checked }) };
  if (reached === urls) return { ...rotation, runsLeft: 0 };
  // The random draw of an early run still falls on unchecked pages, and that of later ones will not.
  const pace = Math.min(gained, askedNow * (1 - RANDOM_SHARE));
  if (pace === 0) return rotation;
  // Urgent pages may slow the pace now, but they give way once the oldest have waited too long.
  const deadline = MAX_WAIT + 1 - kept.length;
  const isInTime = overdue <= deadline * (findHurriedPace(urls, run.pages.sample.size) ?? 0);
  const limit = isInTime && overdue > 0 ? deadline : Infinity;
  const round = kept.length + Math.min(limit, Math.ceil(overdue / pace));
  if (round > keep) return { ...rotation, keepNeeded: round };
  const left = urls - reached;
  const runsLeft = Math.min(Math.ceil(left / pace), Math.max(limit, Math.ceil((left - overdue) / pace)));
  const interval = findUsualInterval(history, run.now);
  if (!interval) return { ...rotation, runsLeft };
  return { ...rotation, runsLeft, completeBy: new Date(Date.parse(run.now) + runsLeft * interval).toISOString() };
}

/** The median of the milliseconds between the runs that fetched pages, so that a missed night does not stretch it. */
function findUsualInterval({ runs }: KeptRuns, now: string): number | undefined {
  const clocks = [...runs.flatMap(({ point }) => (point.pagesChecked > 0 ? point.now : [])), now].map(Date.parse);
  const gaps = clocks.slice(1).map((clock, at) => clock - (clocks[at] ?? clock));
  return gaps.sort((a, b) => a - b)[(gaps.length - 1) >> 1];
}
