import { packagePath } from '../../model/package-path.js';
import type { Page } from '../../model/page.js';
import type { Appearance, AppearanceOptions } from '../../parse/html/appearance.js';
import { decodePage, type PageReadOptions } from '../../parse/html/page.js';
import type { SiteResponse } from '../../site/answer.js';
import { defaultJobs } from '../../workers/jobs.js';
import { SpareThreads } from '../../workers/spare-threads.js';
import { type PageBatch, packPages } from './page-batch.js';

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
  /** They answer with `Reading[]` as JSON. */
  readonly #threads: SpareThreads<PageBatch, string>;
  #recent = { start: 0, bytes: 0 };
  #waiting: { response: SiteResponse; resolve: (read: ThreadPage | undefined) => void }[] = [];

  /** `jobs` counts this thread too. */
  constructor(options: ReadingOptions, jobs = defaultJobs('pages')) {
    const size = { threads: jobs - 1, itemsEach: PAGES_A_THREAD };
    this.#threads = new SpareThreads(packagePath('dist/crawl/threads/worker.cjs'), options, size);
  }

  /** Gives nothing when the caller is to read the page itself. */
  read(response: SiteResponse): Promise<ThreadPage | undefined> | undefined {
    if (this.#threads.mayStart && this.#countRecent(response.body.length) > BUSY.bytes) this.#threads.start();
    if (!this.#threads.reserve()) return undefined;
    return new Promise((resolve) => {
      const count = this.#waiting.push({ response, resolve });
      if (count === PAGES_A_BATCH) void this.#send();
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
    const batch = this.#waiting;
    if (batch.length === 0) return;
    this.#waiting = [];
    const packed = packPages(batch.map(({ response }) => response));
    const json = await this.#threads.run(packed, batch.length, [packed.bodies]);
    const readings = json === undefined ? [] : (JSON.parse(json) as Reading[]);
    batch.forEach(({ response, resolve }, at) => resolve(readings[at] && new ThreadPage(readings[at], response)));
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
