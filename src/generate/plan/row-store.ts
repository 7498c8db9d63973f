import { Selection } from '../../catalog/selection.js';
import type { RecordAlternate } from '../../model/record.js';
import { Column } from '../../store/column.js';
import { HashTable } from '../../store/hash-table.js';
import type { Spool } from '../../store/spool.js';
import type { GenerateFindings } from '../findings.js';
import { PIECE, PIECES } from '../prepare/pieces.js';
import type { PreparedBatch } from '../prepare/preparer.js';
import { SLOT, SLOTS } from '../prepare/row-packer.js';
import {
  alternateLine,
  alternatesIn,
  ENTRY_END,
  ENTRY_START,
  LOC_END,
  unescapeUrl,
  valueIn,
  valueLine,
} from '../xml.js';

/** The selection, with each row's XML in a spool. The first three columns hold those fields of `RenderedEntry`. */
export class RowStore extends Selection {
  readonly writtenLastmod = new Column(Float64Array);
  readonly expires = new Column(Float64Array);
  readonly namespaces = new Column(Uint8Array);
  /** Only for rows that have links. */
  readonly urlHashHigh = new Column(Int32Array);
  /** Decides where files are cut. */
  readonly cutHash = new Column(Int32Array);
  /** 1 more than the first row with the same key, or 0 for a row without a key. */
  readonly cluster = new Column(Int32Array);
  /** The hashes of all rows' links. A row's are those from its own `firstLink` up to the next row's. */
  readonly linkHashHigh = new Column(Int32Array);
  readonly linkHashLow = new Column(Int32Array);
  readonly firstLink = new Column(Int32Array);
  /** A row's XML is in the spool from its own `xmlStart` up to the next row's. */
  readonly xmlStart = new Column(Float64Array);
  /** Where the alternates that replace a row's own are in the spool, or 0. They come after all rows, so never at 0. */
  readonly newAlternatesStart = new Column(Float64Array);
  /** By row: the `lastmod` line that replaces its own. */
  readonly newLastmods = new Map<number, string>();
  readonly #newAlternatesLength = new Column(Int32Array);
  readonly #pieceLengths = Array.from({ length: PIECES }, (_, piece) => {
    const isShort = piece >= PIECE.lastmod && piece <= PIECE.priority;
    return new Column(isShort ? Uint8Array : Int32Array);
  });
  readonly #firstRowsByKey = new HashTable();
  readonly #lines = new Column(Int32Array);
  readonly #files: PreparedBatch['files'] = [];

  constructor(readonly spool: Spool) {
    super();
  }

  addBatch({ files, rowCount, numbers, links, xml, traits }: PreparedBatch, findings: GenerateFindings): void {
    for (const { firstRow, name } of files)
      if (this.#files.at(-1)?.name !== name) this.#files.push({ firstRow: this.size + firstRow, name });
    const traitsIndexes = traits.map((each) => this.addTraits(each));
    let xmlEnd = this.spool.append(xml);
    for (let i = 0, link = this.firstLink.get(this.size); i < links.length; i += 2, link++) {
      this.linkHashHigh.set(link, links[i] ?? 0);
      this.linkHashLow.set(link, links[i + 1] ?? 0);
    }
    let at = 0;
    const read = (slot: number): number => numbers[at + slot] ?? 0;
    for (; at < rowCount * SLOTS; at += SLOTS) {
      const row = this.size;
      xmlEnd += ENTRY_END.length;
      for (let piece = 0; piece < PIECES; piece++) {
        this.#pieceLengths[piece]?.set(row, read(SLOT.pieceLengths + piece));
        xmlEnd += read(SLOT.pieceLengths + piece);
      }
      this.xmlStart.set(row + 1, xmlEnd);
      this.firstLink.set(row + 1, this.firstLink.get(row) + read(SLOT.linkCount));
      if (read(SLOT.linkCount) > 0) this.urlHashHigh.set(row, read(SLOT.urlHashHigh));
      this.#lines.set(row, read(SLOT.line));
      this.cutHash.set(row, read(SLOT.cutHash));
      this.writtenLastmod.set(row, read(SLOT.writtenLastmod));
      this.expires.set(row, read(SLOT.expires));
      this.namespaces.set(row, read(SLOT.namespaces));
      if (read(SLOT.keyHashHigh) !== 0 || read(SLOT.keyHashLow) !== 0) {
        this.cluster.set(row, this.#firstRowsByKey.add(read(SLOT.keyHashHigh), read(SLOT.keyHashLow), row) + 1);
      }
      const traitsIndex = traitsIndexes[read(SLOT.traits)] ?? 0;
      const [high, low] = [read(SLOT.urlHashHigh) | 0, read(SLOT.urlHashLow) | 0];
      const rival = this.addRow(traitsIndex, high, low, read(SLOT.lastmod), read(SLOT.publishedAt));
      if (rival === undefined) continue;
      const example = { ...this.#describeConflict(row, rival), ...this.placeOf(row) };
      findings.report('record/status-conflict', 'warning', example);
    }
  }

  /** Where the row's record is in the input. */
  placeOf(row: number): { file?: string; line?: number } {
    // With built pages as the input, there are as many files as rows.
    let [low, high] = [0, this.#files.length - 1];
    while (low < high) {
      const middle = (low + high + 1) >> 1;
      if ((this.#files[middle]?.firstRow ?? 0) <= row) low = middle;
      else high = middle - 1;
    }
    return { file: this.#files[low]?.name, line: this.#lines.get(row) || undefined };
  }

  pieceLength(row: number, piece: number): number {
    return this.#pieceLengths[piece]?.get(row) ?? 0;
  }

  readPiece(row: number, piece: number): string {
    let start = this.xmlStart.get(row);
    for (let before = 0; before < piece; before++) start += this.pieceLength(row, before);
    return this.#readText(start, this.pieceLength(row, piece));
  }

  readHref(row: number): string {
    return unescapeUrl(this.readPiece(row, PIECE.loc).slice(ENTRY_START.length, -LOC_END.length));
  }

  alternatesLength(row: number): number {
    const isReplaced = this.newAlternatesStart.get(row) > 0;
    return isReplaced ? this.#newAlternatesLength.get(row) : this.pieceLength(row, PIECE.alternates);
  }

  readAlternates(row: number): RecordAlternate[] {
    const [start, length] = [this.newAlternatesStart.get(row), this.alternatesLength(row)];
    if (length === 0) return [];
    return alternatesIn(start > 0 ? this.#readText(start, length) : this.readPiece(row, PIECE.alternates));
  }

  replaceAlternates(rows: readonly number[], alternates: readonly RecordAlternate[]): void {
    const text = alternates.map(alternateLine).join('');
    const start = this.spool.append(text);
    for (const row of rows) {
      this.newAlternatesStart.set(row, start);
      this.#newAlternatesLength.set(row, text.length);
    }
  }

  /** As it is written, or empty. */
  readLastmod(row: number): string {
    return valueIn(this.newLastmods.get(row) ?? this.readPiece(row, PIECE.lastmod));
  }

  replaceLastmod(row: number, text: string, time: number): void {
    this.newLastmods.set(row, valueLine('lastmod', text));
    this.writtenLastmod.set(row, time);
  }

  #readText(start: number, length: number): string {
    return this.spool.readInto(Buffer.allocUnsafe(length), start).toString();
  }

  #describeConflict(row: number, rival: number): { message: string; url: string } {
    const [url, status, earlier] = [this.readHref(row), this.traitsAt(row).status, this.traitsAt(rival).status];
    const outcome = this.hasWon(row)
      ? `This one has the newer lastmod, so it is ${status}`
      : `This one has no newer lastmod, so it stays ${earlier}`;
    return { message: `${url} is ${status} here and ${earlier} in an earlier record. ${outcome}`, url };
  }
}
