import { formatDay } from '../model/dates.js';
import { UsageError } from '../model/errors.js';
import { type DateOrder, parseLenientDate } from '../model/lenient-date.js';
import type { SearchFacts } from '../model/search.js';
import { hasHttpScheme, parseAddress } from '../model/url.js';
import { quote } from '../model/wording.js';
import { readDate } from '../records/dates.js';
import type { TextRow } from '../records/table.js';
import { FieldError } from '../records/values.js';
import type { Sheet } from './export-sheets.js';

// Names of files and columns follow the user's language, so a sheet is known by its shape. Words only settle what the
// shape leaves open.

const CLICKS = /[ck]lic?k|\bcli[cq]|クリック|点击|點擊|클릭|клик|tıkla/i;
const IMPRESSIONS = /impres|表示回数|展示|曝光|노출|показ|vertoning|wyświetl|gösterim/i;
const COUNT = /^(\d+|\d{1,3}([,.'’\s]\d{2,3})*[,.'’\s]\d{3})([.,]0)?$/;
const RATE = /%|^0?[.,]\d+(e-\d+)?$|^[01]$/i;
/** A year, or a spreadsheet's day number. */
const DATE = /(?<!\d)(19|20)\d\d(?!\d)|^\d{5}(\.\d+)?$|^\d\d?[./-]\d\d?[./-]\d\d$/;
const NO_VALUE = /^(|[-–—]|n[./]?\s?[ad]\.?|k\.\s?a\.|–|該当なし)$/i;
const SITEMAP_ROW = /sitemap|plan d|サイトマップ|站点地图|사이트맵|mapa/i;
const ISSUE_ROW = /issue|reason|probl|grund|motivo|問題|问题|문제|проблем/i;

/** What a sheet is, and how to read each of its rows. A row without a URL, such as the header, gives undefined. */
export type ExportTable =
  | { kind: 'performance'; sheet: Sheet; read: (row: TextRow) => PerformanceRow | undefined }
  | { kind: 'indexing'; sheet: Sheet; read: (row: TextRow) => IndexingRow | undefined }
  /** The sheet that says why the pages of an indexing table are in it. `reason` is absent if it names none. */
  | { kind: 'metadata'; sheet: Sheet; reason?: string };

interface PerformanceRow extends Pick<SearchFacts, 'clicks' | 'impressions'> {
  href: string;
}

interface IndexingRow {
  href: string;
  lastCrawled: string | undefined;
  validation: string | undefined;
}

interface UrlRow {
  line: number;
  href: string;
  /** All but the URL. */
  cells: string[];
}

/** Undefined for the sheets of queries, countries, dates and the like. */
export function recognize(sheet: Sheet, dateOrder: DateOrder): ExportTable | undefined {
  const { head } = sheet;
  const start = head.findIndex(({ cells }) => cells.some(hasHttpScheme));
  const first = head[start]?.cells ?? [];
  const column = first.findIndex(hasHttpScheme);
  const margin = first.findIndex(Boolean);
  const besideUrl = (cells: string[]): string[] => cells.filter((_, at) => at >= margin && at !== column);
  const withUrl =
    <T>(read: (row: UrlRow) => T) =>
    ({ line, cells }: TextRow): T | undefined => {
      const href = parseAddress(cells[column] ?? '')?.href;
      return href === undefined ? undefined : read({ line, href, cells: besideUrl(cells) });
    };
  const rows = head.map(withUrl((row) => row)).filter((row) => row !== undefined);
  // People search for URLs too, so a sheet of queries may have a few. One other row may be a sum.
  const others = head
    .slice(1)
    .filter(({ cells }) => !hasHttpScheme(cells[column] ?? '') && cells.some((cell) => COUNT.test(cell)));
  if (others.length < Math.min(2, rows.length)) {
    const readCounts = performanceReader(sheet, besideUrl(head[start - 1]?.cells ?? []), rows);
    if (readCounts) return { kind: 'performance', sheet, read: withUrl(readCounts) };
    const readCrawl = indexingReader(sheet, rows, dateOrder);
    if (readCrawl) return { kind: 'indexing', sheet, read: withUrl(readCrawl) };
  }
  return readMetadata(sheet);
}

function performanceReader(
  sheet: Sheet,
  header: string[],
  rows: UrlRow[],
): ((row: UrlRow) => PerformanceRow) | undefined {
  const named = [CLICKS, IMPRESSIONS].map((words) =>
    header.findIndex((name) => words.test(name) && !/ctr|率|rate|률/i.test(name)),
  );
  // A comparison of two periods has each column twice, the later period first.
  const step = (rows[0]?.cells.length ?? 0) >= 8 ? 2 : 1;
  const hasShape = rows.every(({ cells }) => RATE.test(cells[2 * step] ?? '')) && COUNT.test(rows[0]?.cells[0] ?? '');
  const [clicksAt = -1, impressionsAt = -1] = named.includes(-1) && hasShape ? [0, step] : named;
  if (clicksAt < 0) return undefined;
  const count = ({ line, cells }: UrlRow, at: number): number | undefined => {
    const text = cells[at];
    if (text === undefined || NO_VALUE.test(text)) return undefined;
    if (COUNT.test(text)) return Number(text.replace(/[.,]0$|\D/g, ''));
    throw new UsageError(`${sheet.name}:${line}: ${quote(text)} is not a count. Export the report again.`);
  };
  return (row) => ({ href: row.href, clicks: count(row, clicksAt), impressions: count(row, impressionsAt) });
}

function indexingReader(
  sheet: Sheet,
  rows: UrlRow[],
  dateOrder: DateOrder,
): ((row: UrlRow) => IndexingRow) | undefined {
  // While Google validates a fix, there is a third column for how that goes.
  const fits = ({ cells: [day = '', ...rest] }: UrlRow): boolean =>
    (DATE.test(day) || !/\d/.test(day)) && rest.filter(Boolean).length <= 1 && !rest.some((cell) => /\d/.test(cell));
  const hasDays = rows.some(({ cells: [day] }) => day !== undefined && (DATE.test(day) || NO_VALUE.test(day)));
  if (!hasDays || !rows.every(fits)) return undefined;
  const readDay = ({ line, cells: [text = ''] }: UrlRow): string | undefined => {
    try {
      const { start } = readDate(text, 'the date', dateOrder);
      // Google writes 1970-01-01 for a URL that it has not crawled.
      return new Date(start).getUTCFullYear() > 1970 ? formatDay(start) : undefined;
    } catch (error) {
      if (!(error instanceof FieldError)) throw error;
      if (parseLenientDate(text, dateOrder)?.guessed !== 'order') return undefined;
      throw new UsageError(
        `${sheet.name}:${line}: ${quote(text)} can be read in more than one way. Give the export as it was downloaded, or set "dateOrder" in the config to dmy or mdy.`,
      );
    }
  };
  return (row) => ({ href: row.href, lastCrawled: readDay(row), validation: row.cells.slice(1).find(Boolean) });
}

/** A header, a row for the sitemap filter, and one for the reason unless it is the list of indexed pages. */
function readMetadata(sheet: Sheet): ExportTable | undefined {
  const pairs = sheet.head.slice(1).map(({ cells }) => cells);
  const isPair = (cells: string[]): boolean =>
    cells.filter(Boolean).length === 2 && !cells.some((cell) => /^\d/.test(cell));
  if (pairs.length === 0 || pairs.length > 4 || !pairs.every(isPair)) return undefined;
  const others = pairs.filter(([key = '']) => !SITEMAP_ROW.test(key));
  const byShape = pairs.length === 2 ? others.at(-1) : undefined;
  const [, reason] = others.find(([key = '']) => ISSUE_ROW.test(key)) ?? byShape ?? [];
  return { kind: 'metadata', sheet, reason };
}
