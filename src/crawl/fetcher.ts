import { setImmediate } from 'node:timers/promises';
import { sum } from '../model/counter.js';
import { isPage, type Visit } from '../model/page.js';
import { originOf } from '../model/url.js';
import type { Hooks } from '../options/types.js';
import type { Pacer } from '../site/pacer.js';
import { TextSpool } from '../store/text-spool.js';
import { PageLog } from './page-log.js';
import { timeEstimate } from './time-estimate.js';
import type { VisitOptions, Visitor } from './visitor.js';

const HOSTS_AT_ONCE = 32;
/** Reading a folder never waits, so it must give signals and timers their turn. */
const FILES_A_TURN = 32;

/** The URLs of one origin that are still to be fetched, as line numbers. */
interface Lane {
  lines: number[];
  next: number;
  pacer: Pacer | undefined;
  isFolder: boolean;
}

type VisitUrl = (url: string, onHandedOver: () => void) => Promise<Visit>;

export interface FetchOptions extends Pick<VisitOptions, 'isBrief'> {
  media?: boolean;
  /** What the URLs are, as a singular noun. With it, the time estimate is announced. */
  noun?: string;
}

/** Fetches batches of URLs into a log: each URL once, and all hosts side by side. */
export class Fetcher {
  readonly log = new PageLog();
  /** Called with each visit as it ends. */
  onVisit: ((visit: Visit) => void) | undefined;
  #done = 0;
  #total = 0;
  #failed = false;

  constructor(
    readonly visitor: Visitor,
    private readonly hooks: Pick<Hooks, 'signal' | 'onProgress'>,
  ) {}

  get aborted(): boolean {
    return this.#failed || (this.hooks.signal?.aborted ?? false);
  }

  /** `urls` are distinct and in normal form. Those that an abort cuts off stay out of the log. */
  async fetch(urls: Iterable<string>, { media = false, noun, isBrief }: FetchOptions = {}): Promise<void> {
    if (this.aborted) return;
    const queue = new TextSpool();
    try {
      const lanes = await this.#lanesFor(urls, media, queue);
      if (queue.size === 0) return;
      this.#total += queue.size;
      this.visitor.expectFiles(sum(lanes, ({ lines, isFolder }) => (isFolder ? lines.length : 0)));
      const loads = lanes.map(({ lines, pacer }) => ({ count: lines.length, pacer }));
      this.announce(noun && timeEstimate(loads, noun));
      const visit: VisitUrl = (url, onHandedOver) =>
        media ? this.visitor.media(url) : this.visitor.page(url, { onHandedOver, isBrief });
      await this.#together(Math.min(HOSTS_AT_ONCE, lanes.length), async () => {
        for (let lane = lanes.pop(); lane; lane = lanes.pop()) {
          const workers = Math.min(lane.pacer?.pace.connections ?? 1, lane.lines.length);
          await this.#together(workers, this.#drain.bind(this, lane, queue, visit));
        }
      });
    } finally {
      queue.close();
    }
  }

  /** Reports progress. */
  announce(notice?: string): void {
    this.hooks.onProgress?.({
      stage: 'pages',
      done: this.#done,
      total: this.#total,
      ...(notice && { notice }),
    });
  }

  async close(): Promise<void> {
    this.log.close();
    await this.visitor.close();
  }

  /** The longest lane comes last, and so starts first. */
  async #lanesFor(urls: Iterable<string>, arePeeks: boolean, queue: TextSpool): Promise<Lane[]> {
    const { web } = this.visitor.access;
    const lanes = new Map<string, Lane>();
    for (const url of urls) {
      if (this.log.has(url, arePeeks)) continue;
      const route = web.routeOf(url);
      const key = route?.prefix ?? originOf(url);
      let lane = lanes.get(key);
      if (!lane) {
        lane = { lines: [], next: 0, pacer: await web.pacerOf(url), isFolder: route?.kind === 'folder' };
        lanes.set(key, lane);
      }
      lane.lines.push(queue.push(url));
    }
    return [...lanes.values()].sort((a, b) => a.lines.length - b.lines.length);
  }

  /** It does not wait for a page that a thread is reading, which would leave its connection idle. */
  async #drain(lane: Lane, queue: TextSpool, visitUrl: VisitUrl): Promise<void> {
    const unfinished = new Set<Promise<void>>();
    for (let line = lane.lines[lane.next++]; line !== undefined && !this.aborted; line = lane.lines[lane.next++]) {
      const url = queue.at(line);
      await new Promise<void>((takeNext) => {
        const finished: Promise<void> = this.#logVisit(visitUrl(url, takeNext), lane);
        unfinished.add(finished);
        finished.then(
          () => {
            unfinished.delete(finished);
            takeNext();
          },
          // The failed promise stays in `unfinished`, so the `Promise.all` below throws its error.
          () => {
            this.#failed = true;
            takeNext();
          },
        );
      });
    }
    await Promise.all(unfinished);
  }

  async #logVisit(visiting: Promise<Visit>, { pacer }: Lane): Promise<void> {
    const visit = await visiting;
    if (this.aborted) return;
    this.log.put(visit);
    this.onVisit?.(visit);
    this.#done++;
    this.announce();
    if ((!pacer || !isPage(visit)) && this.#done % FILES_A_TURN === 0) await setImmediate();
  }

  /** When one worker throws, the others stop too. */
  async #together(count: number, work: () => Promise<void>): Promise<void> {
    try {
      await Promise.all(Array.from({ length: count }, work));
    } catch (error) {
      this.#failed = true;
      throw error;
    }
  }
}
