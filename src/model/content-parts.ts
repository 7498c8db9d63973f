import { HOUR } from './dates.js';
import type { ContentDigest } from './date-proof.js';

// How `ContentDigest.parts` spells what a page says. Run files store it, so another spelling needs another `VERSION`.

const VERSION = '1';
const HASH_LENGTH = 6;

/** A `price` is the page's own, and an `amount` is any other sum of money. A `label` is a text too short for `prose`. */
const LETTERS = {
  title: 't',
  prose: 'p',
  label: 'w',
  link: 'l',
  image: 'i',
  data: 'd',
  price: 'm',
  amount: 'a',
} as const;
const KINDS = new Map<string, PartKind>(Object.entries(LETTERS).map(([kind, letter]) => [letter, kind as PartKind]));

export type PartKind = keyof typeof LETTERS;

/** Hashes are whole numbers below this. */
export const HASH_LIMIT = 32 ** HASH_LENGTH;

/** A sentence, a link, a picture or a sum of money. */
export interface ContentPart {
  kind: PartKind;
  hash: number;
  /** Of a sentence without its numbers and the name of the page, if it has any. A template fills those in. */
  pattern?: number;
  /** The length of its text, roughly. */
  size: number;
}

export interface ContentParts {
  parts: ContentPart[];
  /** A long page keeps only its prices and the parts whose hash is below this, which are the same ones in every run. */
  keptBelow: number;
  /** The sum of the hashes of all its parts, kept or not, and the same for its prose alone. */
  sum: number;
  proseSum: number;
  /** A hash of the letters and figures of its text, however the markup cuts that into sentences. */
  wording: number;
  /** A hash of what an author may edit besides the content, such as the description. */
  extras: number;
  /** The page's scripts had run. */
  isRendered: boolean;
  /** For how many milliseconds a cache had held the answer, in whole hours. */
  cachedFor: number;
}

export function sumHashes(parts: readonly ContentPart[]): number {
  return parts.reduce((sum, { hash }) => (sum + hash) % HASH_LIMIT, 0);
}

export function formatParts({
  parts,
  keptBelow,
  sum,
  proseSum,
  wording,
  extras,
  isRendered,
  cachedFor,
}: ContentParts): string[] {
  const figures = [
    keptBelow % HASH_LIMIT,
    sum,
    proseSum,
    wording,
    extras,
    Number(isRendered),
    Math.ceil(cachedFor / HOUR),
  ];
  return [[VERSION, ...figures.map((figure) => figure.toString(32))].join(':'), ...parts.map(formatPart)];
}

/** Undefined for those of another version. */
export function parseParts({ parts: [head = '', ...parts] }: ContentDigest): ContentParts | undefined {
  const [version, ...figures] = head.split(':');
  if (version !== VERSION) return undefined;
  const [keptBelow = 0, sum = 0, proseSum = 0, wording = 0, extras = 0, rendered, hours = 0] = figures.map((figure) =>
    parseInt(figure, 32),
  );
  return {
    parts: parts.map(parsePart),
    keptBelow: keptBelow || HASH_LIMIT,
    sum,
    proseSum,
    wording,
    extras,
    isRendered: rendered === 1,
    cachedFor: hours * HOUR,
  };
}

function formatPart({ kind, hash, pattern, size }: ContentPart): string {
  const scale = Math.min(35, Math.round(3 * Math.log2(size + 1)));
  return (
    LETTERS[kind] + scale.toString(36) + hash.toString(32).padStart(HASH_LENGTH, '0') + (pattern?.toString(32) ?? '')
  );
}

function parsePart(text: string): ContentPart {
  const end = 2 + HASH_LENGTH;
  return {
    kind: KINDS.get(text.charAt(0)) ?? 'label',
    size: Math.round(2 ** (parseInt(text.charAt(1), 36) / 3)) - 1,
    hash: parseInt(text.slice(2, end), 32),
    pattern: text.length > end ? parseInt(text.slice(end), 32) : undefined,
  };
}
