import { sum } from '../model/counter.js';
import { UsageError } from '../model/errors.js';
import type { Result } from '../model/result.js';
import { counted, formatNumber } from '../model/wording.js';
import type { Config, HistoryOptions, Hooks } from '../options/types.js';
import type { Detail } from '../report/format.js';
import { Outputs } from '../report/outputs.js';
import { refuseUnknownHost } from '../report/redirect-rules/choose-host.js';
import { findOldUrlReport, NAME_OLD_URLS, needsRunFile, type ReportRequest } from '../report/requests.js';
import { readResult } from '../results/load.js';
import { mergeResults } from '../results/merge.js';
import { isDatabaseFile, requireRunFile } from '../results/run-file/header.js';
import { KeptRun } from './kept-run.js';

/** Writes the reports of a saved run, or of its shards. */
export async function reportSaved(
  paths: readonly string[],
  requests: readonly ReportRequest[],
  settings: HistoryOptions & Detail & Pick<Hooks, 'onProgress'> & Pick<Config, 'hosting'>,
): Promise<Result> {
  const other = paths.find((path) => !isDatabaseFile(path));
  const needsRows = needsRunFile(requests, settings);
  if (other !== undefined && (needsRows || paths.some(isDatabaseFile) || /\.(db|sqlite3?)$/i.test(other)))
    requireRunFile(other);
  const outputs = await Outputs.open(requests, settings);
  const kept = other === undefined ? new KeptRun(requests, settings, paths) : undefined;
  try {
    if (kept?.saved) {
      refuseMissingRedirects(kept.saved, requests, settings);
      return await kept.report(kept.saved, outputs);
    }
    const result = mergeResults(await Promise.all(paths.map(readResult)));
    writeExamples(result, outputs, settings);
    await outputs.finish(result, undefined);
    return result;
  } catch (error) {
    outputs.discard();
    throw error;
  } finally {
    kept?.close();
  }
}

function refuseMissingRedirects(
  { oldUrls }: Result,
  requests: readonly ReportRequest[],
  { hosting }: Pick<Config, 'hosting'>,
): void {
  const report = !oldUrls && findOldUrlReport(requests);
  if (report)
    throw new UsageError(`--format ${report.name} is about old URLs, and this run has none. ${NAME_OLD_URLS}`);
  if (requests.some(({ name }) => name === 'redirect-rules'))
    refuseUnknownHost(hosting ? [hosting] : (oldUrls?.host?.hostings ?? []));
}

/** Feeds the formats that have a row for each occurrence, and says so when the result kept only some of them. */
function writeExamples({ findings }: Result, outputs: Outputs, { onProgress }: Pick<Hooks, 'onProgress'>): void {
  const addRow = outputs.startRows({ withChanges: false, withSince: false })?.occurrence;
  if (!addRow) return;
  for (const { check, severity, examples } of findings)
    for (const example of examples) addRow({ ...example, check, severity }, false, undefined);
  const [kept, all] = [sum(findings, ({ examples }) => examples.length), sum(findings, ({ count }) => count)];
  if (kept === all) return;
  const notice = `The saved result holds ${formatNumber(kept)} of its ${counted(all, 'occurrence')}. For every row, give csv, ndjson or sqlite to the run itself.`;
  onProgress?.({ stage: 'writing', done: 0, notice });
}
