import { setImmediate } from 'node:timers/promises';
import type { FindingLog } from '../../findings/finding-log.js';
import { messageOf, printStackIfDebugging, UsageError } from '../../model/errors.js';
import type { SitemapFile } from '../../model/sitemap-file.js';
import type { Hooks } from '../../options/types.js';
import type { SitemapBatch } from '../../parse/batches.js';
import type { UrlStore } from '../../store/url-store.js';
import type { Traversal } from '../discovery/traversal.js';
import type { DiscoveredSitemap } from '../discovery/discovered-sitemap.js';
import { type BatchOutcome, keepGravest } from './examiner.js';
import { BATCHES_PER_PROCESS, type Examiners } from './examiners.js';

const YIELD_MILLISECONDS = 2;
/** Below this, starting processes costs more than it saves. */
const BYTES_FOR_PROCESSES = 8 * 1024 * 1024;
/** Enough that this process does not wait for the first answers of one that is still starting. */
const STEPS_UNDER_WAY = 96;

/** A batch, or the end of a file. It has `take` once there is nothing more to wait for. */
interface Step {
  pending?: Promise<unknown>;
  take?: () => void;
}

async function complete(step: Step | undefined): Promise<void> {
  await step?.pending;
  step?.take?.();
}

/** Shares the batches of every file among the examiners, and takes in their outcomes in reading order. */
export class FileReader {
  #bytes = 0;
  #entries = 0;
  #lastYield = 0;
  #once: BatchOutcome['once'] = new Map();

  constructor(
    private readonly into: { store: UrlStore; findings: FindingLog },
    private readonly traversal: Traversal,
    private readonly examiners: Examiners,
    private readonly options: Pick<Hooks, 'signal' | 'onProgress'> & { judge: boolean },
  ) {}

  async readAll(): Promise<void> {
    while (this.traversal.hasNext && !this.options.signal?.aborted) {
      if (this.traversal.bytesAhead >= BYTES_FOR_PROCESSES) this.examiners.start();
      const steps: Step[] = [];
      for await (const { sitemap, batches, isLast } of this.traversal.nextRound()) {
        for (const batch of batches) {
          if ((this.#bytes += batch.bytes.length) >= BYTES_FOR_PROCESSES) this.examiners.start();
          const isHere = !this.examiners.hasRoom();
          const step = this.#start(sitemap, batch);
          steps.push(step);
          // Otherwise this process would take on more and more, while the others run out of work.
          if (isHere) await step.pending;
          await this.#yieldIfDue();
          while (steps[0]?.take || steps.length >= this.#maxSteps) await complete(steps.shift());
        }
        if (!isLast) continue;
        if (steps.length === 0) this.#finish(sitemap);
        else steps.push({ take: () => this.#finish(sitemap) });
        await this.#yieldIfDue();
      }
      for (const step of steps) await complete(step);
    }
  }

  get #maxSteps(): number {
    return Math.max(STEPS_UNDER_WAY, (this.examiners.workers + 1) * 2 * BATCHES_PER_PROCESS);
  }

  #start(sitemap: DiscoveredSitemap, batch: SitemapBatch): Step {
    const { site } = sitemap.source;
    const baseUrl = site.baseUrl ?? site.directoryUrl ?? site.cname?.url;
    const job = { batch, location: sitemap.file.location, judge: this.options.judge && !site.reference, baseUrl };
    const step: Step = {};
    step.pending = this.examiners.run(job).then(
      (examined) => (step.take = () => this.#take(sitemap, examined)),
      (error: unknown) => (step.take = () => this.#fail(sitemap, error)),
    );
    return step;
  }

  /** Reading small files never waits, and only the event loop hears Ctrl-C and the answers of other processes. */
  async #yieldIfDue(): Promise<void> {
    if (performance.now() - this.#lastYield < YIELD_MILLISECONDS) return;
    await setImmediate();
    this.#lastYield = performance.now();
  }

  #take(sitemap: DiscoveredSitemap, outcome: BatchOutcome): void {
    const { findings, store } = this.into;
    const { file } = sitemap;
    file.entries += outcome.count;
    file.news += outcome.news;
    file.dates = joinDates(file.dates, outcome.dates);
    file.hasLastmod ||= outcome.hasLastmod;
    file.faulty ||= outcome.hasFaults;
    sitemap.unread ??= outcome.loss;
    if (outcome.block && !file.twinOf) store.add(file, outcome.block);
    for (const mention of outcome.mentions) this.traversal.follow(sitemap, mention);

    findings.merge(outcome.groups);
    for (const { occurrence, template } of outcome.occurrences) findings.add(occurrence, template);
    for (const [key, later] of outcome.once) {
      const known = this.#once.get(key);
      if (known) keepGravest(known.detail, later.detail);
      else this.#once.set(key, later);
    }
    this.options.onProgress?.({ stage: 'sitemaps', done: (this.#entries += outcome.count) });
  }

  #fail(sitemap: DiscoveredSitemap, error: unknown): void {
    if (error instanceof UsageError) throw error;
    printStackIfDebugging(error);
    sitemap.unread = `the process that was reading it failed (${messageOf(error)})`;
    sitemap.file.faulty = true;
  }

  #finish(sitemap: DiscoveredSitemap): void {
    for (const { check, detail } of this.#once.values()) this.into.findings.reporter(check)(detail);
    this.#once = new Map();
    this.traversal.finish(sitemap);
  }
}

function joinDates(a: SitemapFile['dates'], b: SitemapFile['dates']): SitemapFile['dates'] {
  if (!a || !b) return a ?? b;
  return { ...(b.newest > a.newest ? b : a), count: a.count + b.count, oldest: Math.min(a.oldest, b.oldest) };
}
