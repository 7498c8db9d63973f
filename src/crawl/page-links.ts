import type { Listing } from '../model/listing.js';
import {
  choosesVersion,
  hasAlternatesToJudge,
  isIndexable,
  isPage,
  isSameUrl,
  isXDefault,
  localesOf,
  type Page,
  type PageAlternate,
} from '../model/page.js';
import { hidesPage } from '../model/status.js';
import { EFFECT_OF } from '../model/unchecked.js';
import { isUnderPrefix } from '../site/url-map.js';
import { answerUnseen, isOnlyDefault, type PageLink, type PageLinks } from '../sitemaps/set/link-judge.js';
import type { SitemapSet } from '../sitemaps/sitemap-set.js';
import type { FetchedPages } from './fetched-pages.js';
import type { CrawlPlan } from './plan.js';
import type { Suspects } from './suspects.js';

/** Looks for the other half of an hreflang link wherever Google would: in sitemaps, in the head and in `Link` headers. */
export class FetchedLinks implements PageLinks {
  constructor(
    private readonly fetched: FetchedPages,
    private readonly plan: CrawlPlan,
    private readonly set: SitemapSet,
    private readonly suspects: Suspects,
  ) {}

  answer(listing: Listing, link: PageAlternate): ReturnType<PageLinks['answer']> {
    const { href: from, first } = listing;
    // Whether it was fetched for some other page differs from shard to shard.
    if (this.plan.isPassedOver(first) && !this.suspects.has(link.href)) return 'unchecked';
    if (this.#isAnswered(from, link)) return 'mutual';
    const target = this.fetched.visitOf(link.href);
    if (isPage(target)) return hidesPage(target.status) ? 'unchecked' : undefined;
    const isOutOfReach = target && ['barred', 'reported'].includes(EFFECT_OF[target.code]);
    return isOutOfReach ? answerUnseen(listing, link) : 'unchecked';
  }

  linksOf(listing: Listing): ReturnType<PageLinks['linksOf']> {
    if (!this.plan.has(listing.id)) return undefined;
    const page = this.fetched.visitOf(listing.href);
    if (!isPage(page) || !hasAlternatesToJudge(page) || page.alternates.length === 0) return undefined;
    // The sitemap's own have been judged, and a URL under two codes is still one link.
    const judged = new Set(
      this.plan.entriesOf(listing).flatMap(({ alternates }) => alternates.map(({ href }) => href)),
    );
    const links = page.alternates.flatMap((link): PageLink[] => {
      if (judged.has(link.href)) return [];
      judged.add(link.href);
      return [{ ...link, isOnlyDefault: isOnlyDefault(page.alternates, link), ...this.#settle(page, link) }];
    });
    return { locale: localesOf(page.url, page.alternates)[0], links };
  }

  #isAnswered(from: string, { hreflang, href }: PageAlternate): boolean {
    const target = this.fetched.visitOf(href);
    if (!isPage(target)) return false;
    return (isXDefault(hreflang) && choosesVersion(target)) || (isIndexable(target) && names(target.alternates, from));
  }

  #settle(page: Page, link: PageAlternate): Pick<PageLink, 'state' | 'onPage'> {
    const { fetched } = this;
    const { href } = link;
    if (isSameUrl(href, page.url)) return { state: 'self' };
    if (fetched.log.shareAlternates(page.url, href) && names(page.alternates, page.url)) return { state: 'mutual' };
    if (this.#isAnswered(page.url, link)) return { state: 'mutual' };
    const target = fetched.visitOf(href);
    if (isPage(target) && !isIndexable(target)) return { state: 'missing' };
    if (names(fetched.listedAlternatesOf(href), page.url)) return { state: 'mutual' };
    // Where scripts may have written this link, they may write the one back too.
    if (!isPage(target) || (page.rendered && target.html && !target.rendered)) return { state: 'unchecked' };
    if (this.set.sites.some(({ hasGap, baseUrl }) => hasGap && baseUrl && isUnderPrefix(href, baseUrl)))
      return { state: 'unchecked' };
    const strayReturn = names(target.stray?.alternates ?? [], page.url);
    const doubtful = target.alternates.length === 0 && !this.#hasReadSitemapsOf(href);
    return { state: 'one-way', onPage: { strayReturn, doubtful, rendered: page.rendered && true } };
  }

  #hasReadSitemapsOf(href: string): boolean {
    const { store, sites } = this.set;
    return (
      store.find(href, true) >= 0 ||
      sites.some(({ whole, baseUrl }) => whole && baseUrl && isUnderPrefix(href, baseUrl))
    );
  }
}

function names(alternates: readonly PageAlternate[], url: string): boolean {
  return alternates.some(({ href }) => isSameUrl(href, url));
}
