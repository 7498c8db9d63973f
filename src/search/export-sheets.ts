import { readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { Readable } from 'node:stream';
import { buffer } from 'node:stream/consumers';
import Papa from 'papaparse';
import yauzl from 'yauzl';
import { messageOf, UsageError } from '../model/errors.js';
import { peekBytes } from '../parse/unpack.js';
import { readCsvRows } from '../records/csv.js';
import { convertToUtf8, findDeclaredEncoding } from '../records/encoding.js';
import { type Input, isZip, openInput } from '../records/input.js';
import { type TableRow, type TextRow, toTextRows } from '../records/table.js';
import { XlsxPackage } from '../records/xlsx-package.js';
import { readRows, readWorkbook } from '../records/xlsx-workbook.js';

/** Search Console gives 1,000 rows a sheet. This leaves room for tables of the same shape from its API. */
const MAX_MEGABYTES = 50;
const HEAD = { rows: 2000, bytes: 16 * 1024 };
const DELIMITERS = [',', ';', '\t'];

export interface Sheet {
  /** For messages: the file, and the sheet's name in it. */
  name: string;
  /** Its first rows, by which it is recognized. Of a sheet from Search Console itself, these are all. */
  head: TextRow[];
  /** The remaining rows, read on demand. The file stays open until they are read or `return` is called. */
  rest: AsyncGenerator<TextRow[]>;
}

/** The sheets of a zip of CSV files, of the folder that it unpacks to, of a workbook or of one CSV file. */
export async function* openSheets(path: string, signal?: AbortSignal): AsyncGenerator<Sheet> {
  if (statSync(path, { throwIfNoEntry: false })?.isDirectory()) {
    for (const file of readdirSync(path).filter(isCsvName).sort()) yield* openSheets(join(path, file), signal);
    return;
  }
  const { head, bytes } = await openInput(path, signal);
  const input = { name: path, head, bytes: withinLimit(path, bytes) };
  if (isZip(input)) yield* openZip(path, await buffer(input.bytes));
  else yield await openCsv(input);
}

/** A zip has its directory at its end, so it is held in memory, packed. */
async function* openZip(path: string, data: Buffer): AsyncGenerator<Sheet> {
  const entries: yauzl.Entry[] = [];
  let zip: yauzl.ZipFile;
  try {
    zip = await yauzl.fromBufferPromise(data);
    for await (const entry of zip.eachEntry()) entries.push(entry);
  } catch (error) {
    throw brokenZipError(path, error);
  }
  let size = 0;
  for (const { uncompressedSize } of entries) refuseLarge(path, (size += uncompressedSize));
  if (entries.some(({ fileName }) => fileName === 'xl/workbook.xml')) {
    yield* openXlsx(path, data);
    return;
  }
  async function* unpack(entry: yauzl.Entry): AsyncGenerator<Buffer> {
    try {
      yield* await zip.openReadStreamPromise(entry);
    } catch (error) {
      throw brokenZipError(path, error);
    }
  }
  for (const entry of entries.filter(({ fileName }) => isCsvName(fileName))) {
    const name = `${path}[${entry.fileName}]`;
    const raw = await peekBytes(unpack(entry), HEAD.bytes);
    const encoding = findDeclaredEncoding(raw.head);
    const text = encoding ? await peekBytes(convertToUtf8(name, raw.bytes, encoding), HEAD.bytes) : raw;
    yield await openCsv({ name, ...text });
  }
}

async function* openXlsx(path: string, data: Buffer): AsyncGenerator<Sheet> {
  const xlsx = await XlsxPackage.open({ name: path, head: data, bytes: Readable.from([data]) });
  const workbook = await readWorkbook(xlsx);
  for (const { name, part } of workbook.sheets) yield await toSheet(`${path}[${name}]`, readRows(xlsx, part, workbook));
}

/** A spreadsheet program may have saved it again with the delimiter of its language. The widest header tells which. */
function openCsv(input: Input): Promise<Sheet> {
  const text = input.head.toString('utf8', 0, HEAD.bytes).replace(/\r\n?/g, '\n');
  const headerWidth = (delimiter: string): number => {
    const { data } = Papa.parse<string[]>(text, { delimiter, newline: '\n', preview: 10 });
    return Math.max(0, ...data.map((cells) => (cells.some((cell) => /:\/\/|^\d/.test(cell)) ? 0 : cells.length)));
  };
  const [delimiter = ','] = DELIMITERS.toSorted((a, b) => headerWidth(b) - headerWidth(a));
  return toSheet(input.name, readCsvRows(input, { delimiter, spaced: false, width: headerWidth(delimiter) }));
}

async function toSheet(name: string, runs: AsyncIterable<TableRow[]>): Promise<Sheet> {
  const rest = asText(runs);
  const head: TextRow[] = [];
  while (head.length < HEAD.rows) {
    const next = await rest.next();
    if (next.done) break;
    for (const row of next.value) head.push(row);
  }
  return { name, head, rest };
}

async function* asText(runs: AsyncIterable<TableRow[]>): AsyncGenerator<TextRow[]> {
  for await (const run of runs) yield toTextRows(run);
}

/** A zip made on a Mac has a hidden `._Pages.csv` beside each file. */
function isCsvName(path: string): boolean {
  return /(^|\/)[^./][^/]*\.csv$/i.test(path);
}

async function* withinLimit(path: string, bytes: AsyncIterable<Buffer>): AsyncGenerator<Buffer> {
  let size = 0;
  for await (const chunk of bytes) {
    refuseLarge(path, (size += chunk.length));
    yield chunk;
  }
}

function refuseLarge(path: string, bytes: number): void {
  if (bytes <= MAX_MEGABYTES * 2 ** 20) return;
  throw new UsageError(`${path} holds more than ${MAX_MEGABYTES} MB, which no Search Console export does. Split it.`);
}

function brokenZipError(path: string, error: unknown): UsageError {
  return new UsageError(
    `${path} cannot be read as a zip: ${messageOf(error).replace(/\.( .*)?$/, '')}. Download it again.`,
  );
}
