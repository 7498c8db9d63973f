import type { PageContext } from '../checks/context.js';
import { MANY_COPIES, mayBeCopy, pageDuplicate } from '../checks/page/duplicate.js';
import { placeOf } from '../checks/report.js';
import type { Levels } from '../findings/levels.js';
import type { Listing } from '../model/listing.js';
import { isPage, localesOf, type Page } from '../model/page.js';
import type { PossibleCopy, ShardCopies } from '../model/shard.js';
import { Column } from '../store/column.js';
import { UrlIndex } from '../store/url-list.js';
import type { UrlStore } from '../store/url-store.js';
import type { FetchedPages } from './fetched-pages.js';
import type { CrawlPlan } from './plan.js';

/** Each adds about 300 bytes to the result of a shard. */
const MAX_POSSIBLE = 10_000;

/** Counts the indexable listed pages that show the same. */
export class Copies {
  /** From a `textDigest` to the id of the first listing that has it. */
  readonly #firsts = new UrlIndex();
  /** By that id: how many have it. */
  readonly #counts = new Column(Int32Array);
  #pages = 0;

  constructor(
    private readonly store: UrlStore,
    private readonly plan: CrawlPlan,
    private readonly fetched: FetchedPages,
  ) {
    for (const [{ id }, { textDigest }] of this.#listPages()) {
      this.#firsts.add(textDigest, id);
      const first = this.#firsts.get(textDigest);
      this.#counts.set(first, this.#counts.get(first) + 1);
      this.#pages++;
    }
  }

  of({ textDigest = '' }: Page): PageContext['copies'] {
    const first = this.#firsts.get(textDigest);
    return first < 0 ? undefined : { count: this.#counts.get(first), first: () => this.store.get(first).href };
  }

  /** A large shard keeps only the pages of which it has a second copy itself. */
  summarizeShard(levels: Levels): ShardCopies {
    const isWhole = this.#pages <= MAX_POSSIBLE;
    const summary: ShardCopies = { reported: [], possible: [], isWhole };
    for (const [listing, page] of this.#listPages()) {
      const first = this.#firsts.get(page.textDigest);
      const count = this.#counts.get(first);
      if (count >= MANY_COPIES) {
        if (first === listing.id) summary.reported.push({ digest: page.textDigest, count, id: first, url: page.url });
      } else if (isWhole || (count > 1 && summary.possible.length < MAX_POSSIBLE)) {
        summary.possible.push(this.#describe(listing, page, levels));
      }
    }
    return summary;
  }

  #describe(listing: Listing, page: Page & { textDigest: string }, levels: Levels): PossibleCopy {
    const { id, template, url, locale = localesOf(page.url, page.alternates)[0] } = listing;
    const { textDigest: digest, title, shell, rendered } = page;
    const place = { ...placeOf(listing), locale, ...(rendered && { rendered: true as const }) };
    const severity = levels.severityOf(pageDuplicate.id, url);
    return {
      digest,
      id,
      place,
      template,
      title,
      shell,
      severity,
      weight: this.plan.weightOf(id) || undefined,
      pool: this.plan.poolOf(id) || undefined,
    };
  }

  *#listPages(): Generator<[Listing, Page & { textDigest: string }]> {
    for (const listing of this.plan.listings()) {
      const page = this.fetched.visitOf(listing.href);
      if (isPage(page) && mayBeCopy(page)) yield [listing, page];
    }
  }
}
