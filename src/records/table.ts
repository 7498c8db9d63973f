import { UsageError } from '../model/errors.js';
import { clip, didYouMean, quote } from '../model/wording.js';
import type { Item } from './batch.js';
import type { FieldNames } from './field-names.js';
import { nameRepeat, plainName } from './plain-name.js';
import { LabelFinder } from './labels.js';
import { isBlank, isEmpty } from './values.js';

export interface TableRow {
  line: number;
  cells: unknown[];
  /** Why the row cannot be read, where the reader already knows. */
  fault?: string;
  /** The input stops in this row, without a line end. */
  isUnended?: boolean;
}

/** A row that is not empty, as trimmed text. */
export interface TextRow {
  line: number;
  cells: string[];
}

export function toTextRows(rows: readonly TableRow[]): TextRow[] {
  const toText = (cell: unknown): string => String((cell as string | number | undefined) ?? '').trim();
  return rows.map(({ line, cells }) => ({ line, cells: cells.map(toText) })).filter(({ cells }) => cells.some(Boolean));
}

/** How far down the header may be. */
export const HEADER_ROWS = 30;
const TOTALS = /^((grand |sub)?totals?|sum|summe|gesamt)(:.*)?$/i;

const cellText = (cell: unknown): string => (typeof cell === 'string' ? cell.trim() : '');

/** Of the rows that have a URL column, the one that names the most fields. Title rows above it are passed over. */
export function findHeader(
  rows: readonly TableRow[],
  names: FieldNames,
): { index: number; fields: number } | undefined {
  let best: { index: number; fields: number } | undefined;
  rows.slice(0, HEADER_ROWS).forEach(({ cells }, index) => {
    // A URL that happens to hold the separator, such as /~link, is no header.
    if (/^(https?:\/)?\//i.test(cellText(cells[0]))) return;
    // A cell such as "/url" is a path, and no column's name.
    const fields = new Set(cells.map(cellText).map((name) => (name.startsWith('/') ? undefined : names.fieldOf(name))));
    fields.delete(undefined);
    // In a list of paths, a lone "address" further down is a page.
    const isLone = index > 0 && cells.length === 1 && !/^(urls?|loc)$/i.test(cellText(cells[0]));
    if (fields.has('url') && !isLone && fields.size > (best?.fields ?? 0)) best = { index, fields: fields.size };
  });
  return best;
}

export function noHeaderError(name: string, rows: readonly TableRow[]): UsageError {
  const filled = rows.slice(0, HEADER_ROWS).map(({ cells }) => cells.map(cellText).filter(Boolean));
  const widest = filled.reduce((best, cells) => (cells.length > best.length ? cells : best), []);
  return new UsageError(
    `${name} has no column named "url"${widest.length > 0 ? `; its columns seem to be ${clip(widest.join(', '), 200)}` : ''}. ` +
      'Rename the column, or name it in the config: "columns": { "url": "Address" } or { "url": "/products/{Handle}" }.',
  );
}

/** Turns the rows under a header into records. */
export class Table {
  readonly columns: string[];
  readonly #urlColumn: number;
  /** Unset where the column holds only a part of each URL. */
  readonly #labels: LabelFinder | undefined;

  constructor(header: TableRow, names: FieldNames, file: string) {
    const written = header.cells.map(cellText);
    // Columns of one name stay apart, so that several "Image" columns all count.
    this.columns = written.map((name, i) => (name && written.indexOf(name) < i ? nameRepeat(name, i) : name));
    this.#urlColumn = this.columns.findIndex((name) => names.fieldOf(name) === 'url');
    if (names.holdsUrl(this.columns[this.#urlColumn] ?? '')) this.#labels = new LabelFinder();
    const present = new Set(written.map(plainName));
    for (const [plain, { column, field }] of names.mappedColumns) {
      if (present.has(plain)) continue;
      const hint = didYouMean(column, written);
      throw new UsageError(
        `${file}:${header.line}: there is no column ${quote(column)}, which "columns.${field}" names.${hint}`,
      );
    }
  }

  readRows(rows: readonly TableRow[]): Item[] {
    this.#labels?.learnFrom(() => rows.map((row) => this.#urlOf(row)));
    return rows.flatMap((row) => this.#readRow(row) ?? []);
  }

  #urlOf({ cells }: TableRow): string {
    const cell = cells[this.#urlColumn];
    return typeof cell === 'number' ? String(cell) : cellText(cell);
  }

  #readRow(row: TableRow): Item | undefined {
    const { line, cells, fault } = row;
    const { columns } = this;
    if (fault) return { line, fault };
    if (cells.every(isEmpty)) return undefined;
    const url = this.#urlOf(row);
    // Files that were joined repeat their header.
    if (url === columns[this.#urlColumn] || url.startsWith('```')) return undefined;
    if (TOTALS.test(url))
      return { line, fault: `${quote(url)} looks like a totals row. Delete it, or write "/${url}"` };
    if (/^[([].*[)\]]$/.test(url))
      return { line, fault: `${quote(url)} looks like a row of notes or units. Delete it` };
    if (cells.length > columns.length && !cells.slice(columns.length).every(isEmpty)) {
      const advice = 'Put quotes around a value that holds the separator';
      return { line, fault: `has ${cells.length} cells, and the header has ${columns.length}. ${advice}` };
    }
    const label = this.#labels?.findFault(url);
    if (label && !isBlank(url)) return { line, fault: label };
    const value: Record<string, unknown> = {};
    columns.forEach((name, i) => {
      if (cells[i] !== undefined) value[name] = cells[i];
    });
    return { line, value };
  }
}
