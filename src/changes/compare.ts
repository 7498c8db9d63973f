import { type Change, formatLastmod, isSameDate, type Lastmod } from '../model/changes.js';
import type { Listing } from '../model/listing.js';
import type { UrlStore } from '../store/url-store.js';

/** One distinct URL of either set. */
export interface ComparedUrl {
  state: Change['change'] | 'same';
  /** Its listing in the present set, or in the previous one if the URL was removed. */
  listing: Listing;
  before?: Lastmod;
  after?: Lastmod;
  /** Which of the previous sets has it, and its id there. */
  previous?: { set: number; id: number };
}

/**
 * Streams the removed URLs, then the present ones, each in reading order. Only numbers are held in memory. Of several
 * previous sets that list a URL, the first counts.
 */
export function* compareUrls(stores: readonly UrlStore[], present: UrlStore): Generator<ComparedUrl> {
  const [datesBefore, datesAfter] = [stores.map((store) => new NewestLastmods(store)), new NewestLastmods(present)];
  const previousIds = new Int32Array(present.count).fill(-1);
  const previousSets = new Uint16Array(present.count);
  for (const [set, dates] of datesBefore.entries()) {
    for (const listing of ownListings(stores, set)) {
      const id = present.find(listing.href);
      if (id < 0) yield { state: 'removed', listing, before: dates.of(listing.id), previous: { set, id: listing.id } };
      else [previousIds[id], previousSets[id]] = [listing.id, set];
    }
  }
  for (const listing of present.listings()) {
    if (listing.first !== listing.id) continue;
    const [set, id] = [previousSets[listing.id] ?? 0, previousIds[listing.id] ?? -1];
    const [before, after] = [datesBefore[set]?.of(id), datesAfter.of(listing.id)];
    const same = before && after ? isSameDate(before, after) : before === after;
    if (id < 0) yield { state: 'added', listing, after };
    else yield { state: same ? 'same' : 'modified', listing, before, after, previous: { set, id } };
  }
}

/** Only the removed URLs of `compareUrls`, each with the store that has it. */
export function* removedListings(previous: readonly UrlStore[], present: UrlStore): Generator<[Listing, UrlStore]> {
  for (const [set, store] of previous.entries()) {
    for (const listing of ownListings(previous, set)) if (present.find(listing.href) < 0) yield [listing, store];
  }
}

/** The distinct URLs of one set that no earlier set has. */
function* ownListings(stores: readonly UrlStore[], set: number): Generator<Listing> {
  const earlier = stores.slice(0, set);
  for (const listing of stores[set]?.listings() ?? []) {
    if (listing.first === listing.id && !earlier.some((store) => store.find(listing.href) >= 0)) yield listing;
  }
}

export function toChange({ state, listing, before, after }: ComparedUrl): Change | undefined {
  if (state === 'same') return undefined;
  return {
    change: state,
    url: listing.href,
    before: before && formatLastmod(before),
    after: after && formatLastmod(after),
  };
}

/** By origin: how many URLs have a date in both sets, and how many of those dates moved forward. */
export class DateMoves extends Map<string, { compared: number; later: number }> {
  add({ state, listing: { origin }, before, after }: ComparedUrl): void {
    if (!before || !after) return;
    let site = this.get(origin);
    if (!site) this.set(origin, (site = { compared: 0, later: 0 }));
    site.compared++;
    if (state === 'modified' && after.time > before.time) site.later++;
  }
}

/** The newest date of each URL, so that the order of the files that list it does not matter. */
class NewestLastmods {
  readonly #times: Float64Array;
  readonly #dateOnly: Uint8Array;

  constructor(store: UrlStore) {
    this.#times = new Float64Array(store.count).fill(-Infinity);
    this.#dateOnly = new Uint8Array(store.count);
    for (const { first, lastmod, dateOnly } of store.listings()) {
      if (lastmod === undefined || lastmod <= (this.#times[first] ?? 0)) continue;
      this.#times[first] = lastmod;
      this.#dateOnly[first] = Number(dateOnly);
    }
  }

  of(id: number): Lastmod | undefined {
    const time = this.#times[id] ?? -Infinity;
    return time === -Infinity ? undefined : { time, dateOnly: this.#dateOnly[id] === 1 };
  }
}
