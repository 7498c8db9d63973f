import type { Confidence } from '../../model/old-url.js';
import { matchByAffixes } from './affixes.js';
import { type Claim, settleRivals } from './claims.js';
import { ContentMatcher } from './contents.js';
import type { Editions } from './editions.js';
import { FormIndex } from './forms.js';
import type { Content } from './likeness.js';
import type { ListedUrl, Migration } from './migration.js';
import { matchByPatterns } from './patterns.js';
import { readPlace, slugOf } from './place.js';
import { readSources, type Source } from './sources.js';
import type { Target } from './targets.js';
import { createPathMatcher, createWordMatcher, matchBySlug } from './slugs.js';

/** The listed URL that an old one should lead to. */
export interface Suggestion {
  url: string;
  confidence: Confidence;
}

/**
 * Finds the successors of lost URLs. The constructor matches them by address. To match by content too, call `addOldPage`
 * for the pages that it `wants`, then `addNewPage`, and last `listSuggestions`.
 */
export class Matcher {
  readonly #editions: Editions;
  readonly #claims: Map<Source, Claim>;
  /** The lost URLs without a sure successor. */
  readonly #open = new Map<string, Source>();
  readonly #contents = new ContentMatcher();

  constructor(private readonly migration: Migration) {
    const { sources, targets, editions } = readSources(migration);
    this.#editions = editions;
    this.#claims = matchAddresses(sources, targets);
    for (const source of sources) if (!source.movedTo) this.#open.set(source.href, source);
    // A match by id stays open: the old and the new system may both count from 1, and only the content can show that.
    for (const { source, confidence, ground } of settleRivals(this.#claims.values()))
      if (confidence === 'high' && ground !== 'number') this.#open.delete(source.href);
  }

  get wantsOldPages(): boolean {
    return this.#open.size > 0;
  }

  get wantsNewPages(): boolean {
    return this.#contents.size > 0;
  }

  readonly wants = (href: string): boolean => this.#open.has(href);

  addOldPage(href: string, content: Content): void {
    const source = this.#open.get(href);
    if (source) this.#contents.addOld(source, content, this.#claims.get(source));
    this.#open.delete(href);
  }

  /** Add every listed URL, those that were not fetched too: a title counts only if no other page has it. */
  addNewPage({ href, hreflang }: ListedUrl, content: Content | undefined): void {
    const place = readPlace(href);
    const [language, isNew] = [this.#editions.languageOf(place, hreflang), !this.migration.before.has(href)];
    this.#contents.addNew(Object.assign(place, { language, isNew }), content);
  }

  /** By lost URL. A doubtful one has none. */
  listSuggestions(): Map<string, Suggestion> {
    this.#contents.revise(this.#claims);
    const suggestions = new Map<string, Suggestion>();
    for (const { source, target, confidence } of settleRivals(this.#claims.values()))
      if (!source.movedTo && confidence !== 'low') suggestions.set(source.href, { url: target.href, confidence });
    return suggestions;
  }
}

function matchAddresses(all: readonly Source[], targets: readonly Target[]): Map<Source, Claim> {
  // URLs in a language that the new site has dropped are left out, or they would count against the patterns of the
  // others.
  const languages = new Set(targets.map(({ language }) => language));
  const sources = all.filter(({ language, movedTo }) => movedTo ?? languages.has(language));
  const claims = new Map<Source, Claim>();
  const isOpen = (source: Source): boolean => !source.movedTo && (claims.get(source)?.confidence ?? 'low') === 'low';
  const add = (found: (Claim | undefined)[]): void => {
    for (const claim of found) if (claim && isOpen(claim.source)) claims.set(claim.source, claim);
  };
  for (const source of sources) {
    const target = source.movedTo;
    // A known move reserves its target only if the slug stayed. Otherwise the page may have been merged into that target.
    if (target && slugOf(target) === slugOf(source))
      claims.set(source, { source, target, ground: 'known', confidence: 'high' });
  }
  // Each step has an index of its own, which is built only if needed and dropped before the next.
  const steps = [
    (): void => add(sources.map(createPathMatcher(targets))),
    (): void => {
      const index = new FormIndex(targets, sources);
      add(matchByPatterns(sources, index));
      add(sources.filter(isOpen).map((source) => matchBySlug(source, index)));
    },
    (): void => add(matchByAffixes(sources.filter(isOpen), targets)),
    (): void => add(sources.filter(isOpen).map(createWordMatcher(targets))),
  ];
  for (const step of steps) if (sources.some(isOpen)) step();
  return claims;
}
