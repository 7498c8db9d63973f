import { Counter } from '../../model/counter.js';
import { Buckets } from './buckets.js';
import type { Claim } from './claims.js';
import { compare, type Content, type Likeness, type Sketch, sketch } from './likeness.js';
import { differInDateOrId, slugOf } from './place.js';
import { coexisted, mayBeSuccessor, type Source } from './sources.js';
import type { Target } from './targets.js';
import { countWords, isDistinctive, isGeneric } from './words.js';

/** Two pages are alike if each has this share of its sentences in common with the other. */
const MIN_OVERLAP = 0.6;
/** Pages with different titles need this many sentences in common. Fewer may be a description that two products share. */
const MIN_PARTS = 8;
/** An old page is indexed under this many of its sentences. */
const INDEXED_PARTS = 6;

/** The first new page that shares a title, a digest or sentences with an old one. `count` says how many new pages do. */
interface Candidate extends Likeness {
  target: Target;
  count: number;
}

interface OldPage extends Sketch {
  source: Source;
  /** The claim that its address gave, and how alike that claim's target turned out to be. */
  guess: Claim | undefined;
  ofGuess?: Likeness;
  /** The new pages with the same title, for each of `names`. */
  namesakes: (Candidate | undefined)[];
  /** A new page with the same digest, and one with most of the same sentences. */
  copy?: Candidate;
  lookalike?: Candidate;
}

/** Matches old pages with new ones by title and content. Add all old pages first. The new ones are not kept. */
export class ContentMatcher {
  readonly #pages: OldPage[] = [];
  /**
   * By title, digest, sentence and guessed target. A text that several old pages have is the template's, and is not
   * used.
   */
  readonly #byKey = new Buckets<OldPage>();

  get size(): number {
    return this.#pages.length;
  }

  addOld(source: Source, content: Content, guess: Claim | undefined): void {
    // The nearly empty front pages of different sections, such as "User guides", look identical, so their content is
    // ignored.
    const isBare = isGeneric(slugOf(source)) && (content.parts?.length ?? 0) < 2;
    const { names, digest, parts } = sketch(isBare ? { title: content.title } : content);
    const page: OldPage = { names, digest, parts, source, guess, namesakes: [] };
    this.#pages.push(page);
    for (const key of [...page.names, page.digest, ...page.parts.slice(0, INDEXED_PARTS)])
      if (key) this.#byKey.add(`${source.language} ${key}`, page);
    if (guess) this.#byKey.add(guess.target.href, page);
  }

  /** The slug of a page that was not fetched stands in for its title. */
  addNew(target: Target, content: Content | undefined): void {
    const slug = slugOf(target);
    const own = sketch(content ?? { title: isDistinctive(slug) ? slug : undefined });
    const find = (key: string | number | undefined): OldPage | undefined =>
      key ? this.#byKey.only(`${target.language} ${key}`) : undefined;
    const addCandidate = (page: OldPage, earlier: Candidate | undefined): Candidate =>
      earlier ? Object.assign(earlier, { count: earlier.count + 1 }) : { ...compare(page, own), target, count: 1 };

    if (content) for (const page of this.#byKey.get(target.href)) page.ofGuess = compare(page, own);
    for (const name of new Set(own.names)) {
      const page = find(name);
      const at = page?.names.indexOf(name) ?? -1;
      if (page && at >= 0) page.namesakes[at] = addCandidate(page, page.namesakes[at]);
    }
    const original = find(own.digest);
    if (original) original.copy = addCandidate(original, original.copy);
    const votes = new Counter<OldPage>();
    for (const page of own.parts.slice(0, INDEXED_PARTS * 2).map(find)) if (page) votes.add(page);
    const [nearest] = votes.ranked()[0] ?? [];
    if (nearest && (compare(nearest, own).overlap ?? 0) >= MIN_OVERLAP)
      nearest.lookalike = addCandidate(nearest, nearest.lookalike);
  }

  /** Confirms, replaces or deletes the claims, now that the content of the pages is known. */
  revise(claims: Map<Source, Claim>): void {
    // Of the claims that rest on an id: those that the content confirms, minus those that it refutes.
    let balance = 0;
    for (const page of this.#pages) {
      const [byAddress, byContent] = [judgeGuess(page), matchByContent(page)];
      const disagree = byAddress && byContent && byAddress.target.href !== byContent.target.href;
      if (byAddress?.ground === 'number' && byContent) balance += disagree ? -1 : 1;
      const sure = [byContent, byAddress].find((claim) => claim?.confidence === 'high');
      const overruled = disagree && byAddress.ground === 'number' ? byContent : undefined;
      const claim = overruled ?? sure ?? (disagree ? undefined : (byAddress ?? byContent));
      if (claim) claims.set(page.source, claim);
      else claims.delete(page.source);
    }
    if (balance < 0) for (const { source, ground } of claims.values()) if (ground === 'number') claims.delete(source);
  }
}

function judgeGuess({ guess, ofGuess }: OldPage): Claim | undefined {
  if (!guess || !ofGuess) return guess?.confidence === 'low' ? undefined : guess;
  const { hasTitle, isCopy, overlap } = ofGuess;
  if (isCopy || (hasTitle && (overlap ?? 0) >= MIN_OVERLAP)) return { ...guess, confidence: 'high' };
  if (guess.confidence !== 'low') return guess;
  return (overlap ?? 0) >= MIN_OVERLAP / 2 ? { ...guess, confidence: 'medium' } : undefined;
}

function matchByContent(page: OldPage): Claim | undefined {
  const { source } = page;
  const alone = (candidate: Candidate | undefined): Candidate | undefined =>
    candidate?.count === 1 && !coexisted(source, candidate.target) ? candidate : undefined;
  const claim = ({ target }: Candidate, ground: Claim['ground']): Claim | undefined => {
    if (ground === 'content' && (target.version === '' || target.version === source.version))
      return { source, target, ground, confidence: 'high' };
    // A yearly announcement has the same title every time.
    return mayBeSuccessor(source, target) && (!source.date || !differInDateOrId(source, target))
      ? { source, target, ground, confidence: 'medium' }
      : undefined;
  };
  const [copy, lookalike] = [alone(page.copy), alone(page.lookalike)];
  if (copy) return claim(copy, 'content');

  const at = findOwnPiece(page);
  const [name = '', namesake] = [page.names[at] ?? page.names[0], alone(page.namesakes[0] ?? page.namesakes[at])];
  if (namesake && (namesake.overlap ?? 0) >= MIN_OVERLAP) return claim(namesake, 'content');
  if (lookalike && lookalike.shared >= (lookalike.hasTitle ? 2 : MIN_PARTS)) return claim(lookalike, 'title');
  if (!namesake || isGeneric(name)) return undefined;
  return countWords(name) >= 2 || (namesake.overlap ?? 0) > 0 ? claim(namesake, 'title') : undefined;
}

/**
 * Which of `names` is the page's own part of its title: the first piece, unless many pages have that, as a site's name.
 */
function findOwnPiece({ namesakes: [, first] }: OldPage): number {
  return (first?.count ?? 0) > 2 ? 2 : 1;
}
