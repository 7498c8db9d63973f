import { ROW } from './block.js';
import { HashTable } from './hash-table.js';
import type { BlockReader } from './stored-listing.js';

/** The size of the filter. With this many, about one listing in eight shares its bucket by chance. */
const BUCKETS_PER_LISTING = 8;

export interface Repeats {
  /** By id: the id of the first listing of the same URL. */
  firsts: Int32Array;
  /** By the id of a first listing: the first one of another URL with the same loose hash, where that comes earlier. */
  lookalikes: Map<number, number>;
}

/**
 * Finds the listings that repeat a URL, exactly or nearly. Both kinds share their loose hash with another listing. Most
 * listings do not, so a first pass filters those out, and the hash tables stay small.
 */
export function findRepeats(readers: () => Iterable<BlockReader>, total: number): Repeats {
  const filter = new SharedHashFilter(total * BUCKETS_PER_LISTING);
  for (const { rows } of readers()) filter.addAll(rows);

  const repeats: Repeats = { firsts: new Int32Array(total), lookalikes: new Map() };
  const [exact, loose] = [new HashTable(2 * filter.shared), new HashTable(2 * filter.shared)];
  const join = (rows: Int32Array, start: number): void => {
    for (let row = 0, id = start; row < rows.length; row += ROW.size, id++) {
      repeats.firsts[id] = id;
      if (!filter.isShared(rows, row)) continue;
      const first = exact.add(rows[row + ROW.hash] ?? 0, rows[row + ROW.hash + 1] ?? 0, id);
      const like = loose.add(rows[row + ROW.looseHash] ?? 0, rows[row + ROW.looseHash + 1] ?? 0, id);
      if (first !== id) repeats.firsts[id] = first;
      else if (like !== id) repeats.lookalikes.set(id, like);
    }
  };
  for (const { rows, block } of readers()) join(rows, block.start);
  return repeats;
}

/** Sorts loose hashes into buckets of two bits: the first is set by one listing, the second by any further one. */
class SharedHashFilter {
  /** How many buckets have more than one listing. */
  shared = 0;
  readonly #words: Int32Array;

  constructor(buckets: number) {
    this.#words = new Int32Array(Math.ceil(buckets / 16) + 1);
  }

  addAll(rows: Int32Array): void {
    for (let row = 0; row < rows.length; row += ROW.size) {
      const [word, once] = [this.#wordOf(rows, row), this.#bitOf(rows, row)];
      const bits = this.#words[word] ?? 0;
      if (bits & once && !(bits & (once << 1))) this.shared++;
      this.#words[word] = bits | once | ((bits & once) << 1);
    }
  }

  isShared(rows: Int32Array, row: number): boolean {
    return ((this.#words[this.#wordOf(rows, row)] ?? 0) & (this.#bitOf(rows, row) << 1)) !== 0;
  }

  #wordOf(rows: Int32Array, row: number): number {
    return ((rows[row + ROW.looseHash] ?? 0) >>> 1) % this.#words.length;
  }

  #bitOf(rows: Int32Array, row: number): number {
    return 1 << (2 * ((rows[row + ROW.looseHash + 1] ?? 0) & 15));
  }
}
