import { Counter } from '../../model/counter.js';
import { Buckets } from './buckets.js';
import type { Claim } from './claims.js';
import { compare, type Content, type Likeness, type Sketch, sketch } from './likeness.js';
import { contradict, slugOf } from './place.js';
import { coexisted, maySucceed, type Source } from './sources.js';
import type { Target } from './targets.js';
import { countWords, isDistinctive, isGeneric } from './words.js';

/** Of the parts of each page, this share must be in the other. */
const MIN_OVERLAP = 0.6;
/** Under another title, fewer parts could be the description that a product shares with its twin. */
const MIN_PARTS = 8;
/** A page is looked for by this many of its parts. */
const LEADS = 6;

/** The first new page that has some sign of an old one, and how many have it. */
interface Sighting extends Likeness {
  target: Target;
  count: number;
}

interface OldPage extends Sketch {
  source: Source;
  /** What its address suggests, and how that page compares. */
  guess: Claim | undefined;
  ofGuess?: Likeness;
  /** In the order of `names`. */
  namesakes: (Sighting | undefined)[];
  copy?: Sighting;
  lookalike?: Sighting;
}

/** Matches old pages with new ones by title and content. Add all old pages first. The new ones are not kept. */
export class ContentMatcher {
  readonly #pages: OldPage[] = [];
  /** A sign that several old pages have belongs to the template, and leads to none. */
  readonly #bySign = new Buckets<OldPage>();

  get size(): number {
    return this.#pages.length;
  }

  addOld(source: Source, content: Content, guess: Claim | undefined): void {
    // The bare front pages of two sections, such as "User guides", are copies of each other.
    const isBare = isGeneric(slugOf(source)) && (content.parts?.length ?? 0) < 2;
    const { names, digest, parts } = sketch(isBare ? { title: content.title } : content);
    const page: OldPage = { names, digest, parts, source, guess, namesakes: [] };
    this.#pages.push(page);
    for (const sign of [...page.names, page.digest, ...page.parts.slice(0, LEADS)])
      if (sign) this.#bySign.add(`${source.language} ${sign}`, page);
    if (guess) this.#bySign.add(guess.target.href, page);
  }

  /** The slug of a page that was not fetched stands in for its title. */
  addNew(target: Target, content: Content | undefined): void {
    const slug = slugOf(target);
    const own = sketch(content ?? { title: isDistinctive(slug) ? slug : undefined });
    const find = (sign: string | number | undefined): OldPage | undefined =>
      sign ? this.#bySign.only(`${target.language} ${sign}`) : undefined;
    const sight = (page: OldPage, earlier: Sighting | undefined): Sighting =>
      earlier ? Object.assign(earlier, { count: earlier.count + 1 }) : { ...compare(page, own), target, count: 1 };

    if (content) for (const page of this.#bySign.get(target.href)) page.ofGuess = compare(page, own);
    for (const name of new Set(own.names)) {
      const page = find(name);
      const at = page?.names.indexOf(name) ?? -1;
      if (page && at >= 0) page.namesakes[at] = sight(page, page.namesakes[at]);
    }
    const original = find(own.digest);
    if (original) original.copy = sight(original, original.copy);
    const votes = new Counter<OldPage>();
    for (const page of own.parts.slice(0, LEADS * 2).map(find)) if (page) votes.add(page);
    const [nearest] = votes.ranked()[0] ?? [];
    if (nearest && (compare(nearest, own).overlap ?? 0) >= MIN_OVERLAP)
      nearest.lookalike = sight(nearest, nearest.lookalike);
  }

  /** Puts into `claims` what stands now that the content is known. */
  revise(claims: Map<Source, Claim>): void {
    /** Of the claims by number: how many more the content bears out than it refutes. */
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
  const alone = (sighting: Sighting | undefined): Sighting | undefined =>
    sighting?.count === 1 && !coexisted(source, sighting.target) ? sighting : undefined;
  const claim = ({ target }: Sighting, ground: Claim['ground']): Claim | undefined => {
    if (ground === 'content' && (target.version === '' || target.version === source.version))
      return { source, target, ground, confidence: 'high' };
    // A yearly announcement has the same title every time.
    return maySucceed(source, target) && (!source.date || !contradict(source, target))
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

/** The first piece of a title is the page's own, unless it is the name of the site. */
function findOwnPiece({ namesakes: [, first] }: OldPage): number {
  return (first?.count ?? 0) > 2 ? 2 : 1;
}
