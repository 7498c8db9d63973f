import { statSync } from 'node:fs';
import { LIMITS } from '../../model/limits.js';
import { defaultJobs } from '../../workers/jobs.js';
import { Scheduler } from '../../workers/scheduler.js';
import { createPageReader, type FullVisit, type PageTask, type ReaderSettings } from '../page-reader.js';

/** At a slower pace, such as that of a public site, threads would only add memory. */
const BUSY = { bytes: 1024 * 1024, milliseconds: 100 };
/**
 * A thread takes as long to start and to get up to speed as some tens of megabytes take to read. Opening a file costs
 * as much as `bytesEach` more. The first few files may be unlike the rest, so their sizes count for less.
 */
const MANY_FILES = { bytes: 48 * 1024 * 1024, bytesEach: 16 * 1024, firstFew: 8 };
/** What a smaller page counts as, since reading one has a fixed cost too. */
const LEAST_PAGE_BYTES = 64 * 1024;
/** A message costs about as much as reading a small page. */
const BATCH_BYTES = 32 * LEAST_PAGE_BYTES;
/** With more waiting, the threads are behind, and this one reads too. */
const BYTES_A_THREAD = 4 * BATCH_BYTES;

/**
 * Reads pages on other threads, while this one goes on with the requests. Their bodies are handed over, since V8 would
 * answer so many of them here with one full collection after another. The files of a folder they read
 * themselves.
 */
export class PageThreads {
  readonly #threads: Scheduler<PageTask[], FullVisit[]>;
  #recent = { start: 0, bytes: 0 };
  #files = { ahead: 0, seen: 0, bytes: 0 };
  #mayStart: boolean;
  #waiting: { task: PageTask; resolve: (visit: FullVisit | undefined) => void }[] = [];
  #waitingBytes = 0;

  /** `jobs` counts this thread too. */
  constructor(settings: ReaderSettings, jobs = defaultJobs(readsOnlyFiles(settings) ? 'files' : 'pages')) {
    this.#mayStart = jobs > 1;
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

  /** Says how many tasks are about to come whose bodies are on disk. */
  expectFiles(count: number): void {
    this.#files = { ahead: count, seen: 0, bytes: 0 };
  }

  /** Gives nothing when no thread has room. The promise gives nothing when a thread failed, and took the body with it. */
  offer(task: PageTask): Promise<FullVisit | undefined> | undefined {
    const { length } = task.served.body;
    if (this.#mayStart && (task.isOnDisk ? this.#hasManyFilesAhead(task) : this.#countRecent(length) > BUSY.bytes)) {
      this.#mayStart = false;
      this.#threads.start();
    }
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

  #hasManyFilesAhead({ served: { path } }: PageTask): boolean {
    const files = this.#files;
    files.bytes += path === undefined ? 0 : Math.min(sizeOf(path), LIMITS.pageBytes);
    const mean = files.bytes / Math.max(++files.seen, MANY_FILES.firstFew);
    return --files.ahead * (mean + MANY_FILES.bytesEach) > MANY_FILES.bytes;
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

function readsOnlyFiles({ routes }: ReaderSettings): boolean {
  return routes.length > 0 && routes.every(({ kind }) => kind === 'folder');
}

function sizeOf(file: string): number {
  try {
    return statSync(file).size;
  } catch {
    // Reading it will say what is wrong.
    return 0;
  }
}
