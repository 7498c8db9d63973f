import type { OldUrl } from '../model/old-url.js';
import type { RunFile } from '../results/run-file/run-file.js';
import { csvHeader } from './csv.js';
import type { RunFileFormat, RunFileSettings } from './format.js';
import { OLD_URL_COLUMNS, oldUrlRow } from './old-url-csv.js';

export const lines: RunFileFormat['lines'] = function* (run, settings) {
  yield csvHeader(OLD_URL_COLUMNS, settings.toFile);
  for (const old of readOldUrls(run, settings)) yield oldUrlRow(old);
};

/** The most clicked first. An empty report must not pass for a move without faults where nothing was compared. */
export function readOldUrls(run: RunFile, { result, remark }: RunFileSettings): OldUrl[] {
  const all = [...run.oldUrls()].sort((a, b) => (b.clicks ?? 0) - (a.clicks ?? 0));
  if (all.length === 0 && !result.oldUrls && !result.changes)
    remark('The run had no old URLs to judge, so the report on redirects is empty.');
  return all;
}
