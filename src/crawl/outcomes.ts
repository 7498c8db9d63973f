import type { OtherUrls, RowListener } from '../findings/rows.js';
import { Counter, sum } from '../model/counter.js';
import type { Listing } from '../model/listing.js';
import type { Page } from '../model/page.js';
import type { Tries } from '../model/shard.js';
import {
  EFFECT_OF,
  isUnjudged,
  keepFirstNames,
  MAX_NAMED,
  type Unchecked,
  type UncheckedPages,
} from '../model/unchecked.js';

/** How each listed URL ended: judged, or unchecked with a code. Every one passes through here once. */
export class Outcomes {
  readonly statuses = new Counter<number>();
  readonly judgedByTemplate = new Counter();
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
    this.rows.page?.(id, page, others);
  }

  addUnchecked(listing: Listing, why: Unchecked): void {
    const same = this.#count(why, 1);
    if (isUnjudged(why)) {
      same.examples = withName(same.examples, listing.href);
      same.templates = withName(same.templates, listing.template);
    }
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

function withName(names: string[] = [], name: string): string[] {
  const last = names[MAX_NAMED - 1];
  return (last !== undefined && last <= name) || names.includes(name) ? names : keepFirstNames([...names, name]);
}
