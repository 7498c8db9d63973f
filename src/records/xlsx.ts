import type { Item } from './batch.js';
import type { FieldNames } from './field-names.js';
import type { Input } from './input.js';
import { findHeader, HEADER_ROWS, noHeaderError, Table, type TableRow } from './table.js';
import { cellResolver } from './xlsx-cells.js';
import { readLinks } from './xlsx-links.js';
import { XlsxPackage } from './xlsx-package.js';
import { readRows, readWorkbook, type SheetRow } from './xlsx-workbook.js';

/** Reads every visible sheet that has a URL column. */
export async function* readXlsx(input: Input, names: FieldNames): AsyncGenerator<Item[]> {
  const xlsx = await XlsxPackage.open(input);
  const workbook = await readWorkbook(xlsx);
  let unusable: TableRow[] | undefined;
  let found = false;
  for (const { name, part } of workbook.sheets) {
    const file = workbook.sheets.length > 1 ? `${input.name}[${name}]` : input.name;
    let toItems: ((rows: SheetRow[]) => Item[]) | undefined;
    for await (let rows of withWholeHead(readRows(xlsx, part, workbook))) {
      if (!toItems) {
        const index = findHeader(rows, names)?.index ?? -1;
        const header = rows[index];
        if (!header) {
          unusable ??= rows;
          break;
        }
        const table = new Table(header, names, file);
        const resolve = cellResolver(table.columns, names, await readLinks(xlsx, part), workbook.from1904);
        toItems = (run) => table.readRows(run.map(resolve));
        [rows, found] = [rows.slice(index + 1), true];
      }
      yield toItems(rows).map((item) => ({ ...item, file }));
    }
  }
  if (!found) throw noHeaderError(input.name, unusable ?? []);
}

/** Makes the first run long enough to hold the header. */
async function* withWholeHead(runs: AsyncIterable<SheetRow[]>): AsyncGenerator<SheetRow[]> {
  let head: SheetRow[] | undefined = [];
  for await (const rows of runs) {
    if (!head) yield rows;
    else if (head.push(...rows) >= HEADER_ROWS) {
      yield head;
      head = undefined;
    }
  }
  if (head) yield head;
}
