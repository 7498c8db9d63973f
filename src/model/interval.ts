const Z = 1.96;
const ONE_SIDED_Z = 1.645;
/** From this count on, the two bounds agree. */
const FEW = 10;

/** Wilson's 95% interval around the share in a sample. `size` is what the sample is worth, and infinite for a full count. */
export function intervalAround(share: number, size: number): { low: number; high: number } {
  const looseness = Z ** 2 / size;
  const centre = (share + looseness / 2) / (1 + looseness);
  const half = Math.sqrt(looseness * share * (1 - share) + looseness ** 2 / 4) / (1 + looseness);
  return { low: centre - half, high: centre + half };
}

/**
 * The same, with more room where the sample has only a few of one kind: Wilson's bound is then too near the share, and
 * would miss it up to one time in six. The room is Poisson's, by Wilson and Hilferty.
 */
export function intervalAroundFew(share: number, size: number): { low: number; high: number } {
  const { low, high } = intervalAround(share, size);
  if (size === Infinity) return { low, high };
  const least = (part: number): number => {
    const count = part * size;
    return part * Math.max(0, 1 - 1 / (9 * count) - ONE_SIDED_Z / (3 * Math.sqrt(count))) ** 3;
  };
  const isFew = (part: number): boolean => part * size < FEW;
  return {
    low: isFew(share) ? Math.min(low, least(share)) : low,
    high: isFew(1 - share) ? Math.max(high, 1 - least(1 - share)) : high,
  };
}
