import { dirname } from 'node:path';
import { UsageError } from '../model/errors.js';
import type { DateOrder } from '../model/lenient-date.js';
import { clip } from '../model/wording.js';
import type { TextRow } from '../records/table.js';
import { recognize, type ExportTable } from './export-shapes.js';
import { openSheets, type Sheet } from './export-sheets.js';
import { type IndexState, readIndexState } from './index-state.js';
import type { SearchTable } from './search-table.js';

interface Export {
  path: string;
  sheets: Sheet[];
  tables: ExportTable[];
}

/** An indexing table that leaves open whether some of its pages are indexed. Without `words`, it came with no reason. */
export interface Unexplained {
  name: string;
  words?: string;
}

/** Reads exports of the Performance and the Page indexing report into one row for each URL. */
export async function readSearchConsole(
  paths: readonly string[],
  urls: SearchTable,
  { dateOrder, signal }: { dateOrder?: DateOrder; signal?: AbortSignal },
): Promise<Unexplained[]> {
  const exports: Export[] = [];
  const unexplained: Unexplained[] = [];
  try {
    // The reason for a table may come in a later sheet, so all are recognized before any is read to its end.
    for (const path of new Set(paths)) {
      const one: Export = { path, sheets: [], tables: [] };
      exports.push(one);
      for await (const sheet of openSheets(path, signal)) one.sheets.push(sheet);
      one.tables = one.sheets.flatMap((sheet) => recognize(sheet, dateOrder) ?? []);
    }
    let sheets = 0;
    for (const one of joinLooseMetadata(exports)) {
      if (one.tables.every(({ kind }) => kind === 'metadata')) throw wrongSheetError(one);
      const reasons = one.tables.flatMap((table) => (table.kind === 'metadata' ? (table.reason ?? []) : []));
      for (const table of one.tables) {
        if (table.kind === 'performance') {
          sheets++;
          await eachRow(table, signal, (row) => urls.addPerformance(row.href, sheets, row));
        } else if (table.kind === 'indexing') {
          const open = await addIndexing(table, reasons.length === 1 ? reasons[0] : undefined, urls, signal);
          if (open) unexplained.push(open);
        }
      }
    }
    return unexplained;
  } finally {
    for (const { rest } of exports.flatMap(({ sheets }) => sheets)) await rest.return(undefined);
  }
}

async function eachRow<T>(
  { sheet, read }: { sheet: Sheet; read: (row: TextRow) => T | undefined },
  signal: AbortSignal | undefined,
  take: (row: T) => void,
): Promise<void> {
  const takeAll = (rows: TextRow[]): void => {
    signal?.throwIfAborted();
    for (const row of rows.map(read)) if (row) take(row);
  };
  takeAll(sheet.head);
  for await (const rows of sheet.rest) takeAll(rows);
}

async function addIndexing(
  table: Extract<ExportTable, { kind: 'indexing' }>,
  reason: string | undefined,
  urls: SearchTable,
  signal: AbortSignal | undefined,
): Promise<Unexplained | undefined> {
  const states = new Map<string | undefined, IndexState>();
  await eachRow(table, signal, ({ href, lastCrawled, validation }) => {
    if (reason && !states.has(validation)) states.set(validation, readIndexState(reason, validation));
    urls.addIndexing(href, lastCrawled, states.get(validation));
  });
  const unknown = [...states.values()].find(({ indexed }) => indexed === undefined);
  return reason && !unknown ? undefined : { name: table.sheet.name, words: unknown?.indexState };
}

/** `Table.csv` and `Metadata.csv` from one folder, given one by one, are still one export. */
function joinLooseMetadata(exports: Export[]): Export[] {
  const isLoose = ({ sheets, tables }: Export, kind: ExportTable['kind']): boolean =>
    sheets.length === 1 && tables[0]?.kind === kind;
  return exports.filter((one) => {
    if (!isLoose(one, 'metadata')) return true;
    const [table, ...others] = exports.filter(
      (other) => isLoose(other, 'indexing') && dirname(other.path) === dirname(one.path),
    );
    if (!table || others.length > 0) return true;
    table.tables.push(...one.tables);
    return false;
  });
}

function wrongSheetError({ path, sheets }: Export): UsageError {
  const header = sheets[0]?.head[0]?.cells;
  const seen = sheets.length === 1 && header ? ` (it starts with "${clip(header.join(), 80)}")` : '';
  return new UsageError(
    `${path} has no Search Console table of pages${seen}. Export the Performance report, or one reason of the Page indexing report, and give the whole zip or workbook.`,
  );
}
