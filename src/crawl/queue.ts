import { basename } from 'node:path';
import type { Levels } from '../findings/levels.js';
import { Counter } from '../model/counter.js';
import type { KeptRuns } from '../model/history.js';
import type { Listing } from '../model/listing.js';
import type { EarlierVisit } from '../model/rotation.js';
import type { EarlierFault } from '../results/history/visits.js';
import type { UrlStore } from '../store/url-store.js';
import { allot, type Cohort, NOT_LISTED_BEFORE, URGENCY } from './allot.js';

export interface EarlierVisits {
  /** It differs from one run of a history to the next, and is the same in every shard. */
  name: string;
  read: (see: (visit: EarlierVisit) => void) => void;
}

/** Undefined without an earlier run. Nothing is read until a sample needs it. */
export async function findEarlierVisits(
  { history, render }: { history?: KeptRuns; render?: unknown },
  levels: Levels,
): Promise<EarlierVisits | undefined> {
  const latest = history?.runs.at(-1);
  if (!history || !latest) return undefined;
  const { readVisits } = await import('../results/history/visits.js');
  const isLookedFor = ({ check, href, rendered }: EarlierFault): boolean =>
    levels.severityOf(check, href) !== undefined && (!rendered || render !== undefined);
  return { name: basename(latest.path), read: (see) => readVisits(history.runs, isLookedFor, see) };
}

/** How long each listed URL has waited for its turn, and what lets it go first. */
export class Queue {
  readonly #urgencies: Uint8Array;
  readonly #since: Float64Array;

  constructor(store: UrlStore, earlier: EarlierVisits) {
    const urgencies = (this.#urgencies = new Uint8Array(store.count).fill(URGENCY.new));
    const since = (this.#since = new Float64Array(store.count).fill(NOT_LISTED_BEFORE));
    const dates = new Float64Array(store.count).fill(-Infinity);
    for (const { first, lastmod } of store.listings())
      if (lastmod !== undefined) dates[first] = Math.max(dates[first] ?? -Infinity, Math.floor(lastmod / 1000));

    earlier.read(({ href, asked, listed, lastmod = -Infinity, fault }) => {
      const id = store.find(href);
      if (id < 0) return;
      // A new URL that a run did not fetch counts as a second older, so it goes before those that the run fetched.
      since[id] = asked ?? (listed === undefined ? 0 : listed - 1);
      if (fault === 'error') urgencies[id] = URGENCY.error;
      else if (listed !== undefined) urgencies[id] = URGENCY.new;
      else if (lastmod !== dates[id]) urgencies[id] = URGENCY.modified;
      else urgencies[id] = URGENCY[fault ?? 'none'];
    });
  }

  /** Sorts the URLs that may be fetched into the pools of a sample of `size`. `poolOf` is by the id of a listing. */
  divide(
    listings: () => Iterable<Listing>,
    size: number,
  ): { pools: { sizes: Counter; size: number }[]; poolOf: Uint8Array } {
    const cohorts = new Map<number, Cohort[]>();
    const cohortOf = (id: number): Cohort => {
      const [since, urgency] = [this.#since[id] ?? 0, this.#urgencies[id] ?? 0];
      let ofTime = cohorts.get(since);
      if (!ofTime) cohorts.set(since, (ofTime = []));
      return (ofTime[urgency] ??= { since, urgency, urls: 0, taken: 0, pool: 0 });
    };
    for (const { id } of listings()) cohortOf(id).urls++;

    const pools = allot([...cohorts.values()].flat(), size).map((taken) => ({ sizes: new Counter(), size: taken }));
    const poolOf = new Uint8Array(this.#since.length);
    for (const { id, template } of listings()) pools[(poolOf[id] = cohortOf(id).pool)]?.sizes.add(template);
    return { pools, poolOf };
  }
}
