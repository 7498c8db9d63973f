import { setTimeout as sleep } from 'node:timers/promises';
import type { BrowserContext, CDPSession, Page as BrowserPage, Route } from 'playwright-core';
import { decodeHtml } from '../../facts/encoding.js';
import { isSameUrl, type Page } from '../../model/page.js';
import { headerOf, type Served } from '../../model/served.js';
import { parseAddress } from '../../model/url.js';
import { showsFailure } from '../../parse/html/shown.js';
import type { Miss } from './missed.js';
import type { Answer, Resources } from './resources.js';
import { type Snapshot, takeSnapshot } from './snapshot.js';

/** What became of a page: the markup and the address that scripts left, or the URL to which they sent the visitor. */
export type Drawn = Snapshot | { redirect: string };

/** The page's clock is fast-forwarded by this many milliseconds, and stands still while a request is open. */
const CLOCK = { first: 5000, later: 200 };
/** Frames, storage and workers take real time, so a page must stay the same through several short waits. */
const WAIT = { milliseconds: 40, calm: 2, most: 8, mostWhileEmpty: 30 };
const MOST_REQUESTS = 500;
const TICK = 100;
/** A clock that has stood this long with no request open waits for something that will not come, such as a worker. */
const STALLED = 1000;

/** Shows one page, in a context of its own, so that it finds no cookies or storage, as with Googlebot. */
export class Tab {
  readonly missed: Miss[] = [];
  #requests = 0;
  #open = 0;
  /** Milliseconds for which no request was open. */
  #idle = 0;
  #policy: 'pauseIfNetworkFetchesPending' | 'advance' = 'pauseIfNetworkFetchesPending';
  #ended = false;
  #navigate: ((drawn: Drawn) => void) | undefined;

  constructor(
    private readonly context: BrowserContext,
    private readonly served: Served,
    private readonly page: Page,
    private readonly resources: Resources,
  ) {}

  /** Undefined when the page was busy for longer than `timeout`. Waiting for the run's own pace does not count. */
  async draw(timeout: number): Promise<Drawn | undefined> {
    let timer: NodeJS.Timeout | undefined;
    try {
      return await new Promise<Drawn | undefined>((resolve, reject) => {
        timer = setInterval(() => {
          if (this.#open === 0 && (this.#idle += TICK) > timeout) resolve(undefined);
        }, TICK);
        this.#navigate = resolve;
        this.context.once('close', () => reject(new Error('the browser closed')));
        this.#show(reject).then(resolve, reject);
      });
    } finally {
      clearInterval(timer);
      this.#ended = true;
    }
  }

  async #show(fail: (error: Error) => void): Promise<Drawn> {
    const { context } = this;
    const page = await context.newPage();
    page.once('crash', () => fail(new Error('the page crashed, or took too much memory')));
    // Once the tab is closed, its last requests cannot be answered.
    await context.route('**/*', (route) => this.#answer(route, page).catch(() => undefined));
    const session = await context.newCDPSession(page);
    await page.goto(this.page.url, { waitUntil: 'commit', timeout: 0 });

    await this.#fastForward(session, CLOCK.first);
    let last = await takeSnapshot(session);
    for (let waits = 0, calm = 0; ; waits++) {
      const isEmpty = last.isUnfinished || showsFailure(last.html);
      if (isEmpty ? waits >= WAIT.mostWhileEmpty : calm >= WAIT.calm || waits >= WAIT.most) return last;
      const requests = this.#requests;
      await sleep(WAIT.milliseconds);
      await this.#fastForward(session, CLOCK.later);
      const next = await takeSnapshot(session);
      calm = next.html === last.html && requests === this.#requests ? calm + 1 : 0;
      last = next;
    }
  }

  /** Timers fire at once, so a page takes no longer than its work, and none runs out while the run paces a request. */
  async #fastForward(session: CDPSession, budget: number): Promise<void> {
    const spent = new Promise<boolean>((resolve) =>
      session.once('Emulation.virtualTimeBudgetExpired', () => resolve(true)),
    );
    await session.send('Emulation.setVirtualTimePolicy', {
      policy: this.#policy,
      budget,
      maxVirtualTimeTaskStarvationCount: 100,
    });
    const since = this.#idle;
    while (!this.#ended && !(await Promise.race([spent, sleep(TICK, false)]))) {
      if (this.#policy === 'advance' || this.#idle - since < STALLED) continue;
      await session.send('Emulation.setVirtualTimePolicy', { policy: (this.#policy = 'advance') });
    }
    while (!this.#ended && this.#open > 0) await sleep(TICK);
  }

  async #answer(route: Route, tab: BrowserPage): Promise<void> {
    const request = route.request();
    const { page, served } = this;
    const isWithinLimit = ++this.#requests <= MOST_REQUESTS;
    if (request.isNavigationRequest() && request.frame() === tab.mainFrame()) {
      const url = parseAddress(request.url())?.href ?? page.url;
      if (isSameUrl(url, page.url) && isWithinLimit) {
        const policy = headerOf(served, 'content-security-policy');
        const contentType = `${page.contentType ?? 'text/html'}; charset=utf-8`;
        return route.fulfill({
          body: decodeHtml(served),
          contentType,
          headers: policy ? { 'content-security-policy': policy } : {},
        });
      }
      if (!isSameUrl(url, page.url)) this.#navigate?.({ redirect: url });
      return route.abort('aborted');
    }

    this.#open++;
    try {
      const { resource, miss }: Answer = isWithinLimit
        ? await this.resources.get(request, page.url)
        : { miss: { url: request.url(), reason: `the page made over ${MOST_REQUESTS} requests` } };
      const type = request.resourceType();
      if (miss && type !== 'stylesheet' && this.missed.length <= MOST_REQUESTS)
        this.missed.push({ ...miss, isScript: type === 'script' });
      await (resource ? route.fulfill(resource) : route.abort());
    } finally {
      this.#open--;
    }
  }
}
