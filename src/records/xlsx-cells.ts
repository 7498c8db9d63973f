import { quote } from '../model/wording.js';
import type { FieldNames } from './field-names.js';
import type { TableRow } from './table.js';
import { isEmpty } from './values.js';
import type { LinkFinder } from './xlsx-links.js';
import { type Formula, nameCell, type SheetRow } from './xlsx-workbook.js';

/** A workbook that counts days from 1904 has day numbers that are this much lower than the usual ones, from 1900. */
const DAYS_TO_1904 = 1462;
const LITERAL_LINK = /^\s*HYPERLINK\(\s*"([^"]*)"\s*[,;)]/i;
/** A URL in full, not cut short for display. */
const SHOWN_URL = /^\s*(https?:\/)?\/.*(?<!…|\.\.\.)$/is;

/** Gives the cells under a header the values that they stand for, where those differ from what the file stores. */
export function cellResolver(
  header: readonly string[],
  names: FieldNames,
  findLink: LinkFinder,
  from1904: boolean,
): (row: SheetRow) => TableRow {
  const columns = header.flatMap((name, column) => {
    const isDate = names.fieldOf(name) === 'lastmod' || names.fieldOf(name) === 'publishedAt';
    return names.isUsed(name) ? [{ column, isUrl: names.holdsUrl(name), isDate }] : [];
  });

  return ({ line, cells, formulas }) => {
    for (const { column, isUrl, isDate } of columns) {
      const [shown, formula] = [cells[column], formulas?.get(column)];
      // Editing a cell keeps its old link, so a URL that the cell shows wins over the link.
      if (typeof shown === 'string' && SHOWN_URL.test(shown)) continue;
      const inserted = isUrl && !isEmpty(shown) ? findLink(column, line) : undefined;
      const target = isUrl ? (LITERAL_LINK.exec(formula?.text ?? '')?.[1] ?? inserted) : undefined;
      const problem = formula && target === undefined ? findProblem(formula, shown, isUrl) : undefined;
      if (problem) return { line, cells, fault: `cannot be read: cell ${nameCell(column, line)} ${problem}` };
      if (target !== undefined) cells[column] = target;
      else if (isDate && from1904 && typeof shown === 'number' && shown > 1) cells[column] = shown + DAYS_TO_1904;
    }
    return { line, cells };
  };
}

function findProblem({ text, lacksValue }: Formula, shown: unknown, isUrl: boolean): string | undefined {
  if (lacksValue) return 'has a formula without a value. Open the workbook in a spreadsheet program, and save it';
  if (!isUrl || isEmpty(shown)) return undefined;
  if (/\bHYPERLINK\(/i.test(text))
    return `shows ${quote(String(shown))}, and the workbook does not store where its formula links to. Let the cell show the URL`;
  // A reference to an empty cell gives 0.
  return shown === 0 ? 'has a formula that gives 0, not a URL. Mend it, and save the workbook again' : undefined;
}
