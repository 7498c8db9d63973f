import type { OldUrlSource } from '../../checks/change/url-change.js';
import type { Listing } from '../../model/listing.js';
import type { OldUrl } from '../../model/old-url.js';
import { templateOf } from '../../model/template.js';
import { parseAddress } from '../../model/url.js';
import type { UrlStore } from '../../store/url-store.js';
import { removedListings } from '../compare.js';
import type { Comparison } from '../comparison.js';

/** An old URL, and what the run has learned of it so far. */
export interface KnownUrl {
  row: OldUrl;
  /** Where it is known from. The sitemaps come before the plan, and that before exports and logs. */
  source: OldUrlSource;
  template: string;
  /** The hreflang code under which it listed itself. */
  locale?: string;
  crawls?: number;
  /**
   * The page that its redirects end at. That is `finalUrl`, without the old URL's query if the host only passed it on.
   */
  landing?: string;
  /** How many old URLs it stands for in a sample. 0 when it is not fetched. */
  weight: number;
}

/** The old URLs by their normal form, the most clicked first. `withVisited` adds those of exports and logs. */
export function gatherOldUrls(
  { set, previous, plan, unlisted }: Comparison,
  aged: AgedUrls,
  withVisited: boolean,
): Map<string, KnownUrl> {
  const all = new Map<string, KnownUrl>();
  const add = (url: string, source: OldUrlSource, listing?: Listing): KnownUrl => {
    let known = all.get(url);
    if (known) return known;
    const address = listing ? undefined : parseAddress(url);
    const template = listing?.template ?? (address ? templateOf(address) : url);
    const row: OldUrl = { url, verdict: 'unchecked' };
    const clicks = unlisted?.clicksOf(url);
    if (clicks) row.clicks = clicks;
    all.set(url, (known = { row, source, template, locale: listing?.locale, weight: 0 }));
    return known;
  };
  const stores = previous.map(({ store }) => store);
  for (const [listing, store] of removedListings(stores, set.store))
    if (!aged.has(listing, store)) add(listing.href, 'sitemaps', listing);
  for (const [url, target] of plan ?? []) {
    if (target !== undefined) add(url, 'plan').row.expectedUrl = target;
    else if (set.store.find(url) < 0) add(url, 'plan');
  }
  for (const { href, clicks, crawls } of (withVisited && unlisted?.pages()) || [])
    add(href, clicks > 0 ? 'clicks' : 'crawls').crawls = crawls;
  return unlisted ? new Map([...all].sort(([, a], [, b]) => (b.row.clicks ?? 0) - (a.row.clicks ?? 0))) : all;
}

/** The URLs that were listed only as news or in a feed. Those drop out as newer ones come, and their pages stay. */
export class AgedUrls {
  /** By store: the ids of the URLs that it also lists in an ordinary sitemap. */
  readonly #lasting = new Map<UrlStore, Set<number>>();

  /** `listing` is the first of its URL in a previous store. */
  has(listing: Listing, store: UrlStore): boolean {
    if (!isNewsOrFeed(listing)) return false;
    let lasting = this.#lasting.get(store);
    if (!lasting) {
      this.#lasting.set(store, (lasting = new Set()));
      for (const one of store.listings()) if (one.first !== one.id && !isNewsOrFeed(one)) lasting.add(one.first);
    }
    return !lasting.has(listing.id);
  }
}

function isNewsOrFeed({ hasNews, file }: Listing): boolean {
  return hasNews || file.kind === 'rss' || file.kind === 'atom';
}
