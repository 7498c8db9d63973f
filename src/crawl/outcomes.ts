import type { OtherUrls, RowListener } from '../findings/rows.js';
import { Counter, sum } from '../model/counter.js';
import type { Listing } from '../model/listing.js';
import type { Page } from '../model/page.js';
import type { PageSummary } from '../model/result.js';
import type { Tries } from '../model/shard.js';
import { EFFECT_OF, type Unchecked } from '../model/unchecked.js';

/** How each listed URL ended: judged, or unchecked with a code. Every one passes through here once. */
export class Outcomes {
  readonly statuses = new Counter<number>();
  readonly judgedByTemplate = new Counter();
  /** By reason. */
  readonly #unchecked = new Map<string, PageSummary['unchecked'][number]>();

  constructor(private readonly rows: RowListener) {}

  get unchecked(): PageSummary['unchecked'] {
    return [...this.#unchecked.values()];
  }

  /** The pages that --max-unchecked is a share of. */
  get tries(): Tries {
    const failed = sum(this.unchecked, ({ code, count }) => (EFFECT_OF[code] === 'failed' ? count : 0));
    return { tried: this.statuses.total + failed, failed };
  }

  addJudged({ id, template }: Listing, page: Page, others: OtherUrls): void {
    this.statuses.add(page.status);
    this.judgedByTemplate.add(template);
    this.rows.page?.(id, page, others);
  }

  addUnchecked(id: number, why: Unchecked): void {
    const { reason, code } = why;
    const same = this.#unchecked.get(reason);
    if (same) same.count++;
    else this.#unchecked.set(reason, { reason, code, count: 1 });
    this.rows.unchecked?.(id, why);
  }
}
