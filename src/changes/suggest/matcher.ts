import type { Confidence } from '../../model/old-url.js';
import { matchByAffixes } from './affixes.js';
import { type Claim, settleRivals } from './claims.js';
import { ContentMatcher } from './contents.js';
import { FormIndex } from './forms.js';
import type { Content } from './likeness.js';
import { matchByPatterns } from './patterns.js';
import { type ListedUrl, type Migration, readSides, type Sides, type Source } from './sides.js';
import { createPathMatcher, createWordMatcher, matchBySlug } from './slugs.js';

/** The listed URL that an old one should lead to. */
export interface Suggestion {
  url: string;
  confidence: Confidence;
}

/**
 * Finds the successors of lost URLs. It matches their addresses at once. Then give it the old pages that it `wants`,
 * and after those the new pages.
 */
export class Matcher {
  readonly #toTarget: Sides['toTarget'];
  readonly #claims: Map<Source, Claim>;
  /** The lost URLs without a sure successor. */
  readonly #open = new Map<string, Source>();
  readonly #contents = new ContentMatcher();

  constructor(migration: Migration) {
    const sides = readSides(migration);
    this.#toTarget = sides.toTarget;
    this.#claims = matchAddresses(sides);
    for (const source of sides.sources) if (!source.movedTo) this.#open.set(source.href, source);
    for (const { source, confidence } of settleRivals(this.#claims.values()))
      if (confidence === 'high') this.#open.delete(source.href);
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
  addNewPage(listed: ListedUrl, content: Content | undefined): void {
    this.#contents.addNew(this.#toTarget(listed), content);
  }

  /** By lost URL. A doubtful one has none. */
  listSuggestions(): Map<string, Suggestion> {
    for (const [source, claim] of this.#contents.listClaims()) {
      if (claim) this.#claims.set(source, claim);
      else this.#claims.delete(source);
    }
    const suggestions = new Map<string, Suggestion>();
    for (const { source, target, confidence } of settleRivals(this.#claims.values()))
      if (!source.movedTo && confidence !== 'low') suggestions.set(source.href, { url: target.href, confidence });
    return suggestions;
  }
}

function matchAddresses({ sources, targets }: Sides): Map<Source, Claim> {
  const claims = new Map<Source, Claim>();
  const isOpen = (source: Source): boolean => (claims.get(source)?.confidence ?? 'low') === 'low';
  const add = (found: (Claim | undefined)[]): void => {
    for (const claim of found) if (claim && isOpen(claim.source)) claims.set(claim.source, claim);
  };
  add(
    sources.map((source) => source.movedTo && { source, target: source.movedTo, ground: 'known', confidence: 'high' }),
  );
  add(sources.map(createPathMatcher(targets)));
  const index = new FormIndex(targets);
  add(matchByPatterns(sources, index));
  add(sources.filter(isOpen).map((source) => matchBySlug(source, index)));
  if (!sources.some(isOpen)) return claims;
  add(matchByAffixes(sources.filter(isOpen), targets));
  add(sources.filter(isOpen).map(createWordMatcher(targets)));
  return claims;
}
