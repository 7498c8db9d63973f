import type { Occurrence, RootCause } from '../model/finding.js';
import { originOf } from '../model/url.js';

const MAX_KINDS = 1000;
const MAX_PAGES = 20;
const KEPT = new Set(['page/redirect', 'page/canonical', 'page/status', 'page/noindex']);

/** A page with a fault, and what was found there, such as the end of its redirect. */
export interface FaultyPage {
  url: string;
  value?: string;
}

/** The first pages of each host with each kind of fault. A diagnosis needs them, however few examples a report shows. */
export class FirstPages {
  readonly #kinds = new Map<string, RootCause & { pages: FaultyPage[] }>();

  add({ check, reason, causedBy, url, value }: Occurrence): void {
    if (!KEPT.has(check) || causedBy || url === undefined) return;
    const key = `${check} ${originOf(url)} ${reason}`;
    if (!this.#kinds.has(key) && this.#kinds.size < MAX_KINDS) this.#kinds.set(key, { check, reason, pages: [] });
    const pages = this.#kinds.get(key)?.pages;
    if (pages && pages.length < MAX_PAGES) pages.push({ url, value });
  }

  of({ check, reason }: RootCause): FaultyPage[] {
    return [...this.#kinds.values()].flatMap((kind) =>
      kind.check === check && kind.reason === reason ? kind.pages : [],
    );
  }
}
