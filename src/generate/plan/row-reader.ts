import type { Spool } from '../../store/spool.js';
import { PIECE, PIECES } from '../prepare/pieces.js';
import type { RowStore } from './row-store.js';

const WINDOW_BYTES = 64 * 1024;
/** Reads that follow each other this closely are taken to be sequential, so a whole window is read ahead. */
const NEAR_BYTES = 4096;

/** Reads rows back in any order. Reading them in input order takes few system calls. */
export class RowReader {
  readonly #rows: SpoolWindow;
  readonly #alternates: SpoolWindow;

  constructor(private readonly store: RowStore) {
    this.#rows = new SpoolWindow(store.spool);
    this.#alternates = new SpoolWindow(store.spool);
  }

  /** In the order of `PIECE`, with the alternates that the row ended up with. */
  readPieces(row: number): string[] {
    const store = this.store;
    const start = store.xmlStart.get(row);
    const length = store.xmlStart.get(row + 1) - start;
    const text = this.#rows.read(start, length);
    const pieces: string[] = [];
    for (let piece = 0, at = 0; piece < PIECES; piece++) {
      const bytes = store.pieceLength(row, piece);
      // Lengths are in bytes, so only ASCII can be cut as a string.
      pieces.push(text.length === length ? text.slice(at, at + bytes) : this.#rows.read(start + at, bytes));
      at += bytes;
    }
    const replaced = store.newAlternatesStart.get(row);
    if (replaced > 0) pieces[PIECE.alternates] = this.#alternates.read(replaced, store.alternatesLength(row));
    return pieces;
  }
}

class SpoolWindow {
  #buffer = Buffer.allocUnsafeSlow(WINDOW_BYTES);
  #start = 0;
  #end = 0;
  #lastStart = 0;

  constructor(private readonly spool: Spool) {}

  read(start: number, length: number): string {
    if (length === 0) return '';
    if (start < this.#start || start + length > this.#end) {
      const isWalking = start > this.#lastStart && start <= this.#lastStart + NEAR_BYTES;
      const size = Math.max(length, isWalking ? Math.min(WINDOW_BYTES, this.spool.size - start) : 0);
      if (size > this.#buffer.length) this.#buffer = Buffer.allocUnsafeSlow(size);
      this.spool.readInto(this.#buffer.subarray(0, size), start);
      [this.#start, this.#end] = [start, start + size];
    }
    this.#lastStart = start;
    return this.#buffer.toString('utf8', start - this.#start, start - this.#start + length);
  }
}
