import { defaultJobs } from '../../workers/jobs.js';
import { Scheduler } from '../../workers/scheduler.js';
import { createPageReader, type FullVisit, type PageTask, type ReaderSettings } from '../page-reader.js';

/** At a slower pace, such as that of a public site, threads would only add memory. */
const BUSY = { bytes: 1024 * 1024, milliseconds: 100 };
/** What a smaller page counts as, since reading one has a fixed cost too. */
const LEAST_PAGE_BYTES = 64 * 1024;
/** A message costs about as much as reading a small page. */
const BATCH_BYTES = 32 * LEAST_PAGE_BYTES;
/** With more waiting, the threads are behind, and this one reads too. */
const BYTES_A_THREAD = 4 * BATCH_BYTES;

/**
 * Reads pages on other threads, while this one goes on with the requests. Their bodies are handed over, since V8 would
 * answer so many of them here with one full collection after another.
 */
export class PageThreads {
  readonly #threads: Scheduler<PageTask[], FullVisit[]>;
  #recent = { start: 0, bytes: 0 };
  #waiting: { task: PageTask; resolve: (visit: FullVisit | undefined) => void }[] = [];
  #waitingBytes = 0;

  /** `jobs` counts this thread too. */
  constructor(settings: ReaderSettings, jobs = defaultJobs('pages')) {
    const read = createPageReader(settings);
    this.#threads = new Scheduler({
      script: 'dist/crawl/threads/worker.cjs',
      runtime: 'thread',
      settings,
      jobs,
      roomEach: BYTES_A_THREAD,
      runHere: (tasks: PageTask[]) => tasks.map(read),
    });
  }

  /** Gives nothing when no thread has room. The promise gives nothing when a thread failed, and took the body with it. */
  offer(task: PageTask): Promise<FullVisit | undefined> | undefined {
    const { length } = task.served.body;
    if (this.#threads.workers === 0 && this.#countRecent(length) > BUSY.bytes) this.#threads.start();
    const bytes = Math.max(length, LEAST_PAGE_BYTES);
    if (!this.#threads.hasRoom(this.#waitingBytes + bytes)) return undefined;
    return new Promise((resolve) => {
      const count = this.#waiting.push({ task, resolve });
      this.#waitingBytes += bytes;
      if (this.#waitingBytes >= BATCH_BYTES) void this.#send();
      else if (count === 1) setImmediate(() => void this.#send());
    });
  }

  close(): Promise<void> {
    return this.#threads.close();
  }

  #countRecent(bytes: number): number {
    const now = performance.now();
    if (now - this.#recent.start > BUSY.milliseconds) this.#recent = { start: now, bytes: 0 };
    return (this.#recent.bytes += bytes);
  }

  async #send(): Promise<void> {
    const [waiting, cost] = [this.#waiting, this.#waitingBytes];
    if (waiting.length === 0) return;
    [this.#waiting, this.#waitingBytes] = [[], 0];
    const tasks = waiting.map(({ task }) => task);
    // A small body may lie in Node's pool, which other buffers use too, and so is copied.
    const own = tasks.map(({ served }) => served.body).filter(({ length }) => length >= Buffer.poolSize / 2);
    const buffers = own.map(({ buffer }) => buffer as ArrayBuffer);
    const visits = await this.#threads.run(tasks, { cost, buffers }).catch(() => undefined);
    waiting.forEach(({ resolve }, at) => resolve(visits?.[at]));
  }
}
