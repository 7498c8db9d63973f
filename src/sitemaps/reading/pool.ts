import { packagePath } from '../../model/package-path.js';
import { defaultJobs } from '../../workers/jobs.js';
import { WorkerPool } from '../../workers/pool.js';
import { type BatchOutcome, Examiner, type ExamineSettings, type Job } from './examiner.js';

/** Below this, starting processes costs more than it saves. */
const POOL_BYTES = 8 * 1024 * 1024;
/** Enough to keep a process busy while this one examines a batch of its own. */
const QUEUED_A_PROCESS = 4;
/** Enough that this process does not wait for the first answers of one that is still starting. */
const UNDER_WAY = 96;

export function jobsOf({ jobs }: { jobs?: number }): number {
  return jobs ?? defaultJobs('read');
}

/** Examines batches here. Once the input proves large, child processes take as many as they can keep up with. */
export class ExaminerPool {
  #bytes = 0;
  #queued = 0;
  #local: Examiner | undefined;
  #pool: WorkerPool<Job, BatchOutcome> | undefined;

  constructor(
    private readonly settings: ExamineSettings,
    private readonly jobs: number,
  ) {}

  /** How many batches may be under way at once. */
  get window(): number {
    return this.#pool ? Math.max(UNDER_WAY, this.jobs * 2 * QUEUED_A_PROCESS) : 1;
  }

  /** Says that at least this much is coming. */
  expect(bytes: number): void {
    if (this.jobs === 1 || bytes < POOL_BYTES || this.#pool) return;
    // Not threads, because libxmljs2 can serve only one thread of a process.
    const script = packagePath('dist/sitemaps/reading/worker.cjs');
    this.#pool = new WorkerPool(script, 'process', this.jobs - 1, this.settings);
  }

  /** Where `isHere`, wait for the outcome before the next job, or this process takes on more while the others run dry. */
  examine(job: Job): { outcome: Promise<BatchOutcome>; isHere: boolean } {
    this.expect((this.#bytes += job.batch.bytes.length));
    if (this.#pool && this.#queued < (this.jobs - 1) * QUEUED_A_PROCESS) {
      this.#queued++;
      return { outcome: this.#pool.run(job).finally(() => this.#queued--), isHere: false };
    }
    return { outcome: this.#examineHere(job), isHere: true };
  }

  async close(): Promise<void> {
    await this.#pool?.close();
  }

  async #examineHere(job: Job): Promise<BatchOutcome> {
    this.#local ??= new Examiner(this.settings);
    return withOwnStrings(await this.#local.examine(job));
  }
}

/** The substrings in an outcome would keep the whole text of its batch alive. */
function withOwnStrings(outcome: BatchOutcome): BatchOutcome {
  const { block, dates, mentions, groups, occurrences, once } = outcome;
  if (dates) dates.newestText = structuredClone(dates.newestText);
  for (const words of block ? [block.codes, block.origins] : [])
    words.forEach((word, at) => (words[at] = structuredClone(word)));
  // With thousands of small sitemaps, cloning every outcome took as long as reading them.
  const isEmpty = mentions.length + groups.length + occurrences.length + once.size === 0;
  return isEmpty ? outcome : { ...structuredClone({ ...outcome, block: undefined }), block };
}
