import type { BrokenLink, LinkState, SetContext } from '../../checks/context.js';
import type { CheckRunner } from '../../findings/check-runner.js';
import { ListingReporter } from '../../findings/listing-reporter.js';
import { Counter } from '../../model/counter.js';
import type { ListedAlternate, Listing } from '../../model/listing.js';
import { isXDefault, type PageAlternate } from '../../model/page.js';
import { counted } from '../../model/wording.js';
import { nameHosts } from './evidence.js';
import type { HreflangMatrix } from './hreflang-matrix.js';

/** An alternate that a page names and its sitemap entry does not. `missing` means that it is no indexable page. */
export interface PageLink extends PageAlternate, Pick<BrokenLink, 'onPage' | 'isOnlyDefault'> {
  state: LinkState;
}

/** What the fetched pages add to the alternates of the sitemaps. */
export interface PageLinks {
  /** What the target's own page says to a link that the sitemaps leave unanswered. Undefined when it changes nothing. */
  answer(from: Listing, link: PageAlternate): 'mutual' | 'unchecked' | undefined;
  /** The page's further alternates, and the locale under which it lists itself. */
  linksOf(listing: Listing): { locale: string | undefined; links: PageLink[] } | undefined;
}

/** Settles whether each alternate is returned, for the checks on broken links and for the matrix. */
export class LinkJudge {
  readonly #reporter: ListingReporter;
  readonly #hooks: ((link: BrokenLink, at?: ListedAlternate) => void)[];
  /** By origin: alternates in sitemaps whose target could not be looked for. */
  readonly #unchecked = new Counter();
  #uncheckedOnPages = 0;
  #unconfirmed = 0;

  constructor(
    private readonly facts: SetContext,
    private readonly checks: CheckRunner,
    private readonly matrix: HreflangMatrix,
  ) {
    this.#reporter = new ListingReporter(checks);
    this.#hooks = checks.ready().flatMap(({ id, alternate: hook }) => {
      if (!hook) return [];
      const report = this.#reporter.for(id);
      return (link: BrokenLink, at?: ListedAlternate) =>
        hook(link, (remark) => report({ ...remark, onPage: link.onPage && true, rendered: link.onPage?.rendered }, at));
    });
  }

  /** The alternates of a listing that are errors, unless their pages answer them. */
  listBroken({ alternates }: Listing): ListedAlternate[] {
    if (this.#hooks.length === 0) return [];
    return alternates.filter((link) => ['one-way', 'missing'].includes(this.facts.linkOf(link)));
  }

  add(listing: Listing, pages?: PageLinks): void {
    this.#reporter.current = listing;
    const isFirst = listing.id === listing.first;
    const onPage = isFirst ? pages?.linksOf(listing) : undefined;
    const locale = isFirst ? (listing.locale ?? onPage?.locale) : undefined;
    for (const link of listing.alternates) {
      const listed = this.facts.linkOf(link);
      const isOpen = listed !== 'self' && listed !== 'mutual';
      const answer = pages
        ? isOpen && pages.answer(listing, link)
        : listed === 'missing' && answerUnseen(listing, link);
      const state = answer || listed;
      if (locale !== undefined) this.matrix.add(locale, link.hreflang, state);
      if (state === 'unchecked' && listed !== 'unchecked') this.#unconfirmed++;
      else if (state === 'unchecked' && isFirst) this.#unchecked.add(link.origin);
      if (state !== 'one-way' && state !== 'missing') continue;
      const archived = { page: listing.file.archive, target: this.facts.archivedIn(link) !== undefined };
      const { hreflang, href } = link;
      const broken = { hreflang, href, from: listing.href, isOnlyDefault: isOnlyDefault(listing.alternates, link) };
      for (const check of this.#hooks) check({ ...broken, state, archived }, link);
    }
    for (const { state, ...link } of onPage?.links ?? []) {
      if (locale !== undefined) this.matrix.add(locale, link.hreflang, state);
      if (state === 'unchecked') this.#uncheckedOnPages++;
      if (state !== 'one-way') continue;
      for (const check of this.#hooks)
        check({ ...link, from: listing.href, state, archived: { page: false, target: false } });
    }
  }

  /** States what could not be settled. */
  finish(): void {
    if (this.#unchecked.size > 0) {
      const hosts = nameHosts([...this.#unchecked.keys()]);
      const reason = `${counted(this.#unchecked.total, 'alternate')} on ${hosts}, whose whole set of sitemaps was not read`;
      this.checks.coverage.havePartly('alternate-sitemaps', reason);
    }
    if (this.#unconfirmed > 0) {
      const reason = `${counted(this.#unconfirmed, 'alternate')} without a link back in the sitemaps, whose page may have one and was not read`;
      this.checks.coverage.havePartly('alternate-sitemaps', reason);
    }
    if (this.#uncheckedOnPages > 0) {
      const reason = `${counted(this.#uncheckedOnPages, 'alternate')} on pages, whose target was not read`;
      this.checks.coverage.havePartly('return-links', reason);
    }
  }
}

/**
 * Where no page can be had, the sitemaps have the last word. But an x-default that is no language's own version is often
 * a redirect by language, which no sitemap lists.
 */
export function answerUnseen({ alternates }: Listing, link: PageAlternate): 'unchecked' | undefined {
  return isOnlyDefault(alternates, link) ? 'unchecked' : undefined;
}

export function isOnlyDefault(alternates: readonly PageAlternate[], { hreflang, href }: PageAlternate): boolean {
  return isXDefault(hreflang) && !alternates.some((other) => other.href === href && !isXDefault(other.hreflang));
}
