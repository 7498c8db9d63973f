import { isUtf8 } from 'node:buffer';
import { Readable } from 'node:stream';
import { buffer } from 'node:stream/consumers';
import Papa from 'papaparse';
import { UsageError } from '../model/errors.js';
import { readCsvRows } from './csv.js';
import { type Input, isZip, openInput, refuseOldWorkbook } from './input.js';
import { isAddress, type PlanRow, PlanTable } from './plan-table.js';
import { HEADER_ROWS, type TextRow, toTextRows } from './table.js';
import { XlsxPackage } from './xlsx-package.js';
import { readRows, readWorkbook, type SheetRow } from './xlsx-workbook.js';

const DELIMITERS = ['\t', ';', ',', '|'];

/** Reads a table of old and new URLs: a text file with any usual separator, or every sheet of a workbook that has one. */
export async function readRedirectPlan(path: string, signal?: AbortSignal): Promise<PlanRow[]> {
  const input = await openInput(path, signal);
  refuseOldWorkbook(input);
  const sheets = isZip(input) ? await readSheets(input) : [{ name: input.name, rows: await readText(input) }];
  const tables = sheets.flatMap(({ name, rows }) => PlanTable.find(name, rows) ?? []);
  const rows = tables.flatMap((table) => table.read());
  if (rows.length > 0) return rows;
  throw new UsageError(
    `${input.name} has no old and new URLs. Give --redirects a table with the columns old_url and new_url, and a row such as /old/page,/new/page`,
  );
}

async function readSheets(input: Input): Promise<{ name: string; rows: TextRow[] }[]> {
  const xlsx = await XlsxPackage.open(input);
  const workbook = await readWorkbook(xlsx);
  const sheets = [];
  for (const { name, part } of workbook.sheets) {
    const file = workbook.sheets.length > 1 ? `${input.name}[${name}]` : input.name;
    sheets.push({ name: file, rows: await collect(readRows(xlsx, part, workbook)) });
  }
  return sheets;
}

async function readText({ name, bytes }: Input): Promise<TextRow[]> {
  const saved = await buffer(bytes);
  // Excel's plain "CSV" is in the code page of the system, and nothing in the file says so.
  const data = isUtf8(saved) ? saved : Buffer.from(new TextDecoder('windows-1252').decode(saved));
  const head = data.toString('utf8', 0, 64 * 1024).replace(/^\ufeff/, '');
  const scores = DELIMITERS.map((delimiter) => scoreDelimiter(head, delimiter));
  const delimiter = DELIMITERS[scores.indexOf(Math.max(...scores))] ?? ',';
  const input = { name, head: data, bytes: Readable.from([data]) };
  return collect(readCsvRows(input, { delimiter, spaced: head.includes(`${delimiter} "`), width: 0 }));
}

/**
 * A URL may hold a comma or a semicolon, so the separator is taken to be the one that gives the most cells with a URL.
 */
function scoreDelimiter(head: string, delimiter: string): number {
  const { data } = Papa.parse<string[]>(head, { delimiter, preview: HEADER_ROWS * 2 });
  const cells = data.flatMap((row) => (row.length > 1 ? row : []));
  return cells.filter((cell) => isAddress(cell.trim())).length + Math.min(cells.length, 9999) / 10_000;
}

async function collect(runs: AsyncIterable<SheetRow[]>): Promise<TextRow[]> {
  const rows: TextRow[] = [];
  for await (const run of runs) {
    // A formula without a result is kept as it was typed, so that the plan can refuse it.
    for (const { cells, formulas } of run)
      for (const [column, { text, lacksValue }] of formulas ?? []) if (lacksValue) cells[column] = `=${text}`;
    for (const row of toTextRows(run)) rows.push(row);
  }
  return rows;
}
