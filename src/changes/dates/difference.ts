import { type ContentPart, type ContentParts, HASH_LIMIT, sumHashes } from '../../model/content-parts.js';
import { sum } from '../../model/counter.js';

/** The earlier or the present version of a page. */
export interface Side {
  /** The parts that the other version lacks. */
  changed: ContentPart[];
  /** The length of all its text. */
  size: number;
}

/** How two versions of a page differ. It is plain JSON, because it is kept on disk until all pages are compared. */
export interface Difference {
  before: Side;
  after: Side;
  /** By how much the sums of its parts' hashes changed. Pages with the same change have the same steps. */
  steps: number[];
  /**
   * A long page keeps only some of its parts. This stands for a change in the others, with one of `steps` as its hash.
   */
  unseen?: ContentPart;
}

export function findDifference(before: ContentParts, after: ContentParts): Difference {
  const limit = Math.min(before.keptBelow, after.keptBelow);
  const isSameText = before.wording === after.wording;
  const mayDiffer = ({ kind }: ContentPart): boolean => !isSameText || (kind !== 'prose' && kind !== 'label');
  const sideOf = ({ parts }: ContentParts, other: ContentParts): Side => {
    const others = new Set(other.parts.map(({ hash }) => hash));
    const comparable = parts.filter(({ kind, hash }) => hash < limit || kind === 'price');
    return {
      changed: comparable.filter((part) => !others.has(part.hash) && mayDiffer(part)),
      size: sizeOf(comparable),
    };
  };
  const sides = { before: sideOf(before, after), after: sideOf(after, before) };
  const steps = [minus(after.sum, before.sum), minus(after.proseSum, before.proseSum)];
  const seenStep = (isCounted: (part: ContentPart) => boolean): number =>
    minus(sumHashes(sides.after.changed.filter(isCounted)), sumHashes(sides.before.changed.filter(isCounted)));
  const [step = 0, proseStep = 0] = steps;
  const difference = { ...sides, steps: steps.filter(Boolean) };
  if (isSameText || step === seenStep(() => true)) return difference;
  const isProse = proseStep !== seenStep(({ kind }) => kind === 'prose');
  return { ...difference, unseen: { kind: isProse ? 'prose' : 'label', size: 0, hash: isProse ? proseStep : step } };
}

export function listChanged({ before, after }: Difference): ContentPart[] {
  return [...before.changed, ...after.changed];
}

export function sizeOf(parts: readonly ContentPart[]): number {
  return sum(parts, ({ size }) => size);
}

function minus(a: number, b: number): number {
  return (a - b + HASH_LIMIT) % HASH_LIMIT;
}
