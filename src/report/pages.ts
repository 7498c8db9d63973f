import { PAGE_COLUMNS } from '../results/run-file/views.js';
import { csvHeader, csvRow } from './csv.js';
import type { RunFileFormat } from './format.js';

export const lines: RunFileFormat['lines'] = function* (run, { toFile }) {
  yield csvHeader(PAGE_COLUMNS, toFile);
  for (const page of run.pages()) yield csvRow(PAGE_COLUMNS, page);
};
