import { printStackIfDebugging } from '../../model/errors.js';
import { packagePath } from '../../model/package-path.js';
import type { Page } from '../../model/page.js';
import type { Appearance, AppearanceOptions } from '../../parse/html/appearance.js';
import { decodePage, type PageReadOptions, type Served } from '../../parse/html/page.js';
import type { SiteResponse } from '../../site/answer.js';
import { defaultJobs } from '../../workers/jobs.js';
import { WorkerPool } from '../../workers/pool.js';

export type ReadingOptions = PageReadOptions & AppearanceOptions;

/** What a thread makes of a response. */
export interface Reading {
  page: Page;
  /** Given for a live HTML page. */
  appearance?: Appearance;
}

/** At a slower pace, such as that of a public site, threads would only add memory. */
const BUSY = { bytes: 1024 * 1024, milliseconds: 100 };
/** A message costs about as much as reading a small page. */
const PAGES_A_BATCH = 4;
/** With more waiting, the threads are behind, and this one reads too. */
const PAGES_A_THREAD = 7 * PAGES_A_BATCH;

/** Reads pages on other threads, while this one goes on with the requests. */
export class PageThreads {
  /** How many threads may still be started. */
  #unstarted: number;
  #pool: WorkerPool<Served[], Reading[]> | undefined;
  #recent = { start: 0, bytes: 0 };
  /** How many more pages the threads can take. */
  #room = 0;
  #waiting: { response: SiteResponse; resolve: (read: ThreadPage | undefined) => void }[] = [];

  /** `jobs` counts this thread too. */
  constructor(
    private readonly options: ReadingOptions,
    jobs = defaultJobs('pages'),
  ) {
    this.#unstarted = jobs - 1;
  }

  /** Gives nothing when the caller is to read the page itself. */
  read(response: SiteResponse): Promise<ThreadPage | undefined> | undefined {
    if (this.#unstarted > 0 && this.#countRecent(response.body.length) > BUSY.bytes) this.#start();
    if (this.#room === 0) return undefined;
    this.#room--;
    return new Promise((resolve) => {
      const count = this.#waiting.push({ response, resolve });
      if (count === PAGES_A_BATCH) void this.#send();
      else if (count === 1) setImmediate(() => void this.#send());
    });
  }

  async close(): Promise<void> {
    const pool = this.#pool;
    // Requests may still end after this, and a task would start a thread again.
    [this.#pool, this.#unstarted] = [undefined, 0];
    await pool?.close();
  }

  #countRecent(bytes: number): number {
    const now = performance.now();
    if (now - this.#recent.start > BUSY.milliseconds) this.#recent = { start: now, bytes: 0 };
    return (this.#recent.bytes += bytes);
  }

  #start(): void {
    const count = this.#unstarted;
    this.#unstarted = 0;
    this.#pool = new WorkerPool(packagePath('dist/crawl/threads/worker.cjs'), 'thread', count, this.options);
    this.#pool.warmUp().then(() => (this.#room = count * PAGES_A_THREAD), printStackIfDebugging);
  }

  /** The callers redo a batch that fails, and so meet the same error if a page is the cause. Its room stays taken. */
  async #send(): Promise<void> {
    const batch = this.#waiting;
    if (batch.length === 0) return;
    this.#waiting = [];
    const readings = await this.#pool?.run(batch.map(({ response }) => response)).catch(printStackIfDebugging);
    if (readings) this.#room += batch.length;
    batch.forEach(({ response, resolve }, at) => resolve(readings?.[at] && new ThreadPage(readings[at], response)));
  }
}

/**
 * A page that a thread has read. Few are looked at again, so its HTML is decoded here only when it is asked for.
 * An object literal with a getter would keep every body in memory until the next full collection.
 */
class ThreadPage {
  readonly page: Page;
  readonly appearance: Appearance | undefined;
  #html: string | undefined;

  constructor(
    { page, appearance }: Reading,
    readonly response: SiteResponse,
  ) {
    this.page = page;
    this.appearance = appearance;
  }

  get html(): string {
    return (this.#html ??= this.page.html ? decodePage(this.response) : '');
  }
}
