import type { ContentDigest } from '../../model/date-proof.js';
import { Counter } from '../../model/counter.js';
import { Buckets } from './buckets.js';
import type { Claim } from './claims.js';
import { coexisted, type Source, type Target } from './sides.js';
import { isGeneric, toWords } from './words.js';

export interface Content {
  title?: string;
  digest?: ContentDigest;
}

/** Of the parts of each page, this share must be in the other. */
const MIN_OVERLAP = 0.6;
/** Without a title in common, fewer parts could be the description that a product shares with its twin. */
const MIN_PARTS = 8;
/** The parts by which a page is looked for. A long page has enough in these, and memory stays bounded. */
const MAX_PARTS = 24;

interface OldPage {
  source: Source;
  title: string;
  whole: string | undefined;
  parts: string[];
  /** The new pages with its title or much of its content. Three are enough to know that it is doubtful. */
  candidates: Candidate[];
}

interface Candidate {
  target: Target;
  hasTitle: boolean;
  isCopy: boolean;
  /** Undefined unless both pages have parts. */
  overlap: number | undefined;
}

/** Matches old pages with new ones by title and content. Add all old pages first. The new ones are not kept. */
export class ContentMatcher {
  readonly #pages: OldPage[] = [];
  readonly #bySign = new Buckets<OldPage>();

  get size(): number {
    return this.#pages.length;
  }

  addOld(source: Source, { title, digest }: Content): void {
    const page = { source, title: nameOf(title), whole: digest?.whole, parts: sampleParts(digest), candidates: [] };
    this.#pages.push(page);
    for (const sign of [`title ${page.title}`, ...page.parts, ...(page.whole ? [page.whole] : [])])
      this.#bySign.add(`${source.language} ${sign}`, page);
  }

  addNew(target: Target, { title, digest }: Content): void {
    const find = (sign: string | undefined): OldPage | undefined =>
      sign ? this.#bySign.only(`${target.language} ${sign}`) : undefined;
    const [name, parts] = [nameOf(title), sampleParts(digest)];
    const [namesake, original] = [find(name && `title ${name}`), find(digest?.whole)];
    // A part that several old pages have belongs to the template, and leads to none.
    const votes = new Counter<OldPage | undefined>();
    for (const part of parts) votes.add(find(part));
    votes.delete(undefined);
    for (const page of new Set([namesake, original, votes.ranked()[0]?.[0]])) {
      if (!page || page.candidates.length > 2) continue;
      const overlap = measureOverlap(page.parts, parts);
      const [hasTitle, isCopy] = [name !== '' && page.title === name, page === original];
      const isAlike = (overlap ?? 0) >= MIN_OVERLAP && (votes.get(page) ?? 0) >= (hasTitle ? 1 : MIN_PARTS);
      if (page === namesake || isCopy || isAlike) page.candidates.push({ target, hasTitle, isCopy, overlap });
    }
  }

  listClaims(): Claim[] {
    return this.#pages.flatMap((page) => judgeCandidates(page) ?? []);
  }
}

function judgeCandidates({ source, title, candidates }: OldPage): Claim | undefined {
  const isSame = ({ isCopy, hasTitle, overlap = 0 }: Candidate): boolean =>
    hasTitle && (isCopy || overlap >= MIN_OVERLAP);
  const same = candidates.filter(isSame);
  const [only, rival] = same.length > 0 && candidates.length < 3 ? same : candidates;
  if (!only || rival || coexisted(source, only.target)) return undefined;
  const { target, hasTitle, overlap } = only;
  if (isSame(only)) return { source, target, ground: 'content', confidence: 'high' };
  if (source.archive !== target.archive || (!source.isHostGone && source.host !== target.host)) return undefined;
  if (hasTitle && (isGeneric(title) || overlap === 0)) return undefined;
  return { source, target, ground: 'title', confidence: 'medium' };
}

/** A title without the name of the site after it, which a relaunch often changes. */
function nameOf(title: string | undefined): string {
  return toWords(title?.replace(/^(.+)\s[|·•»–—-]\s.*$/, '$1').trim() ?? '');
}

/** The lowest hashes, so that two versions of a page choose much the same ones. */
function sampleParts(digest: ContentDigest | undefined): string[] {
  return [...new Set(digest?.parts)].sort().slice(0, MAX_PARTS);
}

function measureOverlap(a: readonly string[], b: readonly string[]): number | undefined {
  if (a.length === 0 || b.length === 0) return undefined;
  return a.filter((part) => b.includes(part)).length / Math.max(a.length, b.length);
}
