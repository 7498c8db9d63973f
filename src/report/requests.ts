import { existsSync, realpathSync } from 'node:fs';
import { resolve } from 'node:path';
import { UsageError } from '../model/errors.js';
import { splitLogHost } from '../model/log-host.js';
import type { Result } from '../model/result.js';
import { didYouMean, quote } from '../model/wording.js';
import { listTargets } from '../options/targets.js';
import type { AuditOptions, HistoryOptions } from '../options/types.js';
import { FORMAT_NAMES, type FormatName, FORMATS } from './formats.js';
import { refuseUnknownHost } from './redirect-rules/choose-host.js';

/** One report that the user asked for. */
export interface ReportRequest {
  name: FormatName;
  /** Undefined for standard output. */
  path: string | undefined;
  /** Takes what the user must know of the report. Default: it goes to standard error. */
  remark?: (sentence: string) => void;
}

export const NAME_OLD_URLS =
  'Audit with --against <the previous site>, or with --redirects, --search-console or --logs.';

/** Formats for a log, which can follow one another on standard output without harm. */
const LOG_FORMATS: readonly string[] = ['text', 'github'];

/** `specs` are the values of `--format name[=path]`. The text report is added unless stdout is taken, or `quiet`. */
export function requestsOf(specs: readonly string[], { quiet = false } = {}): ReportRequest[] {
  const requests = [...new Set(specs)].map(parseSpec);
  const printed = requests.filter(({ path }) => path === undefined).map(({ name }) => name);
  const exclusive = printed.find((name) => !LOG_FORMATS.includes(name));
  if (exclusive && printed.length > 1) {
    throw new UsageError(
      `The formats ${printed.join(' and ')} cannot share standard output. Give one a path: --format ${exclusive}=<path>.`,
    );
  }
  const files = requests.flatMap(({ path }) => (path === undefined ? [] : [resolve(path)]));
  const shared = files.find((file, at) => files.indexOf(file) !== at);
  if (shared) throw new UsageError(`Two formats would be written to ${shared}. Give each its own path.`);

  const silent = printed.length === 0 && !requests.some(({ name }) => name === 'text');
  return silent && !quiet ? [...requests, { name: 'text', path: undefined }] : requests;
}

/** Whether a report or a comparison needs every URL of the run, which only a run file holds. */
export function needsRunFile(requests: readonly ReportRequest[], { since, history }: HistoryOptions): boolean {
  return (since ?? history) !== undefined || requests.some(needsEveryUrl);
}

function needsEveryUrl({ name }: ReportRequest): boolean {
  return !(name in FORMATS);
}

/** The first of the reports that are about old URLs. */
export function findOldUrlReport(requests: readonly ReportRequest[]): ReportRequest | undefined {
  return requests.find(({ name }) => name.startsWith('redirect'));
}

/** Refuses, before any work is done, the reports that this run could not give or must not write. */
export function refuseImpossibleReports(
  command: Result['command'],
  requests: readonly ReportRequest[],
  options: AuditOptions,
): void {
  refuseToReplaceImports(requests, options);
  const whole = command === 'diff' && requests.find(needsEveryUrl);
  if (whole) throw new UsageError(`diff has no format ${whole.name}. --format csv lists every changed URL.`);
  const { against, history, redirects, logs = [], searchConsole = [] } = options;
  const ofTargets = listTargets(options).map((target) => target.against);
  const hasOldUrls = [against, history, redirects, ...ofTargets, ...logs, ...searchConsole].some(Boolean);
  const report = !hasOldUrls && findOldUrlReport(requests);
  if (report)
    throw new UsageError(`--format ${report.name} is about old URLs, and nothing names any. ${NAME_OLD_URLS}`);
  // lint reads no host's files. An audit learns of its host only once it has begun.
  if (command === 'lint' && requests.some(({ name }) => name === 'redirect-rules'))
    refuseUnknownHost([...new Set([options, ...listTargets(options)].flatMap(({ hosting }) => hosting ?? []))]);
}

function parseSpec(spec: string): ReportRequest {
  const [typed = '', path] = spec.split(/=(.*)/s);
  const name = FORMAT_NAMES.find((known) => known === typed.toLowerCase());
  if (!name) {
    throw new UsageError(
      `There is no format ${quote(typed)}.${didYouMean(typed, FORMAT_NAMES)} Use --format <name>[=<path>] with one of: ${FORMAT_NAMES.join(', ')}.`,
    );
  }
  if (name === 'sqlite' && (!path || path === '-'))
    throw new UsageError('A run file needs a path: --format sqlite=run.db.');
  if (path === '') throw new UsageError(`--format ${spec} lacks a path. Add one, or drop the "=" to print the report.`);
  return { name, path: path === '-' ? undefined : path };
}

/** `--format pages=Pages.csv` is an easy slip beside `--search-console Pages.csv`, and some disks ignore case. */
export function refuseToReplaceImports(
  requests: readonly ReportRequest[],
  { logs = [], searchConsole = [], redirects }: Pick<AuditOptions, 'logs' | 'searchConsole' | 'redirects'>,
): void {
  const identify = (path: string): string | undefined => (existsSync(path) ? realpathSync.native(path) : undefined);
  const inputs = [redirects ?? '', ...searchConsole, ...logs.map((spec) => splitLogHost(spec).path)].flatMap(
    (path) => identify(path) ?? [],
  );
  const clash =
    inputs.length > 0 && requests.find(({ path }) => path !== undefined && inputs.includes(identify(path) ?? ''));
  if (clash)
    throw new UsageError(
      `The run reads ${clash.path ?? ''}, so a report cannot replace it. Give --format another path.`,
    );
}
