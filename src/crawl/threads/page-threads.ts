import type { Page } from '../../model/page.js';
import type { Appearance, AppearanceOptions } from '../../parse/html/appearance.js';
import { decodePage, type PageReadOptions } from '../../parse/html/page.js';
import type { SiteResponse } from '../../site/answer.js';
import { defaultJobs } from '../../workers/jobs.js';
import { Scheduler } from '../../workers/scheduler.js';
import { bodyAt, listOwnMemory, type PageBatch, type PageTask, type Reading, toTask } from './page-batch.js';

export type ReadingOptions = PageReadOptions & AppearanceOptions;

/** `lost`: a thread failed while it had the body, so the page has to be fetched again. */
type Outcome = ThreadPage | 'lost' | undefined;

/** At a slower pace, such as that of a public site, threads would only add memory. */
const BUSY = { bytes: 1024 * 1024, milliseconds: 100 };
/** What a smaller page counts as, since reading one has a fixed cost too. */
const LEAST_PAGE_BYTES = 64 * 1024;
/** A message costs about as much as reading a small page. */
const BATCH_BYTES = 32 * LEAST_PAGE_BYTES;
/** With more waiting, the threads are behind, and this one reads too. */
const BYTES_A_THREAD = 4 * BATCH_BYTES;

interface WaitingPage {
  response: SiteResponse;
  task: PageTask;
  resolve: (outcome: Outcome) => void;
}

/**
 * Reads pages on other threads, while this one goes on with the requests. Bodies are handed over, and few come back.
 * If they stayed here, V8 would answer their number with one full collection after another.
 */
export class PageThreads {
  readonly #threads: Scheduler<PageBatch, PageBatch | undefined>;
  #recent = { start: 0, bytes: 0 };
  #waiting: WaitingPage[] = [];
  #waitingBytes = 0;

  /** `jobs` counts this thread too. */
  constructor(
    options: ReadingOptions,
    private readonly titlesToKeep: (url: string) => PageTask['titlesToKeep'],
    jobs = defaultJobs('pages'),
  ) {
    this.#threads = new Scheduler<PageBatch, PageBatch | undefined>({
      script: 'dist/crawl/threads/worker.cjs',
      runtime: 'thread',
      settings: options,
      jobs,
      roomEach: BYTES_A_THREAD,
      runHere: () => undefined,
    });
  }

  /**
   * Gives nothing when the caller is to read the page itself. It calls `goOn` to say that the next page may be fetched,
   * unless the body must come back in any case. Such a page may then wait for an invented URL, and bodies would pile up.
   */
  read(response: SiteResponse, goOn?: () => void): Promise<Outcome> | undefined {
    const { length } = response.body;
    if (this.#threads.workers === 0 && this.#countRecent(length) > BUSY.bytes) this.#threads.start();
    const bytes = Math.max(length, LEAST_PAGE_BYTES);
    if (!this.#threads.hasRoom(this.#waitingBytes + bytes)) return undefined;
    const task = toTask(response, this.titlesToKeep(response.url));
    if (task.titlesToKeep) goOn?.();
    return new Promise((resolve) => {
      const count = this.#waiting.push({ response, task, resolve });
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
    const [batch, bytes] = [this.#waiting, this.#waitingBytes];
    if (batch.length === 0) return;
    [this.#waiting, this.#waitingBytes] = [[], 0];
    const tasks = batch.map(({ task }) => task);
    const sent = { json: JSON.stringify(tasks), bodies: batch.map(({ response }) => response.body) };
    const lengths = sent.bodies.map(({ length }) => length);
    const answer = await this.#threads.run(sent, { cost: bytes, buffers: listOwnMemory(sent) }).catch(() => undefined);
    const readings = answer ? (JSON.parse(answer.json) as Reading[]) : [];
    batch.forEach(({ response, resolve }, at) => {
      const reading = readings[at];
      if (answer && reading) resolve(new ThreadPage(reading, response, bodyAt(answer, at)));
      else resolve(response.body.length === lengths[at] ? undefined : 'lost');
    });
  }
}

/**
 * A page that a thread has read. Few are looked at again, so its HTML is decoded here only when it is asked for.
 * An object literal with a getter would keep every body in memory until the next full collection.
 */
class ThreadPage {
  readonly page: Page;
  readonly appearance: Appearance | undefined;
  readonly #isKept: boolean;
  #html: string | undefined;

  constructor(
    { page, appearance }: Reading,
    readonly response: SiteResponse,
    body: Buffer | undefined,
  ) {
    this.page = page;
    this.appearance = appearance;
    this.#isKept = body !== undefined;
    if (body) response.body = body;
  }

  get html(): string {
    if (!this.#isKept) throw new Error(`The HTML of ${this.page.url} was not kept.`);
    return (this.#html ??= this.page.html ? decodePage(this.response) : '');
  }
}
