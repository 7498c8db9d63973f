import { carries, type LayoutGroup, valueForType } from '../../model/layout.js';
import { memoize } from '../../model/memoize.js';
import { formatDecimal } from '../../records/values.js';
import { PIECE, PIECES } from '../prepare/pieces.js';
import { ENTRY_END, URLSET_END, urlsetStart, USES, valueLine } from '../xml.js';
import { RowReader } from './row-reader.js';
import type { RowStore } from './row-store.js';
import type { RowMeasure } from './split.js';

const CHUNK_BYTES = 1024 * 1024;

/** Renders a group's urlsets from the rows' pieces, with the media that it carries and the values that it sets. */
export class UrlsetRenderer implements RowMeasure {
  /** By piece: whether the group's entries have it. */
  readonly #carried: boolean[];
  readonly #changesNothing: boolean;
  /** By type of page: the lines that the group sets. */
  readonly #linesFor = memoize((type) => {
    const [changefreq, priority] = [valueForType(this.group.changefreq, type), valueForType(this.group.priority, type)];
    return {
      changefreq: changefreq ? valueLine('changefreq', changefreq) : undefined,
      priority: priority === undefined ? undefined : priorityLine(priority),
    };
  });

  constructor(
    private readonly store: RowStore,
    private readonly group: LayoutGroup,
    private readonly promoted: ReadonlyMap<number, number>,
  ) {
    this.#carried = Array.from({ length: PIECES }, (_, piece) => piece !== PIECE.series);
    for (const media of ['images', 'videos', 'news'] as const) this.#carried[PIECE[media]] = carries(group, media);
    const setsNothing = group.priority === undefined && group.changefreq === undefined && promoted.size === 0;
    this.#changesNothing = setsNothing && group.media === undefined && store.newLastmods.size === 0;
  }

  urlHash(row: number): number {
    return this.store.cutHash.get(row);
  }

  hasNews(row: number): boolean {
    return this.#carried[PIECE.news] === true && this.store.pieceLength(row, PIECE.news) > 0;
  }

  byteLength(row: number): number {
    if (this.#isVerbatim(row)) return this.store.xmlStart.get(row + 1) - this.store.xmlStart.get(row);
    let bytes = ENTRY_END.length;
    for (let piece = 0; piece < PIECES; piece++) bytes += this.#writtenLength(row, piece);
    return bytes;
  }

  /** One piece of the row's entry as this group writes it, given all that are stored. */
  writtenPiece(row: number, piece: number, stored: readonly string[]): string {
    return this.#replacedLine(row, piece) ?? (this.#carried[piece] ? (stored[piece] ?? '') : '');
  }

  /** The whole urlset, a megabyte at a time. */
  *render(rows: Int32Array, prolog: string): Generator<Buffer> {
    yield Buffer.from(prolog + urlsetStart(this.#findNamespaces(rows)));
    const reader = new RowReader(this.store);
    for (let start = 0; start < rows.length;) {
      let [end, bytes] = [start, 0];
      while (end < rows.length && bytes < CHUNK_BYTES) bytes += this.byteLength(rows[end++] ?? 0);
      const chunk = Buffer.allocUnsafe(bytes);
      let filled = 0;
      for (const row of rows.subarray(start, end)) {
        if (this.#isVerbatim(row)) filled += reader.readBytes(row).copy(chunk, filled);
        else filled += chunk.write(this.#renderEntry(row, reader), filled);
      }
      if (filled !== bytes) throw new Error('Entries were not of the size that was planned.');
      yield chunk;
      start = end;
    }
    yield Buffer.from(URLSET_END);
  }

  /** Whether the entry is the row exactly as it is in the spool. */
  #isVerbatim(row: number): boolean {
    return (
      this.#changesNothing &&
      this.store.newAlternatesStart.get(row) === 0 &&
      this.store.pieceLength(row, PIECE.series) === 0
    );
  }

  #findNamespaces(rows: Int32Array): number {
    let bits = 0;
    for (const row of rows) bits |= this.store.namespaces.get(row);
    if (!this.#carried[PIECE.images]) bits &= ~USES.image;
    if (!this.#carried[PIECE.videos]) bits &= ~USES.video;
    if (!this.#carried[PIECE.news]) bits &= ~USES.news;
    return rows.some((row) => this.store.alternatesLength(row) > 0) ? bits | USES.xhtml : bits;
  }

  #writtenLength(row: number, piece: number): number {
    if (piece === PIECE.alternates) return this.store.alternatesLength(row);
    return this.#replacedLine(row, piece)?.length ?? (this.#carried[piece] ? this.store.pieceLength(row, piece) : 0);
  }

  /** The line that takes the place of the record's own: a kept `lastmod`, or the layout's `changefreq` or `priority`. */
  #replacedLine(row: number, piece: number): string | undefined {
    if (piece === PIECE.lastmod) return this.store.newLastmods.get(row);
    if (piece !== PIECE.changefreq && piece !== PIECE.priority) return undefined;
    const { force } = this.group;
    if (!force && this.store.pieceLength(row, piece) > 0) return undefined;
    const raised = piece === PIECE.priority && !force ? this.promoted.get(row) : undefined;
    if (raised !== undefined) return priorityLine(raised);
    const lines = this.#linesFor(this.store.traitsAt(row).type);
    return piece === PIECE.priority ? lines.priority : lines.changefreq;
  }

  #renderEntry(row: number, reader: RowReader): string {
    const stored = reader.readPieces(row);
    return stored.map((_, piece) => this.writtenPiece(row, piece, stored)).join('') + ENTRY_END;
  }
}

function priorityLine(priority: number): string {
  return valueLine('priority', formatDecimal(priority));
}
