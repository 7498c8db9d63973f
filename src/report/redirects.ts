import type { OldUrl } from '../model/old-url.js';
import type { RunFile } from '../results/run-file/run-file.js';
import { csvHeader, csvRow } from './csv.js';
import type { RunFileFormat, RunFileSettings } from './format.js';

const COLUMNS = [
  'old_url',
  'status',
  'hops',
  'final_url',
  'verdict',
  'expected_url',
  'suggested_url',
  'confidence',
  'clicks',
] as const;

export const lines: RunFileFormat['lines'] = function* (run, settings) {
  yield csvHeader(COLUMNS, settings.toFile);
  for (const { url, finalUrl, expectedUrl, suggestedUrl, ...others } of readOldUrls(run, settings)) {
    const urls = { old_url: url, final_url: finalUrl, expected_url: expectedUrl, suggested_url: suggestedUrl };
    yield csvRow(COLUMNS, Object.assign(others, urls));
  }
};

/** The most clicked first. An empty report must not pass for a move without faults where nothing was compared. */
export function readOldUrls(run: RunFile, { result, remark }: RunFileSettings): OldUrl[] {
  const all = [...run.oldUrls()].sort((a, b) => (b.clicks ?? 0) - (a.clicks ?? 0));
  if (all.length === 0 && !result.oldUrls && !result.changes)
    remark('The run had no old URLs to judge, so the report on redirects is empty.');
  return all;
}
