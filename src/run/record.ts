import { isDiffCheck } from '../checks/registry.js';
import { needsSources, showsCause } from '../diagnose/symptoms.js';
import type { Baseline } from '../findings/baseline/baseline.js';
import { CheckRunner } from '../findings/check-runner.js';
import { joinListeners, type RowListener } from '../findings/rows.js';
import { UsageError } from '../model/errors.js';
import type { KeptRuns } from '../model/history.js';
import type { Result } from '../model/result.js';
import { STDIN } from '../model/stdin.js';
import type { RunSummary } from '../model/summary.js';
import { Tokens } from '../model/tokens.js';
import type { AuditOptions, DiffOptions, GateOptions, HistoryOptions } from '../options/types.js';
import { Outputs } from '../report/outputs.js';
import { needsRunFile, refuseImpossibleReports, type ReportRequest } from '../report/requests.js';
import { deriveResult } from '../results/derive.js';
import { CollectedDetails } from '../results/details.js';
import { type StageReports, summarizeRun } from '../results/summarize.js';
import type { Contact } from '../site/contact.js';
import { listReadFiles, type SitemapSet } from '../sitemaps/sitemap-set.js';
import type { KeptRun } from './kept-run.js';

type RecordOptions = AuditOptions & Pick<DiffOptions, 'onChange'>;

/** What a command does to fill a record. It ends with `record.summarize`. */
export type Work = (record: RunRecord) => Promise<RunSummary>;

/**
 * All that one run learns. The stages add rows and findings to it, and the verdict, the reports, the baseline and the
 * comparison with earlier runs follow from it. Its rows are kept in SQLite only when something needs them all.
 */
export class RunRecord {
  #baseline: Baseline | undefined;

  constructor(
    private readonly rows: RowListener,
    private readonly kept?: KeptRun,
    /** A format such as `github` or `sarif` needs the source file of each finding. */
    private readonly annotates = false,
  ) {}

  /** Whether the run goes into a run file of the user's. */
  get isSaved(): boolean {
    return this.kept?.isSaved ?? false;
  }

  /** Undefined without a history. */
  historyAt(now: number): KeptRuns | undefined {
    return this.kept?.historyAt(now);
  }

  /** The checks of the run, which report to this record. Opening the baseline may refuse the run. */
  async openChecks(options: AuditOptions, gate: GateOptions = options, contact?: Contact): Promise<CheckRunner> {
    const { baseline: path, updateBaseline = false } = gate;
    if (path === STDIN) throw new UsageError('--baseline needs a file, such as sitemapctl.baseline.json.');
    if (path === undefined && updateBaseline)
      throw new UsageError('--update-baseline needs a file: add --baseline sitemapctl.baseline.json.');
    if (path !== undefined)
      this.#baseline = await (
        await import('../findings/baseline/baseline.js')
      ).Baseline.open(path, updateBaseline, new Tokens(contact?.written ?? []));
    return new CheckRunner(options, joinListeners(this.rows, this.#baseline?.evidence.rows), this.#baseline?.accepts);
  }

  /** The checks of `diff`. Findings of any other check count as accepted, and so are not reported. */
  openChangeChecks(options: DiffOptions): CheckRunner {
    return new CheckRunner(options, this.rows, ({ check }) => !isDiffCheck(check));
  }

  /** Call it once nothing more will be found, while the set is still open. */
  async summarize(
    set: SitemapSet,
    checks: CheckRunner,
    reports: StageReports,
    options: Pick<AuditOptions, 'signal' | 'maxWarnings' | 'sources' | 'sample'>,
  ): Promise<RunSummary> {
    const { signal, maxWarnings } = options;
    this.kept?.recorder?.finish(set, checks.levels);
    const limits = { ...(signal?.aborted && { interrupted: true }), ...(maxWarnings !== undefined && { maxWarnings }) };
    const found = summarizeRun(set, checks, { ...limits, ...reports });
    const wanted = { ...options, needsSources: needsSources(found, this.annotates) };
    const isDiagnosed = found.command !== 'diff' && !found.interrupted && (wanted.needsSources || showsCause(found));
    const { diagnose } = isDiagnosed ? await import('../diagnose/diagnose.js') : {};
    const run = { ...found, ...(await diagnose?.(found, set, checks.findings.firstPages, wanted)) };
    if (!this.#baseline) return run;
    const { all, own } = await this.#baseline.conclude(run, { ...set, read: listReadFiles(set) }, checks);
    return { ...run, baseline: all, shard: run.shard && { ...run.shard, baseline: own } };
  }
}

/** Runs `work` on a new record, and then writes the reports. */
export async function recordRun(
  command: Result['command'],
  requests: readonly ReportRequest[],
  options: RecordOptions,
  work: Work,
): Promise<Result> {
  refuseImpossibleReports(command, requests, options);
  const withChanges = command === 'diff';
  const outputs = await Outputs.open(requests, options);
  const keeper = withChanges ? keepChanges(requests) : await keepRows(requests, options);
  const [kept, collected] = keeper instanceof CollectedDetails ? [undefined, keeper] : [keeper, undefined];
  try {
    // An occurrence can be marked as new only once the run is over, so then the rows are written from the run file.
    const streams = kept?.compares ? undefined : outputs.startRows({ withChanges, withSince: false });
    const rows = joinListeners(kept?.recorder?.rows, collected?.rows, streams, listenFor(options, withChanges));
    const annotates = requests.some(({ name }) => name === 'github' || name === 'sarif');
    const result = deriveResult(await work(new RunRecord(rows, kept, annotates)));
    if (kept) return await kept.report(result, outputs);
    await outputs.finish(result, collected);
    return result;
  } catch (error) {
    outputs.discard();
    throw error;
  } finally {
    kept?.close();
  }
}

function listenFor({ onFinding, onChange }: RecordOptions, withChanges: boolean): RowListener {
  return {
    occurrence: onFinding && ((occurrence, accepted) => (accepted ? undefined : onFinding(occurrence))),
    change: withChanges && onChange ? (change) => onChange(change) : undefined,
  };
}

function keepChanges(requests: readonly ReportRequest[]): CollectedDetails | undefined {
  const hasHtml = requests.some(({ name }) => name === 'html');
  return hasHtml ? new CollectedDetails('A comparison keeps only the URLs that changed.') : undefined;
}

export function refuseLoneFailOn({ failOn, since, history }: HistoryOptions): void {
  if (failOn === 'new' && (since ?? history) === undefined)
    throw new UsageError('--fail-on new needs an earlier run: add --history runs, or --since run.db.');
}

/** Undefined, and SQLite is not loaded, unless something needs every URL of the run. */
async function keepRows(
  requests: readonly ReportRequest[],
  options: AuditOptions,
): Promise<KeptRun | CollectedDetails | undefined> {
  const { history, historyKeep } = options;
  if (historyKeep !== undefined && history === undefined)
    throw new UsageError('--history-keep needs a folder: add --history runs.');
  refuseLoneFailOn(options);
  const isNeeded = needsRunFile(requests, options);
  if (!isNeeded && !requests.some(({ name }) => name === 'html')) return undefined;
  try {
    return new (await import('./kept-run.js')).KeptRun(requests, options);
  } catch (error) {
    // Without SQLite the HTML report still works, but lists only the URLs that have findings.
    if (isNeeded || !(error instanceof UsageError)) throw error;
    return new CollectedDetails(error.message);
  }
}
