import { Selection } from '../../catalog/selection.js';
import type { RecordAlternate } from '../../model/record.js';
import { Column } from '../../store/column.js';
import { HashTable } from '../../store/hash-table.js';
import type { Spool } from '../../store/spool.js';
import type { GenerateFindings } from '../findings.js';
import { PIECE, PIECES } from '../prepare/pieces.js';
import { type PackedRows, SLOT, SLOTS } from '../prepare/row-packer.js';
import { alternateLine, alternatesIn, locIn, valueIn, valueLine } from '../xml.js';

/** The selection, with each row's XML in a spool. The first three columns hold those fields of `RenderedEntry`. */
export class RowStore extends Selection {
  readonly writtenLastmod = new Column(Float64Array);
  readonly expires = new Column(Float64Array);
  readonly namespaces = new Column(Uint8Array);
  /** Half of the hash of the row's URL. It is set only for rows that have links. */
  readonly urlHashHigh = new Column(Int32Array);
  /** The `stableHash` of the row's URL, which decides where files are cut. */
  readonly cutHash = new Column(Int32Array);
  /** The first row with the same key, plus 1. It is 0 for a row without a key. */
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
  readonly #files: PackedRows['files'] = [];

  constructor(readonly spool: Spool) {
    super();
  }

  addBatch(batch: PackedRows, findings: GenerateFindings): void {
    const { files, rowCount, numbers, traits } = batch;
    for (const { firstRow, name } of files)
      if (this.#files.at(-1)?.name !== name) this.#files.push({ firstRow: this.size + firstRow, name });
    this.#fillColumns(batch);
    const traitsIndexes = traits.map((each) => this.addTraits(each));
    for (let i = 0; i < rowCount; i++) {
      const row = this.size;
      const rival = this.#addPackedRow(numbers, i * SLOTS, traitsIndexes);
      if (rival === undefined) continue;
      const example = { ...this.#describeConflict(row, rival), ...this.placeOf(row) };
      findings.report('record/status-conflict', example);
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
    return locIn(this.readPiece(row, PIECE.loc));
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

  /** Stores what needs no other row, a column at a time. */
  #fillColumns({ numbers, links, xml }: PackedRows): void {
    const row = this.size;
    const firstLink = this.firstLink.get(row);
    this.linkHashHigh.fill(firstLink, links, 0, 2);
    this.linkHashLow.fill(firstLink, links, 1, 2);
    this.firstLink.fill(row + 1, numbers, SLOT.linksEnd, SLOTS, firstLink);
    this.xmlStart.fill(row + 1, numbers, SLOT.xmlEnd, SLOTS, this.spool.append(xml));
    this.#pieceLengths.forEach((lengths, piece) => lengths.fill(row, numbers, SLOT.pieceLengths + piece, SLOTS));
    this.#lines.fill(row, numbers, SLOT.line, SLOTS);
    for (const name of ['cutHash', 'writtenLastmod', 'expires', 'namespaces'] as const)
      this[name].fill(row, numbers, SLOT[name], SLOTS);
  }

  /** Adds the row whose numbers start at `at`. Returns the earlier row of its URL, if the two disagree on its status. */
  #addPackedRow(numbers: Float64Array, at: number, traitsIndexes: readonly number[]): number | undefined {
    const row = this.size;
    const read = (slot: number): number => numbers[at + slot] ?? 0;
    const high = read(SLOT.urlHashHigh) | 0;
    if (this.firstLink.get(row + 1) > this.firstLink.get(row)) this.urlHashHigh.set(row, high);
    if (read(SLOT.keyHashHigh) !== 0 || read(SLOT.keyHashLow) !== 0)
      this.cluster.set(row, this.#firstRowsByKey.add(read(SLOT.keyHashHigh) | 0, read(SLOT.keyHashLow) | 0, row) + 1);
    const traitsIndex = traitsIndexes[read(SLOT.traits)] ?? 0;
    return this.addRow(traitsIndex, high, read(SLOT.urlHashLow) | 0, read(SLOT.lastmod), read(SLOT.publishedAt));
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
