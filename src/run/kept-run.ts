import { dirname } from 'node:path';
import type { KeptRuns } from '../model/history.js';
import type { Result } from '../model/result.js';
import { verdictOf } from '../model/verdict.js';
import type { HistoryOptions } from '../options/types.js';
import type { Outputs } from '../report/outputs.js';
import type { ReportRequest } from '../report/requests.js';
import { forgetComparison } from '../results/history/compare.js';
import { History, isWorthKeeping, toPoint } from '../results/history/history.js';
import { carryLastChecks } from '../results/history/last-checks.js';
import { measureRotation } from '../results/history/rotation.js';
import { addSince } from '../results/history/since.js';
import { withoutComparison } from '../results/load.js';
import { chooseShared, mergeResults } from '../results/merge.js';
import { Draft } from '../results/run-file/draft.js';
import { addSpreadCopies, mergeRows } from '../results/run-file/merge-rows.js';
import { openRun, readRun, type SavedRun } from '../results/run-file/open.js';
import { RunRecorder } from '../results/run-file/recorder.js';
import type { RunFile } from '../results/run-file/run-file.js';
import { requireEveryShard } from '../results/shards.js';
import { followLink } from '../store/draft-file.js';

/**
 * The rows of one run in SQLite. It records or loads them, compares them with earlier runs, and saves the run files.
 */
export class KeptRun {
  readonly file: RunFile;
  /** A live run has a `recorder`, and one that was loaded from run files has its `saved` result. */
  readonly recorder: RunRecorder | undefined;
  readonly saved: Result | undefined;
  readonly compares: boolean;
  /** Where the run file is to go. */
  readonly #paths: string[];
  readonly #history: History | undefined;
  /** Set when the run is to be added to the history. */
  #addition: { folder: string; names: Iterable<string> } | undefined;

  /** Refuses bad files at once, before an audit has spent an hour. `runFiles` hold a saved run, one for each shard. */
  constructor(
    requests: readonly ReportRequest[],
    private readonly settings: HistoryOptions,
    runFiles?: readonly string[],
  ) {
    const { since, history } = settings;
    if (since !== undefined) readRun(since);
    this.#history = history === undefined ? undefined : new History(history);
    this.compares = (since ?? history) !== undefined;
    this.#paths = requests.flatMap(({ name, path }) => (name === 'sqlite' ? (path ?? []) : []));
    const last = this.#paths.at(-1);
    // The draft is written beside its final path. It is never in the history folder, where a killed run would leave it.
    const folder = last === undefined ? undefined : dirname(followLink(last));
    if (!runFiles) {
      this.file = new Draft(folder);
      this.recorder = new RunRecorder(this.file.database);
      return;
    }

    const parts = runFiles.map((path) => ({ path, result: readRun(path) }));
    const results = parts.map(({ result }) => result);
    // Merging would add a note that each shard's own comparison is lost. That would mislead when the whole is compared.
    this.saved = mergeResults(this.compares && results.length > 1 ? results.map(withoutComparison) : results);
    const [first, ...others] = parts.sort((a, b) => (a.result.shard?.index ?? 0) - (b.result.shard?.index ?? 0));
    const isChanged = this.compares || first?.result.shard !== undefined;
    const copy = isChanged || folder !== undefined ? { folder } : undefined;
    this.file = openRun(first?.path ?? '', { verify: false, copy }).file;
    if (isChanged) forgetComparison(this.file.database);
    if (others.length === 0) return;
    const shards = requireEveryShard(results);
    const { shared } = chooseShared(shards);
    for (const { path } of others) withRun(path, (part) => mergeRows(this.file.database, part, shared));
    addSpreadCopies(this.file.database, shards);
  }

  get isSaved(): boolean {
    return this.#paths.length > 0 || this.#history !== undefined;
  }

  historyAt(now: number): KeptRuns | undefined {
    return this.#history && { runs: this.#history.at(now), keep: this.settings.historyKeep };
  }

  /** Compares as the settings ask, and writes the reports and the run files. */
  async report(found: Result, outputs: Outputs): Promise<Result> {
    const { file } = this;
    const result = this.compares ? this.#compare(withoutComparison(found)) : found;
    if (file instanceof Draft) file.setResult(result);
    const withSince = (result.since ?? result.trend) !== undefined;
    // A live run that is not compared has written its rows as it found them.
    const replay = this.compares || this.saved !== undefined;
    const addRow = replay ? outputs.startRows({ withChanges: false, withSince })?.occurrence : undefined;
    for (const occurrence of addRow ? file.occurrences() : []) addRow?.(occurrence, false, undefined);
    await outputs.finish(result, file);

    // The history comes last, so that a run that fails anywhere leaves it as it was.
    if (file instanceof Draft && (this.#paths.length > 0 || this.#addition)) file.publish(this.#paths, this.#addition);
    const keep = this.settings.historyKeep;
    if (this.#addition && keep !== undefined) this.#history?.prune(keep);
    return result;
  }

  close(): void {
    this.file.close();
  }

  #compare(found: Result): Result {
    const history = this.#history;
    const before = history?.before(found, this.saved !== undefined) ?? [];
    const path = this.settings.since ?? before.at(-1)?.path;
    const notes = new Set(found.notes);
    const marked =
      path === undefined
        ? { ...found, findings: found.findings.map((finding) => ({ ...finding, firstSeen: found.now })) }
        : withRun(path, (earlier) => {
            if (areOtherSites(earlier.result, found))
              notes.add(
                `${path} is of another site, or has another base URL (--base-url), so some findings cannot be compared.`,
              );
            return addSince(this.file.database, found, earlier);
          });
    const result: Result =
      this.settings.failOn === 'new'
        ? { ...marked, failOn: 'new', verdict: verdictOf({ ...marked, failOn: 'new' }) }
        : marked;
    // A history keeps only whole runs. A shard gets there when `report` merges it with the others.
    if (!history || found.shard) return { ...result, notes: [...notes] };

    if (!isWorthKeeping(result)) notes.add(`The run is incomplete, so it is not added to ${history.folder}.`);
    else if (!this.saved || !history.has(found))
      this.#addition = { folder: history.folder, names: history.pathsFor(found) };
    carryLastChecks(this.file.database, found, before);
    const rotation = measureRotation(this.file.database, found, { runs: before, keep: this.settings.historyKeep });
    const points = [...before.map(({ point }) => point), toPoint(found)];
    const trend = points.slice(-(this.settings.historyKeep ?? points.length));
    return { ...result, notes: [...notes], trend, ...(rotation && { rotation }) };
  }
}

/** Opens a run file that has been verified already, and closes it afterwards. */
function withRun<T>(path: string, use: (run: SavedRun) => T): T {
  const run = openRun(path, { verify: false });
  try {
    return use(run);
  } finally {
    run.file.close();
  }
}

function areOtherSites(a: Result, b: Result): boolean {
  return (
    a.sites.length > 0 &&
    b.sites.length > 0 &&
    !a.sites.some(({ baseUrl }) => b.sites.some((site) => site.baseUrl === baseUrl))
  );
}
