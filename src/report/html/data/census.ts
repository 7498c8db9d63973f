import { Counter } from '../../../model/counter.js';
import type { ListedPage } from '../../../results/details.js';
import type { LISTED_STATES } from './format.js';

type ListedState = (typeof LISTED_STATES)[number];
/** Counts of URLs: in each state, in all (`listed`), and with an error of their own (`faulty`). */
export type Health = Counter<ListedState | 'listed' | 'faulty'>;

export function stateOf({ status, redirected, indexable }: ListedPage): ListedState {
  if (status === undefined) return 'unchecked';
  if (redirected) return 'redirected';
  if (status >= 300 || status === 204) return 'broken';
  return indexable === 'yes' ? 'indexable' : 'excluded';
}

/** Counts over every listed URL, also those that the report has no room for. */
export class Census {
  readonly site: Health = new Counter();
  /** By the key from `PartsOfSite`. */
  readonly byPartKey = new Map<number, Health>();
  /** By the number of the file. */
  readonly byFile = new Map<number, Health>();
  /** The clicks on the URLs, and how many URLs have any. */
  readonly clicks: Health = new Counter();
  readonly clicked: Health = new Counter();
  readonly indexStates = new Counter();
  /** Of the URLs on hosts that the logs cover. */
  readonly crawled = { yes: 0, no: 0 };

  add(page: ListedPage, partKey: number, files: readonly number[], isFaulty: boolean): void {
    const state = stateOf(page);
    const count = (health: Health, amount = 1): void => {
      health.add('listed', amount);
      health.add(state, amount);
      if (isFaulty) health.add('faulty', amount);
    };
    count(this.site);
    count(healthAt(this.byPartKey, partKey));
    for (const file of files) count(healthAt(this.byFile, file));
    if (page.clicks) {
      count(this.clicks, page.clicks);
      count(this.clicked);
    }
    if (page.indexState) this.indexStates.add(page.indexState);
    if (page.crawls !== undefined) this.crawled[page.crawls > 0 ? 'yes' : 'no']++;
  }
}

export function healthAt(all: Map<number, Health>, key: number): Health {
  let health = all.get(key);
  if (!health) all.set(key, (health = new Counter()));
  return health;
}
