import type { Candidate } from '../../catalog/selector.js';
import { type RowTraits, TraitsList } from '../../catalog/traits.js';
import { hashInto, stableHash } from '../../store/hash.js';
import { ENTRY_END } from '../xml.js';
import { PIECES } from './pieces.js';

/** Where each of a row's numbers stands in `PackedRows.numbers`. Times are epoch milliseconds, or 0. */
export const SLOT = {
  urlHashHigh: 0,
  urlHashLow: 1,
  keyHashHigh: 2,
  keyHashLow: 3,
  traits: 4,
  line: 5,
  lastmod: 6,
  writtenLastmod: 7,
  publishedAt: 8,
  expires: 9,
  namespaces: 10,
  linkCount: 11,
  cutHash: 12,
  /** The byte length of each piece, from here on. */
  pieceLengths: 13,
} as const;
export const SLOTS = SLOT.pieceLengths + PIECES;

/** A row's XML, and what later stages need to know of it. A row that is not to be listed has only its `loc` piece. */
export interface RenderedEntry {
  pieces: string[];
  /** The bits of the namespaces that its extras use. */
  namespaces?: number;
  /** Rows with the same key become alternates of each other. */
  key?: string;
  /** The last instant of the `lastmod` that is written, which may have lost its time. */
  writtenLastmod?: number;
  /** When it grows too old for a group or for its news block. */
  expires?: number;
  /** The URLs of those of its alternates that are on the run's sites. */
  links?: string[];
}

/** Rows as a few flat arrays, which a worker can hand over without a copy. */
export interface PackedRows {
  rowCount: number;
  numbers: Float64Array<ArrayBuffer>;
  /** Two halves of a hash for each link, row after row. */
  links: Int32Array<ArrayBuffer>;
  xml: Uint8Array<ArrayBuffer>;
  traits: RowTraits[];
  /** Each file that the rows came from, with the first of its rows. */
  files: { firstRow: number; name: string }[];
}

/** Packs each row at once, so that a record's objects are garbage while they are still cheap to collect. */
export class RowPacker {
  readonly #numbers: Float64Array<ArrayBuffer>;
  readonly #links: number[] = [];
  readonly #traits = new TraitsList();
  readonly #files: PackedRows['files'] = [];
  readonly #hash = new Int32Array(2);
  #xml = Buffer.allocUnsafeSlow(512 * 1024);
  #bytes = 0;
  #rowCount = 0;

  constructor(maxRows: number) {
    this.#numbers = new Float64Array(maxRows * SLOTS);
  }

  add({ page, traits, match }: Candidate, entry: RenderedEntry, file: string, line = 0): void {
    if (this.#files.at(-1)?.name !== file) this.#files.push({ firstRow: this.#rowCount, name: file });
    const numbers = this.#numbers;
    const at = this.#rowCount++ * SLOTS;
    this.#hashTo(page.address.href, numbers, at + SLOT.urlHashHigh);
    numbers[at + SLOT.cutHash] = stableHash(page.address.href);
    if (entry.key !== undefined) this.#hashTo(entry.key, numbers, at + SLOT.keyHashHigh);
    numbers[at + SLOT.traits] = this.#traits.add(traits);
    numbers[at + SLOT.line] = line;
    numbers[at + SLOT.lastmod] = page.lastmod?.start ?? 0;
    numbers[at + SLOT.writtenLastmod] = entry.writtenLastmod ?? 0;
    numbers[at + SLOT.publishedAt] = match?.rankedAt ?? 0;
    numbers[at + SLOT.expires] = entry.expires ?? 0;
    numbers[at + SLOT.namespaces] = entry.namespaces ?? 0;
    numbers[at + SLOT.linkCount] = entry.links?.length ?? 0;
    for (const href of entry.links ?? []) this.#hashTo(href, this.#links, this.#links.length);

    let text = '';
    for (const piece of entry.pieces) text += piece;
    const isAscii = this.#write(text + ENTRY_END) === text.length + ENTRY_END.length;
    entry.pieces.forEach(
      (piece, i) => (numbers[at + SLOT.pieceLengths + i] = isAscii ? piece.length : Buffer.byteLength(piece)),
    );
  }

  /** Cut to size, since a batch may wait for earlier ones, and what waits is freed only by a full collection. */
  finish(): PackedRows {
    return {
      rowCount: this.#rowCount,
      numbers: this.#numbers.slice(0, this.#rowCount * SLOTS),
      links: Int32Array.from(this.#links),
      xml: new Uint8Array(this.#xml.subarray(0, this.#bytes)),
      traits: this.#traits.all,
      files: this.#files,
    };
  }

  #hashTo(text: string, into: Float64Array | number[], at: number): void {
    hashInto(text, this.#hash, 0);
    into[at] = this.#hash[0] ?? 0;
    into[at + 1] = this.#hash[1] ?? 0;
  }

  #write(text: string): number {
    const needed = this.#bytes + text.length * 3;
    if (needed > this.#xml.length) {
      const larger = Buffer.allocUnsafeSlow(needed * 2);
      this.#xml.copy(larger, 0, 0, this.#bytes);
      this.#xml = larger;
    }
    const written = this.#xml.write(text, this.#bytes);
    this.#bytes += written;
    return written;
  }
}
