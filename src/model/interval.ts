const Z = 1.96;

/** Wilson's 95% interval around the share in a sample. `size` is the effective one, and infinite for a full count. */
export function intervalAround(share: number, size: number): { low: number; high: number } {
  const looseness = Z ** 2 / size;
  const centre = (share + looseness / 2) / (1 + looseness);
  const half = Math.sqrt(looseness * share * (1 - share) + looseness ** 2 / 4) / (1 + looseness);
  return { low: centre - half, high: centre + half };
}

/**
 * The same, with room for half a page less of the rarer kind (a continuity correction). Where a sample holds only a few
 * of that kind, Wilson's bound is too near, and would miss the true share up to one time in six.
 */
export function intervalAroundFew(share: number, size: number): { low: number; high: number } {
  const { low, high } = intervalAround(share, size);
  if (share < 0.5) return { low: intervalAround(Math.max(0, share - 0.5 / size), size).low, high };
  return { low, high: intervalAround(Math.min(1, share + 0.5 / size), size).high };
}
