import type { RecordField } from '../model/record.js';
import { counted, quote } from '../model/wording.js';

/** How many rows above the last show what a whole row looks like, at most and at least. */
const MOST_ROWS = 1000;
const LEAST_ROWS = 10;

/**
 * If the value of one of these is cut short or lost, a page may be listed that should be left out or be in another
 * file.
 */
const DECIDING: readonly (RecordField | undefined)[] = [
  'status',
  'noindex',
  'canonical',
  'publishedAt',
  'site',
  'type',
];

const ORIGIN = /^https?:\/{0,2}[^/]*/i;

type Cells = readonly string[];

export interface ColumnUse {
  field: RecordField | undefined;
  holdsUrl: boolean;
}

/** Tells a last row that is cut from one that only lacks its line end, by the rows above it. */
export class LastRow {
  #above: Cells[] = [];

  constructor(private readonly columns: readonly ColumnUse[]) {}

  /** Takes rows that are known to be whole. */
  learn(rows: readonly Cells[]): void {
    this.#above = [...this.#above, ...rows.slice(-MOST_ROWS)].slice(-MOST_ROWS);
  }

  /** A sentence on what shows that the row is cut. Undefined when it may be whole. */
  findSignOfCut(cells: Cells): string | undefined {
    const above = this.#above.filter((row) => row.some((cell) => cell.trim() !== ''));
    const hasEnoughRows = above.length >= LEAST_ROWS;
    const fewest = Math.min(this.columns.length, ...above.map(({ length }) => length));
    // People who type a table leave out the empty cells at the end of a row.
    if (cells.length < fewest && (hasEnoughRows || fewest === this.columns.length))
      return `the last row has ${counted(cells.length, 'cell')}, where ${fewest} are expected.`;

    const index = cells.length - 1;
    const [cell, column] = [cells[index]?.trim() ?? '', this.columns[index]];
    if (!hasEnoughRows || !column) return undefined;
    const values = above.map((row) => row[index]?.trim() ?? '');
    const longer = findLonger(cell, values, column);
    return longer && `the last value, ${quote(cell)}, stops short of those above it, such as ${quote(longer)}.`;
  }
}

/**
 * A value from the rows above of which the cell looks like the beginning. Undefined if one of them ends as the cell
 * does.
 */
function findLonger(cell: string, values: readonly string[], { field, holdsUrl }: ColumnUse): string | undefined {
  if (holdsUrl && cell !== '') {
    // The home page is the beginning of every other URL, and yet it is whole.
    return field === 'url' && cell.replace(ORIGIN, '') === '/' ? undefined : findLongerUrl(cell, values);
  }
  if (!DECIDING.includes(field) && !(field === 'lastmod' && cell !== '')) return undefined;
  // Dates differ in their digits, and are laid out alike.
  const forms = values.map((value) => value.replace(/\d/g, '0'));
  const form = cell.replace(/\d/g, '0');
  return forms.includes(form) ? undefined : values[forms.findLastIndex((other) => other.startsWith(form))];
}

/** A cut URL shows only if all the others end in a slash or an extension, and it does not. */
function findLongerUrl(url: string, values: readonly string[]): string | undefined {
  const urls = values.filter(Boolean);
  const [ending, endings] = [endingOf(url), urls.map(endingOf)];
  if (urls.length < LEAST_ROWS || endings.includes('') || endings.includes(ending)) return undefined;
  const isStartOf = (other: string): boolean =>
    ending === '/' ? other.startsWith(url) : endingOf(other).startsWith(ending);
  return urls.findLast(isStartOf);
}

function endingOf(url: string): string {
  return /\.\w+$|\/$/.exec(url.replace(ORIGIN, ''))?.[0] ?? '';
}
