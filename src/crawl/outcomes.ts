import type { OtherUrls, RowListener } from '../findings/rows.js';
import { Counter, sum } from '../model/counter.js';
import type { Listing } from '../model/listing.js';
import type { Page } from '../model/page.js';
import { addToGlobs } from '../model/page-globs.js';
import type { Tries } from '../model/shard.js';
import { EFFECT_OF, isUnjudged, type Unchecked, type UncheckedPages } from '../model/unchecked.js';
import { withoutQuery } from '../model/url.js';

/** How each listed URL ended: judged, or unchecked with a code. Every one passes through here once. */
export class Outcomes {
  readonly statuses = new Counter<number>();
  readonly judgedByTemplate = new Counter();
  /** See `PageSummary.assumedHtml`. */
  assumedHtml = 0;
  /** By reason. */
  readonly #unchecked = new Map<string, UncheckedPages>();

  constructor(private readonly rows: RowListener) {}

  get unchecked(): UncheckedPages[] {
    return [...this.#unchecked.values()];
  }

  /** The pages that were asked for. */
  get tries(): Tries {
    const failed = sum(this.unchecked, ({ code, count }) => (EFFECT_OF[code] === 'failed' ? count : 0));
    return { tried: this.statuses.total + failed, failed };
  }

  addJudged({ id, template }: Listing, page: Page, others: OtherUrls): void {
    this.statuses.add(page.status);
    this.judgedByTemplate.add(template);
    if (page.hosted?.addsHtml) this.assumedHtml++;
    this.rows.page?.(id, page, others);
  }

  addUnchecked(listing: Listing, why: Unchecked): void {
    const same = this.#count(why, 1);
    if (isUnjudged(why)) same.globs = addToGlobs(same.globs ?? [], withoutQuery(listing.href));
    this.rows.unchecked?.(listing.id, why);
  }

  /** For the URLs that only a sitemap which nothing names has. They have no rows. */
  addUnreferenced(count: number): void {
    if (count > 0) this.#count({ code: 'unreferenced', reason: 'only a sitemap that nothing names lists it' }, count);
  }

  #count({ reason, code }: Unchecked, count: number): UncheckedPages {
    const same = this.#unchecked.get(reason) ?? { reason, code, count: 0 };
    this.#unchecked.set(reason, same);
    same.count += count;
    return same;
  }
}
