import type { PageContext } from '../checks/context.js';
import { looksMissing } from '../model/error-page.js';
import { isIndexable, isPage, type Page } from '../model/page.js';
import { Column } from '../store/column.js';
import type { UrlStore } from '../store/url-store.js';
import type { FetchedPages } from './fetched-pages.js';
import type { CrawlPlan } from './plan.js';

/** Counts the indexable listed pages that show the same. */
export class Copies {
  /** By the log's number for a text: how many pages have it, and the id of the first one's listing. */
  readonly #counts = new Column(Int32Array);
  readonly #firsts = new Column(Int32Array);

  constructor(
    private readonly store: UrlStore,
    private readonly fetched: FetchedPages,
  ) {}

  count(plan: CrawlPlan): void {
    for (const { id, href } of plan.listings()) {
      const text = this.fetched.log.textOf(href) || this.#findWaivedText(href);
      if (text === 0) continue;
      const count = this.#counts.get(text);
      if (count === 0) this.#firsts.set(text, id);
      this.#counts.set(text, count + 1);
    }
  }

  of({ textDigest, url }: Page): PageContext['copies'] {
    const text = textDigest ? this.fetched.log.numberText(textDigest) : 0;
    const count = this.#counts.get(text);
    return count === 0
      ? { count: 1, first: () => url }
      : { count, first: () => this.store.get(this.#firsts.get(text)).href };
  }

  /** With `--staging`, a page that was logged with a noindex may count as indexable. */
  #findWaivedText(href: string): number {
    const page = this.fetched.visitUnlessIndexable(href);
    if (!isPage(page) || !page.textDigest || !isIndexable(page) || looksMissing(page)) return 0;
    return this.fetched.log.numberText(page.textDigest);
  }
}
