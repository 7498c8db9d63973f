import type { LinkJudge } from '../sitemaps/set/link-judge.js';
import { UrlIndex } from '../store/url-list.js';
import type { UrlStore } from '../store/url-store.js';
import type { CrawlPlan } from './plan.js';

/**
 * The alternates that do not link back in the sitemaps, of the pages that a run passes over. Their own pages may link
 * back, so they are errors only once those are read. A sample would otherwise hide what `lint` finds.
 */
export class Suspects {
  /** The same in every shard. */
  readonly #chosen = new UrlIndex();

  /** At most `limit` are chosen, among the URLs for which `isChosen` holds. */
  constructor(
    private readonly store: UrlStore,
    private readonly plan: CrawlPlan,
    private readonly links: LinkJudge | undefined,
    limit: number,
    isChosen: (href: string) => boolean = () => true,
  ) {
    if (!links || store.linkCount === 0 || !(plan.sampled || plan.narrowed)) return;
    for (const listing of store.listings()) {
      if (this.#chosen.size >= limit) break;
      if (!plan.isPassedOver(listing.first)) continue;
      for (const { href } of links.listBroken(listing)) if (isChosen(href)) this.#chosen.add(href);
    }
  }

  has(href: string): boolean {
    return this.#chosen.has(href);
  }

  /** This shard's share of them, and those of its other pages, which may have failed. Some come twice. */
  *toFetch(): Generator<string> {
    const { store, plan, links } = this;
    if (!links || store.linkCount === 0) return;
    for (const listing of store.listings()) {
      if (plan.isInOtherShard(listing.first)) continue;
      for (const { href } of links.listBroken(listing))
        if (!plan.isPassedOver(listing.first) || this.has(href)) yield href;
    }
  }
}
