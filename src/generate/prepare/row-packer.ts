import type { Candidate } from '../../catalog/selector.js';
import { type RowTraits, TraitsList } from '../../catalog/traits.js';
import { hashOf, stableHash } from '../../store/hash.js';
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
  cutHash: 11,
  /** How many links, and how many bytes of XML, the batch has up to the end of this row. */
  linksEnd: 12,
  xmlEnd: 13,
  /** The byte length of each piece, from here on. */
  pieceLengths: 14,
} as const;
export const SLOTS = SLOT.pieceLengths + PIECES;

/** A row's XML, and what later stages need to know of it. A row that is not to be listed has only its `loc` piece. */
export interface RenderedEntry {
  pieces: string[];
  /** The bits of the namespaces that its extras and media use. */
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

/** Rows as a few flat arrays, which are quick to copy from a worker. */
export interface PackedRows {
  rowCount: number;
  numbers: Float64Array;
  /** Two halves of a hash for each link, row after row. */
  links: Int32Array;
  xml: Uint8Array;
  traits: RowTraits[];
  /** Each file that the rows came from, with the first of its rows. */
  files: { firstRow: number; name: string }[];
}

/**
 * Packs each row as it comes, so that a record's objects die young and are cheap to collect. Its buffers are reused
 * from batch to batch, since new ones would cause full garbage collections.
 */
export class RowPacker {
  #numbers = new Float64Array(1024 * SLOTS);
  #xml = Buffer.allocUnsafeSlow(512 * 1024);
  #links: number[] = [];
  #traits = new TraitsList();
  #files: PackedRows['files'] = [];
  #bytes = 0;
  #rowCount = 0;

  startBatch(): void {
    this.#numbers.fill(0, 0, this.#rowCount * SLOTS);
    [this.#links, this.#traits, this.#files, this.#bytes, this.#rowCount] = [[], new TraitsList(), [], 0, 0];
  }

  add({ page, traits, match }: Candidate, entry: RenderedEntry, file: string, line = 0): void {
    if (this.#files.at(-1)?.name !== file) this.#files.push({ firstRow: this.#rowCount, name: file });
    const at = this.#rowCount++ * SLOTS;
    if (at === this.#numbers.length) this.#enlargeNumbers();
    this.#writePieces(entry.pieces, at + SLOT.pieceLengths);
    const numbers = this.#numbers;
    [numbers[at + SLOT.urlHashHigh], numbers[at + SLOT.urlHashLow]] = hashOf(page.address.href);
    if (entry.key !== undefined) [numbers[at + SLOT.keyHashHigh], numbers[at + SLOT.keyHashLow]] = hashOf(entry.key);
    for (const href of entry.links ?? []) this.#links.push(...hashOf(href));
    numbers[at + SLOT.cutHash] = stableHash(page.address.href);
    numbers[at + SLOT.xmlEnd] = this.#bytes;
    numbers[at + SLOT.traits] = this.#traits.add(traits);
    numbers[at + SLOT.line] = line;
    numbers[at + SLOT.lastmod] = page.lastmod?.start ?? 0;
    numbers[at + SLOT.writtenLastmod] = entry.writtenLastmod ?? 0;
    numbers[at + SLOT.publishedAt] = match?.rankedAt ?? 0;
    numbers[at + SLOT.expires] = entry.expires ?? 0;
    numbers[at + SLOT.namespaces] = entry.namespaces ?? 0;
    numbers[at + SLOT.linksEnd] = this.#links.length / 2;
  }

  /** The arrays are copies, since the next batch is packed over this one. */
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

  #writePieces(pieces: readonly string[], lengthsAt: number): void {
    let text = '';
    for (const piece of pieces) text += piece;
    text += ENTRY_END;
    const needed = this.#bytes + text.length * 3;
    if (needed > this.#xml.length) this.#xml = Buffer.concat([this.#xml], needed * 2);
    const written = this.#xml.write(text, this.#bytes);
    this.#bytes += written;
    for (let i = 0; i < PIECES; i++) {
      const piece = pieces[i] ?? '';
      this.#numbers[lengthsAt + i] = written === text.length ? piece.length : Buffer.byteLength(piece);
    }
  }

  #enlargeNumbers(): void {
    const larger = new Float64Array(2 * this.#numbers.length);
    larger.set(this.#numbers);
    this.#numbers = larger;
  }
}
