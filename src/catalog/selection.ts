import type { SkipReason } from '../model/generate-result.js';
import { Column } from '../store/column.js';
import { hashOf } from '../store/hash.js';
import { HashTable } from '../store/hash-table.js';
import { type RowRole, type RowTraits, TraitsList } from './traits.js';

const RANKS: Record<RowRole, number> = { own: 2, copy: 2, canonical: 1, fallback: 1, passedOver: 0 };

/** A catalogue's rows, numbered in input order. Of the rows that name one URL, one wins and decides for it. */
export class Selection {
  size = 0;
  readonly traits = new TraitsList();
  /** These two are epoch milliseconds, or 0. */
  readonly publishedAt = new Column(Float64Array);
  readonly lastmod = new Column(Float64Array);
  readonly #traitsIndex = new Column(Int32Array);
  readonly #hasLost = new Column(Uint8Array);
  /** By the hash of a URL. */
  readonly #firstRows = new HashTable();
  /** At the first row of a URL: the row that now wins for it, plus 1. It is 0 while the first row wins. */
  readonly #laterWinner = new Column(Int32Array);
  /** The URL hashes of `canonical` rows, which wait for `finish`. */
  readonly #waitingHigh = new Column(Int32Array);
  readonly #waitingLow = new Column(Int32Array);

  /** Returns the index that `addRow` takes. */
  addTraits(traits: RowTraits): number {
    // A copy, because a brand that is a slice of the input would keep its whole chunk in memory.
    return this.traits.add(traits, structuredClone);
  }

  /** `high` and `low` are the URL's hash. Returns the earlier row of that URL, where the two disagree on its status. */
  addRow(traitsIndex: number, high: number, low: number, lastmod: number, publishedAt: number): number | undefined {
    const row = this.size++;
    this.#traitsIndex.set(row, traitsIndex);
    this.lastmod.set(row, lastmod);
    this.publishedAt.set(row, publishedAt);
    if (this.traitsAt(row).role !== 'canonical') return this.#compete(row, high, low);
    this.#waitingHigh.set(row, high);
    this.#waitingLow.set(row, low);
    return undefined;
  }

  /**
   * Call it once, after the last row. A record's canonical counts only if that record has won for its own URL, which is
   * the `copy` row just before.
   */
  finish(): void {
    for (let row = 0; row < this.size; row++) {
      if (this.traitsAt(row).role !== 'canonical') continue;
      if (this.hasWon(row - 1)) this.#compete(row, this.#waitingHigh.get(row), this.#waitingLow.get(row));
      else this.#hasLost.set(row, 1);
    }
  }

  traitsAt(row: number): RowTraits {
    const traits = this.traits.all[this.#traitsIndex.get(row)];
    if (!traits) throw new RangeError(`There is no row ${row}.`);
    return traits;
  }

  /** Leaves out a row that its record alone would have listed. */
  exclude(row: number): void {
    this.#traitsIndex.set(row, this.addTraits({ ...this.traitsAt(row), skip: 'excluded', groups: [] }));
  }

  hasWon(row: number): boolean {
    return this.#hasLost.get(row) === 0;
  }

  /** Undefined for a row that goes to its groups. */
  reasonToSkip(row: number): SkipReason | undefined {
    const { role, skip } = this.traitsAt(row);
    if (role === 'canonical' && !this.hasWon(row - 1)) return 'duplicate';
    if (this.hasWon(row) || (role === 'fallback' && skip)) return skip;
    return role === 'canonical' ? 'canonical' : 'duplicate';
  }

  /** The row that decides for the URL, or -1. */
  findRow(href: string): number {
    return this.findRowByHash(...hashOf(href));
  }

  findRowByHash(high: number, low: number): number {
    const first = this.#firstRows.get(high, low);
    return first < 0 ? first : this.#winnerAfter(first);
  }

  #winnerAfter(first: number): number {
    const winner = this.#laterWinner.get(first);
    return winner === 0 ? first : winner - 1;
  }

  /** A URL's own record beats any other. Between equals the first wins, or the newer `lastmod` if statuses differ. */
  #compete(row: number, high: number, low: number): number | undefined {
    const first = this.#firstRows.add(high, low, row);
    if (first === row) return undefined;
    const rival = this.#winnerAfter(first);
    const [ours, theirs] = [this.traitsAt(row), this.traitsAt(rival)];
    const disagree = rankOf(ours) === rankOf(theirs) && ours.status !== theirs.status;
    const wins = disagree ? this.lastmod.get(row) > this.lastmod.get(rival) : rankOf(ours) > rankOf(theirs);
    this.#hasLost.set(wins ? rival : row, 1);
    if (wins) this.#laterWinner.set(first, row + 1);
    return disagree && rankOf(ours) === RANKS.own ? rival : undefined;
  }
}

function rankOf({ role, skip }: RowTraits): number {
  // These outrank a `canonical` row, which would otherwise bring back a URL that the user dropped or that is no page.
  if (role === 'passedOver' && skip !== 'canonical' && skip !== 'excludedType') return RANKS.canonical + 0.5;
  return RANKS[role];
}
