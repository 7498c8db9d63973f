import { toWords } from './words.js';

/** What is known of a page. */
export interface Content {
  title?: string;
  /** Equal for pages with the same content. */
  digest?: string;
  /** Hashes of its sentences. */
  parts?: readonly number[];
}

/** The little of a page that is kept for comparing it. */
export interface Sketch {
  /** Its title as words: whole, then the first and the last piece, of which one is often the name of the site. */
  names: string[];
  digest: string | undefined;
  parts: number[];
}

export interface Likeness {
  /** The titles are the same, but for a piece at the end. */
  hasTitle: boolean;
  isCopy: boolean;
  /** How many parts they have in common. */
  shared: number;
  /** What share of the longer page that is. Undefined unless both have parts. */
  overlap: number | undefined;
}

/** A long page is known well enough by this many parts, and memory stays bounded. */
const MAX_PARTS = 16;

export function sketch({ title = '', digest, parts = [] }: Content): Sketch {
  const pieces = title.split(/ [-–—|·•:»]+ /);
  const names = pieces.length > 1 ? [title, pieces[0] ?? '', pieces.at(-1) ?? ''] : [title];
  // The lowest hashes, so that two versions of a page choose much the same ones.
  const lowest = [...new Set(parts)].sort((a, b) => a - b).slice(0, MAX_PARTS);
  return { names: names.map((name) => toWords(name.trim())), digest, parts: lowest };
}

export function compare(a: Sketch, b: Sketch): Likeness {
  const nameOf = ({ names: [whole, first] }: Sketch): string | undefined => first ?? whole;
  const shared = a.parts.filter((part) => b.parts.includes(part)).length;
  const hasParts = a.parts.length > 0 && b.parts.length > 0;
  return {
    hasTitle: !!nameOf(a) && nameOf(a) === nameOf(b),
    isCopy: a.digest !== undefined && a.digest === b.digest,
    shared,
    overlap: hasParts ? shared / Math.max(a.parts.length, b.parts.length) : undefined,
  };
}
