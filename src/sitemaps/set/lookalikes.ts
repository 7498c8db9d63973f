import type { Lookalike } from '../../checks/context.js';
import { differsByCase } from '../../checks/url/near-duplicate.js';
import type { CheckRunner } from '../../findings/check-runner.js';
import type { UrlStore } from '../../store/url-store.js';

/** Every shard and sample asks for the same few, so that they agree. */
const PAIRS_ASKED_FOR = 100;

/** The URLs whose pages would tell whether they are one page or two. */
export function listLookalikesToFetch(store: UrlStore, { needs }: CheckRunner): string[] {
  const urls: string[] = [];
  for (const [{ href }, other] of needs.has('lookalikes') ? store.lookalikes() : []) {
    if (differsByCase(href, other.href) && urls.push(other.href, href) >= 2 * PAIRS_ASKED_FOR) break;
  }
  return urls;
}

/** An audit calls this once it has the pages. */
export function judgeLookalikes(
  store: UrlStore,
  checks: CheckRunner,
  visitOf: Lookalike['visitOf'] = () => undefined,
): void {
  if (!checks.needs.has('lookalikes')) return;
  const judge = checks.judgeListings('lookalikes');
  for (const [listing, other] of store.lookalikes()) judge(listing, { other, visitOf });
}
