import { sum } from '../model/counter.js';
import { findHurriedPace, MAX_WAIT, RANDOM_SHARE } from '../model/rotation.js';

// How a sample that moves on is shared out between what is urgent, what has waited longest, and chance.

/** What lets a URL go before its turn. */
export const URGENCY = { error: 0, new: 1, modified: 2, warning: 3, none: 4 } as const;

/** The `since` of a URL that no earlier run listed. It has waited least of all. */
export const NOT_LISTED_BEFORE = Number.MAX_SAFE_INTEGER;

/** The share of the sample that always goes to the URLs that have waited longest, however many are urgent. */
const RESERVED = 0.25;

/** The URLs of one urgency that have waited equally long. Only chance tells them apart. */
export interface Cohort {
  urgency: number;
  /** Unix time; 0 for those that have waited since the history began. */
  since: number;
  urls: number;
  /** `allot` sets these two. */
  taken: number;
  pool: number;
}

interface Pool {
  cohorts: Cohort[];
  urls: number;
  taken: number;
}

/** Puts each cohort into a pool, and gives how many URLs to take of each pool. The cohorts have more than `size` URLs. */
export function allot(cohorts: readonly Cohort[], size: number): number[] {
  const queue = cohorts.toSorted((a, b) => a.since - b.since || a.urgency - b.urgency);
  const random = Math.round(size * RANDOM_SHARE);
  takeUrgent(queue, size, random);
  takeOldest(queue, size - random - sum(queue, ({ taken }) => taken));
  const pools = formPools(queue, random);
  takeAtRandom(pools, random);
  for (const [at, pool] of pools.entries()) for (const cohort of pool.cohorts) cohort.pool = at;
  return pools.map(({ taken }) => taken);
}

function takeUrgent(queue: readonly Cohort[], size: number, random: number): void {
  const kinds = [URGENCY.error, URGENCY.new, URGENCY.modified, URGENCY.warning]
    .map((kind) => queue.filter(({ urgency }) => urgency === kind))
    .map((cohorts) => ({ cohorts, urls: countUrls(cohorts) }))
    .sort((a, b) => a.urls - b.urls);
  const reserved = Math.max(Math.round(size * RESERVED), countDue(queue, size));
  let room = size - random - reserved;
  // So many urgent URLs may come every night, as when each build moves all dates. They then get half at most.
  if (sum(kinds, ({ urls }) => urls) > room) room = Math.min(room, Math.floor(size / 2));
  // Each kind gets an equal share, and passes on what it does not need. So many new dates cannot crowd out a few errors.
  for (const [at, { cohorts, urls }] of kinds.entries()) {
    const share = Math.min(urls, Math.ceil(room / (kinds.length - at)));
    takeOldest(cohorts, share);
    room -= share;
  }
}

/** How many of the oldest this run must fetch, so that later runs can still reach each URL within `MAX_WAIT`. */
function countDue(queue: readonly Cohort[], size: number): number {
  let ahead = countUrls(queue);
  const pace = findHurriedPace(ahead, size);
  if (pace === undefined) return 0;
  let [due, waited, later] = [0, 0, NOT_LISTED_BEFORE];
  for (const { since, urls } of queue.toReversed()) {
    // Counts the earlier runs. Each has two values of `since`, one second apart: see `Queue`.
    if (later - since > 1 && since > 0) waited++;
    due = Math.max(due, ahead - Math.max(0, MAX_WAIT - waited) * pace);
    ahead -= urls;
    later = since;
  }
  return Math.min(due, pace);
}

/** Cohorts that have waited equally long share in proportion. */
function takeOldest(queue: readonly Cohort[], count: number): void {
  let room = count;
  for (let start = 0, end = 0; room > 0 && start < queue.length; start = end) {
    while (queue[end]?.since === queue[start]?.since) end++;
    const tied = queue.slice(start, end);
    let waiting = sum(tied, ({ urls, taken }) => urls - taken);
    for (const cohort of tied) {
      const left = cohort.urls - cohort.taken;
      const share = room >= waiting ? left : Math.round((room * left) / waiting);
      cohort.taken += share;
      room -= share;
      waiting -= left;
    }
  }
}

/**
 * Within a pool every URL has the same chance, whatever its past, so what is drawn stands for the pool and for nothing
 * else. Known faults that must wait are kept apart, since most of them are faults still.
 */
function formPools(queue: readonly Cohort[], random: number): Pool[] {
  const whole = queue.filter(({ urls, taken }) => taken === urls);
  const inPart = queue.filter(({ urls, taken }) => taken > 0 && taken < urls).map((cohort) => [cohort]);
  const waiting = queue.filter(({ taken }) => taken === 0);
  const isFaulty = ({ urgency }: Cohort): boolean =>
    random > 1 && (urgency === URGENCY.error || urgency === URGENCY.warning);
  return [whole, ...inPart, waiting.filter(isFaulty), waiting.filter((cohort) => !isFaulty(cohort))]
    .filter((cohorts) => cohorts.length > 0)
    .map((cohorts) => ({ cohorts, urls: countUrls(cohorts), taken: sum(cohorts, ({ taken }) => taken) }));
}

/** Each further page goes to the pool in which a page stands for the most URLs. */
function takeAtRandom(pools: readonly Pool[], count: number): void {
  for (let left = count; left > 0; left--)
    pools.reduce((a, b) => (b.urls * a.taken > a.urls * b.taken ? b : a)).taken++;
}

function countUrls(cohorts: readonly Cohort[]): number {
  return sum(cohorts, ({ urls }) => urls);
}
