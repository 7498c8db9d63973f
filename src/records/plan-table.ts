import { UsageError } from '../model/errors.js';
import { hasHttpScheme, parseAddress } from '../model/url.js';
import { quote } from '../model/wording.js';
import { plainName } from './plain-name.js';
import { HEADER_ROWS, type TextRow } from './table.js';

/** Each URL is absolute, or a path. */
export interface PlanRow {
  from: string;
  /** Absent where the plan names no successor. */
  to?: string;
  file: string;
  line: number;
}

const named = (words: string): RegExp =>
  new RegExp(
    `^(?:redirects?|url|path)?(?:${words})(?:page|site)?(?:ur[li]|path|address|adresse|page|link|location)?s?$`,
  );
/** The names that the column of old URLs and that of new URLs may have, the least ambiguous first. */
const OLD_NAMES = [
  named('old|from|source|src|origin|original|legacy|previous|before|alte?|von|quelle?|ancienne|antigua|origen'),
  named('current|existing|request|requested'),
  /^(?:ur[li]|path|address|page)$/,
];
const NEW_NAMES = [
  named('new|to|target|dest|destination|after|neue?|nach|ziel|nouvelle|cible|nueva|destino'),
  named('expected'),
  named('suggested'),
  /^redirect(?:url|path)?$/,
];
/** What people write for a page that gets no redirect. */
const NO_TARGET = /^(?:|[-–—]+|40[34]|410|gone|none|n\/?a|deleted?|removed?)$/i;
const HOST_FIRST = /^(?:[a-z\d-]+\.)+(?!(?:php|html?|aspx?)\b)[a-z]{2,}(?::\d+)?\//i;
const PATTERN = /\/\*$|\/:splat\b|\(\.[*+]\)|\/\$\d\b/;

export function isAddress(cell: string): boolean {
  return cell.startsWith('/') || hasHttpScheme(cell) || HOST_FIRST.test(cell);
}

/** The columns of a plan in one sheet. */
export class PlanTable {
  private constructor(
    private readonly file: string,
    /** The rows below the header. */
    private readonly rows: readonly TextRow[],
    private readonly from: number,
    /** Of several, the first that is filled counts, as in the CSV of `--format redirects`. */
    private readonly to: readonly number[],
    private readonly header?: TextRow,
  ) {}

  /** Finds the columns by the names in a header. Without one, it takes the first two columns that hold URLs. */
  static find(file: string, rows: readonly TextRow[]): PlanTable | undefined {
    const head = rows.slice(0, HEADER_ROWS);
    for (const [index, row] of head.entries()) {
      if (row.cells.some(isAddress)) continue;
      const names = row.cells.map((cell) => plainName(cell.replace(/\(.*\)/, '')));
      const find = (patterns: RegExp[]): number[] =>
        patterns.map((pattern) => names.findIndex((name) => pattern.test(name))).filter((column) => column >= 0);
      const [[from], to] = [find(OLD_NAMES), find(NEW_NAMES)];
      if (from !== undefined && to.length > 0) return new PlanTable(file, rows.slice(index + 1), from, to, row);
    }
    const columns = rows.find(({ cells }) => cells.filter(isAddress).length > 1)?.cells.map(isAddress);
    if (!columns) return undefined;
    const from = columns.indexOf(true);
    const start = rows.findIndex(({ cells }) => isAddress(cells[from] ?? ''));
    return new PlanTable(file, rows.slice(start), from, [columns.indexOf(true, from + 1)], rows[start - 1]);
  }

  read(): PlanRow[] {
    const { file } = this;
    const width = this.header?.cells.length ?? 0;
    return this.rows.flatMap(({ line, cells }) => {
      const from = cells[this.from] ?? '';
      // Files that were joined repeat their header. A row without an old URL is a new page.
      if (NO_TARGET.test(from) || from.startsWith('#') || from === this.header?.cells[this.from]) return [];
      if (width > 1 && cells.slice(width).some(isAddress))
        throw new UsageError(`${file}:${line}: the row has more cells than the header. Put quotes around its URLs.`);
      const to = this.to.map((column) => cells[column] ?? '').find((cell) => !NO_TARGET.test(cell));
      // A heading between the rows.
      if (to === undefined && !isAddress(from) && !from.startsWith('=') && /^[^/]*$|\s/.test(from)) return [];
      const mayBeBare = !isAddress(from);
      const toUrl = (cell: string): string => readUrl(cell, mayBeBare, `${file}:${line}`);
      return { from: toUrl(from), to: to && toUrl(to), file, line };
    });
  }
}

/**
 * `mayBeBare` is set if the row's old path lacks its first slash. In other rows, a lone word is a remark, and is
 * refused.
 */
function readUrl(cell: string, mayBeBare: boolean, place: string): string {
  const refuse = (fault: string): never => {
    throw new UsageError(`${place}: ${quote(cell)} ${fault}`);
  };
  if (cell.startsWith('='))
    refuse('is a formula without a result. Open the file in a spreadsheet program, and save it again.');
  if (PATTERN.test(cell)) refuse('is a pattern, and a plan has a row for each URL. Write out the URLs that it covers.');
  const url = HOST_FIRST.test(cell) ? `https://${cell}` : cell.startsWith('//') ? `https:${cell}` : cell;
  if (hasHttpScheme(url)) return parseAddress(url) ? url : refuse('is not a valid URL.');
  const isPath = url.startsWith('/') || (!/\s|^\w+:|^#/.test(url) && (mayBeBare || url.includes('/')));
  return isPath ? url : refuse('is no URL and no path. Write one such as /page, or leave the cell empty.');
}
