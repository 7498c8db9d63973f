import { posix } from 'node:path';
import type { TableRow } from './table.js';
import { relationshipIdOf, type Tag, type XlsxPackage } from './xlsx-package.js';
import type { XmlVisitor } from './xml.js';

const WORKBOOK = 'xl/workbook.xml';
const MAX_COLUMNS = 16_384;

interface Workbook {
  sheets: { name: string; part: string }[];
  strings: string[];
  from1904: boolean;
  /** A script wrote it and left the formulas for a spreadsheet program to work out. */
  isUncalculated: boolean;
}

export interface Formula {
  text: string;
  /** The file holds no result for it, or only a script's stand-in. */
  lacksValue: boolean;
}

export interface SheetRow extends TableRow {
  /** By column. */
  formulas?: Map<number, Formula>;
}

export async function readWorkbook(file: XlsxPackage): Promise<Workbook> {
  const tags = await file.readTags(WORKBOOK, 'sheet', 'workbookPr', 'calcPr');
  const links = await file.readRelationships(WORKBOOK);
  const partOf = (link: Tag | undefined): string => posix.resolve('/xl', link?.Target ?? '').slice(1);
  const isSet = (attribute: string): boolean => tags.some((tag) => tag[attribute] === '1' || tag[attribute] === 'true');
  const sheets = tags
    .filter(({ tag, state = 'visible' }) => tag === 'sheet' && state === 'visible')
    .map((sheet) => ({ name: sheet.name ?? '', part: partOf(links.find(({ Id }) => Id === relationshipIdOf(sheet))) }));
  const stringsLink = links.find(({ Type }) => Type?.endsWith('/sharedStrings'));
  return {
    sheets,
    strings: stringsLink ? await readStrings(file, partOf(stringsLink)) : [],
    from1904: isSet('date1904'),
    isUncalculated: isSet('fullCalcOnLoad'),
  };
}

/** `rPh` holds a reading aid for Japanese, which is no part of the text. */
const isText = (path: readonly string[]): boolean => path.at(-1) === 't' && path.at(-2) !== 'rPh';

function unescaped(text: string): string {
  return text.replace(/_x([0-9A-F]{4})_/g, (_, code: string) => String.fromCharCode(parseInt(code, 16)));
}

function readStrings(file: XlsxPackage, part: string): Promise<string[]> {
  const strings: string[] = [];
  let pieces = '';
  const close: XmlVisitor['close'] = (path, text) => {
    if (isText(path)) pieces += text;
    if (path.at(-1) !== 'si') return;
    strings.push(unescaped(pieces));
    pieces = '';
  };
  return file.collect(part, { close }, strings);
}

interface Cell {
  column: number;
  type: string;
  /** Undefined without an element for the value. */
  text?: string;
  formula?: string;
  /** Cells that were filled down share the formula of the first under this number. */
  sharedId?: string;
}

export function readRows(file: XlsxPackage, part: string, workbook: Workbook): AsyncGenerator<SheetRow[]> {
  const rows: SheetRow[] = [];
  const sharedFormulas = new Map<string | undefined, string>();
  let row: SheetRow = { line: 0, cells: [] };
  let cell: Cell = { column: 0, type: 'n' };
  const open: XmlVisitor['open'] = (path, { r, t = 'n', si }) => {
    const name = path.at(-1);
    if (name === 'row') row = { line: r ? Number(r) : row.line + 1, cells: [] };
    else if (name === 'c') cell = { column: r ? parseColumn(r) : row.cells.length, type: t };
    else if (name === 'f') cell.sharedId = si;
  };
  const close: XmlVisitor['close'] = (path, text) => {
    const name = path.at(-1);
    if (name === 'v' || isText(path)) cell.text = (cell.text ?? '') + text;
    else if (name === 'row') rows.push(row);
    else if (name === 'f') {
      if (text !== '') sharedFormulas.set(cell.sharedId, text);
      cell.formula = sharedFormulas.get(cell.sharedId) ?? '';
    } else if (name === 'c' && cell.column < MAX_COLUMNS) {
      while (row.cells.length < cell.column) row.cells.push(undefined);
      row.cells[cell.column] = cellValue(cell, workbook.strings);
      if (cell.formula === undefined) return;
      (row.formulas ??= new Map()).set(cell.column, { text: cell.formula, lacksValue: lacksValue(cell, workbook) });
    }
  };
  return file.walk(part, { open, close }, rows);
}

function cellValue({ type, text }: Cell, strings: readonly string[]): unknown {
  if (!text) return undefined;
  if (type === 's') return strings[Number(text)];
  if (type === 'b') return text === '1';
  return type === 'n' ? Number(text) : unescaped(text);
}

/** Empty text is a result. Libraries that cannot calculate write no value, or 0. */
function lacksValue({ type, text }: Cell, { isUncalculated }: Workbook): boolean {
  return text === undefined || (type === 'n' && (text === '' || (text === '0' && isUncalculated)));
}

/** "C7" is 2. */
export function parseColumn(reference: string): number {
  let column = 0;
  for (const letter of /^[A-Z]*/.exec(reference)?.[0] ?? '') column = column * 26 + letter.charCodeAt(0) - 64;
  return column - 1;
}

/** Column 2 of line 7 is "C7". */
export function nameCell(column: number, line: number): string {
  let letters = '';
  for (let rest = column + 1; rest > 0; rest = Math.floor((rest - 1) / 26))
    letters = String.fromCharCode(65 + ((rest - 1) % 26)) + letters;
  return `${letters}${line}`;
}
