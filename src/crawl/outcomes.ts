import type { OtherUrls, RowListener } from '../findings/rows.js';
import { Counter } from '../model/counter.js';
import type { Listing } from '../model/listing.js';
import type { Page } from '../model/page.js';
import type { PageSummary } from '../model/result.js';
import type { Tries } from '../model/shard.js';
import { EFFECT_OF, type Unchecked } from '../model/unchecked.js';

/** How each listed URL ended: judged, or unchecked with a code. Every one passes through here once. */
export class Outcomes {
  judged = 0;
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
    let failed = 0;
    for (const { code, count } of this.unchecked) if (EFFECT_OF[code] === 'failed') failed += count;
    return { tried: this.judged + failed, failed };
  }

  addJudged({ id, template }: Listing, page: Page, others: OtherUrls): void {
    this.judged++;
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
