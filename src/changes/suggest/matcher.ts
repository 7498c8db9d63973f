import type { Confidence } from '../../model/old-url.js';
import { type Claim, settleRivals } from './claims.js';
import { type Content, ContentMatcher } from './contents.js';
import { FormIndex } from './forms.js';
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
  readonly #claims: Claim[];
  /** The lost URLs without a sure successor. */
  readonly #open = new Map<string, Source>();
  readonly #contents = new ContentMatcher();

  constructor(migration: Migration) {
    const sides = readSides(migration);
    this.#toTarget = sides.toTarget;
    this.#claims = matchAddresses(sides);
    for (const source of sides.sources) if (!source.movedTo) this.#open.set(source.href, source);
    for (const { source, confidence } of settleRivals(this.#claims))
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
    if (source) this.#contents.addOld(source, content);
    this.#open.delete(href);
  }

  addNewPage(listed: ListedUrl, content: Content): void {
    this.#contents.addNew(this.#toTarget(listed), content);
  }

  /** By lost URL. A doubtful one has none. */
  listSuggestions(): Map<string, Suggestion> {
    const claims = new Map(this.#claims.map((claim) => [claim.source, claim]));
    for (const claim of this.#contents.listClaims()) {
      const byAddress = claims.get(claim.source);
      if (!byAddress || claim.confidence === 'high') claims.set(claim.source, claim);
      else if (byAddress.target.href !== claim.target.href) claims.delete(claim.source);
    }
    const settled = settleRivals([...claims.values()]).filter(({ ground }) => ground !== 'known');
    return new Map(settled.map(({ source, target, confidence }) => [source.href, { url: target.href, confidence }]));
  }
}

function matchAddresses({ sources, targets }: Sides): Claim[] {
  const index = new FormIndex(targets);
  const byPattern = new Map(matchByPatterns(sources, index).map((claim) => [claim.source, claim]));
  const [matchByPath, matchByWords] = [createPathMatcher(targets), createWordMatcher(targets)];
  return sources.flatMap((source): Claim | [] => {
    if (source.movedTo) return { source, target: source.movedTo, ground: 'known', confidence: 'high' };
    return matchByPath(source) ?? byPattern.get(source) ?? matchBySlug(source, index) ?? matchByWords(source) ?? [];
  });
}
