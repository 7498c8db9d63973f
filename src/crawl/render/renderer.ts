import { availableParallelism } from 'node:os';
import type { Browser } from 'playwright-core';
import type { CoverageLog } from '../../findings/coverage-log.js';
import { messageOf } from '../../model/errors.js';
import { isSameUrl, type Page, type UncheckedPage } from '../../model/page.js';
import { OWN_AGENT } from '../../model/robots.js';
import type { Served } from '../../model/served.js';
import { INTERRUPTED } from '../../model/unchecked.js';
import { originOf, parseAddress, withoutQuery } from '../../model/url.js';
import { DEFAULTS } from '../../options/definitions.js';
import { showsFailure } from '../../parse/html/shown.js';
import type { SiteAccess } from '../../site/access.js';
import { Pacer } from '../../site/pacer.js';
import type { RenderSettings } from '../settings.js';
import { launchBrowser } from './browser.js';
import { guardMemory } from './memory-guard.js';
import { findNeeded, type Miss, weighMisses } from './missed.js';
import { Resources } from './resources.js';
import { type Drawn, Tab } from './tab.js';

/** Each takes a process of some 200 MB. */
const MOST_TABS = 4;
/** Googlebot renders as a phone. */
const VIEWPORT = { width: 412, height: 732 };

/** Runs the scripts of pages in one browser, a few pages at a time. */
export class Renderer {
  readonly #resources: Resources;
  readonly #tabs = new Pacer({ connections: Math.min(MOST_TABS, Math.max(2, availableParallelism())), rate: Infinity });
  /** Chromium refuses to start as root with it. */
  #sandbox = process.getuid?.() !== 0;
  #browser: Promise<Browser> | undefined;
  #closed: Promise<void> | undefined;
  readonly #onAbort = (): void => void this.close();

  constructor(
    private readonly access: SiteAccess,
    private readonly options: RenderSettings,
    /** Whether the scripts of a URL are to be run. */
    readonly renders: (url: string) => boolean,
    private readonly coverage: Pick<CoverageLog, 'note'>,
  ) {
    this.#resources = new Resources(access);
    options.signal?.addEventListener('abort', this.#onAbort);
  }

  /** A browser that cannot start ends the run here, and not page by page. */
  async start(): Promise<void> {
    await this.#running();
  }

  /** What its scripts make of an answer, whose HTML gave `page`. Undefined when that page stands as it is. */
  async draw(served: Served, page: Page): Promise<Served['drawn'] | UncheckedPage> {
    const { url } = page;
    await this.#tabs.enter();
    try {
      const { drawn, missed } = await this.#draw(served, page);
      return drawn
        ? this.#settle(page, drawn, missed)
        : failure(url, 'its scripts did not come to rest (see --timeout)');
    } catch (error) {
      if (this.#closed) return { url, ...INTERRUPTED };
      return { ...failure(url, 'the browser could not show it'), error: messageOf(error).split('\n', 1)[0] };
    } finally {
      this.#tabs.leave();
    }
  }

  close(): Promise<void> {
    this.options.signal?.removeEventListener('abort', this.#onAbort);
    this.#closed ??= Promise.resolve(this.#browser).then(
      (browser) => browser?.close(),
      () => undefined,
    );
    return this.#closed;
  }

  async #draw(served: Served, page: Page, mayRetry = true): Promise<{ drawn: Drawn | undefined; missed: Miss[] }> {
    const { timeout = DEFAULTS.timeout, userAgent = OWN_AGENT } = this.options;
    const browser = await this.#running();
    try {
      const context = await browser.newContext({
        userAgent,
        viewport: VIEWPORT,
        locale: 'en-US',
        serviceWorkers: 'block',
        acceptDownloads: false,
      });
      const tab = new Tab(context, served, page, this.#resources);
      try {
        return { drawn: await tab.draw(timeout * 1000), missed: tab.missed };
      } finally {
        await context.close();
      }
    } catch (error) {
      // The page that brought the browser down may have been another one.
      if (mayRetry && !browser.isConnected()) return this.#draw(served, page, false);
      throw error;
    }
  }

  /** Starts the browser again if it has died. */
  #running(): Promise<Browser> {
    if (this.#closed) return Promise.reject(new Error(INTERRUPTED.reason));
    this.#browser ??= this.#launch().then((browser) => {
      // It fails when the browser closes in the middle of a question.
      guardMemory(browser).catch(() => undefined);
      return browser.once('disconnected', () => (this.#browser = undefined));
    });
    return this.#browser;
  }

  async #launch(): Promise<Browser> {
    // Many containers forbid what the sandbox needs.
    const sandboxed = this.#sandbox && (await launchBrowser(this.options.browser, true).catch(() => undefined));
    if (sandboxed) return sandboxed;
    this.#sandbox = false;
    const browser = await launchBrowser(this.options.browser, false);
    this.coverage.note('The browser ran without its sandbox, which root and some containers do not allow.');
    return browser;
  }

  #settle(page: Page, drawn: Drawn, misses: Miss[]): Served['drawn'] | UncheckedPage {
    const movedTo = 'redirect' in drawn ? drawn.redirect : findRoutedUrl(page.url, drawn.url);
    const to = movedTo && this.access.web.toPublic(movedTo, page.url);
    if (to && to !== page.url && page.noindex.every(({ carrier }) => carrier !== 'html'))
      return { redirect: to, missed: weighMisses(misses, page.url, false) };
    if ('redirect' in drawn) return undefined;
    const { html, isUnfinished } = drawn;
    const needed = findNeeded(misses, page.url, isUnfinished || showsFailure(html));
    if (!needed) return { html, missed: weighMisses(misses, page.url, isUnfinished) };
    return failure(page.url, `its scripts did not get what they need of ${originOf(needed.url)}: ${needed.reason}`);
  }
}

function failure(url: string, reason: string): UncheckedPage {
  return { url, code: 'render-failed', reason };
}

/** Where a router has led without a request. Routers also tidy queries and closing slashes, which leads nowhere. */
function findRoutedUrl(from: string, now: string): string | undefined {
  const href = parseAddress(now)?.href ?? from;
  const [before = '', after = ''] = [from, href].map((url) =>
    withoutQuery(url).replace(/\/(index)?(\.html)?$|\.html$/, ''),
  );
  return isSameUrl(before, after) ? undefined : href;
}
