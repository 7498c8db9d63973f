import { PAGE_COLUMNS, type PageRow } from '../results/run-file/views.js';
import { csvHeader, csvRow } from './csv.js';

export function* lines(pages: Iterable<PageRow>, { toFile }: { toFile: boolean }): Generator<string> {
  yield csvHeader(PAGE_COLUMNS, toFile);
  for (const page of pages) yield csvRow(PAGE_COLUMNS, page);
}
