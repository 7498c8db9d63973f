import { Counter } from '../model/counter.js';
import { isPage, type Page, type Visit } from '../model/page.js';
import { originOf } from '../model/url.js';

/** Tells the `X-Robots-Tag: noindex` that a staging host puts on everything from one that a page would keep. */
export class StagingWaiver {
  readonly #origins = new Map<string, { pages: number; headers: Counter }>();

  constructor(private readonly isOwn: (url: string) => boolean) {}

  see(visit: Visit): void {
    if (!isPage(visit) || !visit.html || !this.isOwn(visit.url)) return;
    const origin = originOf(visit.url);
    const seen = this.#origins.get(origin) ?? { pages: 0, headers: new Counter() };
    this.#origins.set(origin, seen);
    seen.pages++;
    for (const { carrier, text } of visit.noindex) {
      if (carrier === 'header' && (seen.headers.size < 100 || seen.headers.has(text))) {
        seen.headers.add(text);
      }
    }
  }

  /** The origins that have a site-wide header. */
  origins(): string[] {
    const covered = [...this.#origins].filter(([origin, { headers }]) =>
      [...headers.keys()].some((text) => this.#isSiteWide(origin, text)),
    );
    return covered.map(([origin]) => origin).sort();
  }

  /** The page without the site-wide header. */
  waive(page: Page): Page {
    return { ...page, noindex: page.noindex.filter(({ text }) => !this.#isSiteWide(originOf(page.url), text)) };
  }

  /** Most pages, not all: a server may set the header in one place and forget it in another. */
  #isSiteWide(origin: string, text: string): boolean {
    const seen = this.#origins.get(origin);
    return seen !== undefined && (seen.headers.get(text) ?? 0) > seen.pages / 2;
  }
}
