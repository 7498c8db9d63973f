import { type ContentPart, type ContentParts, HASH_LIMIT } from '../../model/content-parts.js';
import { sum } from '../../model/counter.js';

/** One of the two looks at a page. */
export interface Side {
  /** The parts that the other lacks. */
  changed: ContentPart[];
  /** The length of all its text. */
  size: number;
}

/** How two looks at a page differ. Plain JSON, since it waits on disk. */
export interface Difference {
  before: Side;
  after: Side;
  /** Set for a long page that changed only in parts that were not kept. It is equal for pages with the same change. */
  unseen?: ContentPart;
}

export function findDifference(before: ContentParts, after: ContentParts): Difference {
  const limit = Math.min(before.keptBelow, after.keptBelow);
  const sideOf = ({ parts }: ContentParts, other: ContentParts): Side => {
    const others = new Set(other.parts.map(({ hash }) => hash));
    const comparable = parts.filter(({ kind, hash }) => hash < limit || kind === 'price');
    return { changed: comparable.filter(({ hash }) => !others.has(hash)), size: sizeOf(comparable) };
  };
  const difference = { before: sideOf(before, after), after: sideOf(after, before) };
  if (before.sum === after.sum || listChanged(difference).length > 0) return difference;
  return {
    ...difference,
    unseen: { kind: 'label', size: 0, hash: (after.sum - before.sum + HASH_LIMIT) % HASH_LIMIT },
  };
}

export function listChanged({ before, after, unseen }: Difference): ContentPart[] {
  return [...before.changed, ...after.changed, ...(unseen ? [unseen] : [])];
}

export function sizeOf(parts: readonly ContentPart[]): number {
  return sum(parts, ({ size }) => size);
}
