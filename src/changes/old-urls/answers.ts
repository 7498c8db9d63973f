import type { OldUrlTrace } from '../../checks/change/url-change.js';
import { Fetcher } from '../../crawl/fetcher.js';
import type { FullVisit } from '../../crawl/page-reader.js';
import { Visitor } from '../../crawl/visitor.js';
import { isPage, redirectOf } from '../../model/page.js';
import { followRedirects, MAX_REDIRECTS } from '../../model/redirects.js';
import { INTERRUPTED } from '../../model/unchecked.js';
import type { Hooks } from '../../options/types.js';
import type { Comparison } from '../comparison.js';

/**
 * What the old URLs answer, and the pages that they lead to. A page that the audit has fetched is not asked for again.
 */
export class Answers {
  readonly #fetcher: Fetcher;

  constructor(
    private readonly comparison: Comparison,
    now: number,
    hooks: Pick<Hooks, 'signal' | 'onProgress'>,
  ) {
    // An audit that found no page to fetch, as of an emptied sitemap, has no fetcher.
    this.#fetcher = comparison.pages?.fetcher ?? new Fetcher(new Visitor(comparison.set.access, { now }), hooks);
  }

  /** Fetches the URLs, then their redirect targets, and so on. Returns the final URL of each one that redirects. */
  async fetch(urls: readonly string[]): Promise<Map<string, string>> {
    const fetcher = this.#fetcher;
    const next = new Map<string, string>();
    let round = urls;
    for (let hop = 0; hop <= MAX_REDIRECTS && round.length > 0; hop++) {
      await fetcher.fetch(round, hop === 0 ? { noun: 'old URL' } : {});
      const targets = new Set<string>();
      for (const url of round) {
        const to = redirectOf(fetcher.log.getUnlessIndexable(url));
        if (to === undefined) continue;
        next.set(url, to);
        targets.add(to);
      }
      round = [...targets].filter((url) => !next.has(url));
    }
    const ends = new Map<string, string>();
    for (const url of urls) {
      const { end, hops, fault } = followRedirects(url, url, (from) => next.get(from), String);
      if (hops.length > 0 && !fault) ends.set(url, end);
    }
    return ends;
  }

  trace(url: string): OldUrlTrace {
    const first = this.#visitOf(url);
    const steps = [first];
    const trail = followRedirects(url, first, redirectOf, (to) => {
      const visit = this.#visitOf(to);
      steps.push(visit);
      return visit;
    });
    return { ...trail, first, redirects: steps.filter((step) => redirectOf(step) !== undefined).filter(isPage) };
  }

  async close(): Promise<void> {
    if (!this.comparison.pages) await this.#fetcher.close();
  }

  #visitOf(url: string): FullVisit {
    const { pages } = this.comparison;
    const visit = (pages ? pages.fetched.visitOf(url) : this.#fetcher.log.get(url)) ?? { url, ...INTERRUPTED };
    if (!isPage(visit) || !visit.hosted?.fallback || !visit.shell) return visit;
    return { url, code: 'script-shell', reason: 'it gets the script shell that any URL gets' };
  }
}
