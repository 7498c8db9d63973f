const Z = 1.96;

/** Wilson's 95% interval around the share in a sample. `size` is what the sample is worth, and infinite for a full count. */
export function intervalAround(share: number, size: number): { low: number; high: number } {
  const looseness = Z ** 2 / size;
  const centre = (share + looseness / 2) / (1 + looseness);
  const half = Math.sqrt(looseness * share * (1 - share) + looseness ** 2 / 4) / (1 + looseness);
  return { low: centre - half, high: centre + half };
}
