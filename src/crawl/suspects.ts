import type { LinkJudge } from '../sitemaps/set/link-judge.js';
import { UrlIndex, UrlList } from '../store/url-list.js';
import type { UrlStore } from '../store/url-store.js';
import type { CrawlPlan } from './plan.js';

/**
 * The alternates that do not link back in the sitemaps, of the pages that a run passes over. Their own pages may link
 * back, so they are errors only once those are read. A sample would otherwise hide what `lint` finds.
 */
export class Suspects {
  /** Those that this shard fetches, with the unanswered alternates of the pages that it checks. Close it after use. */
  readonly toFetch = new UrlList();
  /** The same in every shard. */
  readonly #chosen = new UrlIndex();

  /** At most `limit` are chosen, among the URLs for which `isChosen` holds. */
  constructor(
    store: UrlStore,
    plan: CrawlPlan,
    links: LinkJudge | undefined,
    limit: number,
    isChosen: (href: string) => boolean = () => true,
  ) {
    if (!links || store.linkCount === 0) return;
    for (const listing of store.listings()) {
      const isPassedOver = plan.isPassedOver(listing.first);
      const hasRoom = this.#chosen.size < limit;
      for (const { href } of links.listBroken(listing)) {
        if (isPassedOver && hasRoom && isChosen(href)) this.#chosen.add(href);
        if (!plan.isInOtherShard(listing.first) && (!isPassedOver || this.has(href))) this.toFetch.add(href);
      }
    }
  }

  has(href: string): boolean {
    return this.#chosen.has(href);
  }
}
