import { sum } from '../model/counter.js';
import type { Cause, Estimate, Finding } from '../model/finding.js';
import { intervalAround, intervalAroundFew } from '../model/interval.js';
import { faultKey, type PoolSums, type PossibleCopy, type SampleSums } from '../model/shard.js';

/** No estimate is given when a larger share of the site is in pools of which no page was judged. */
const MAX_UNSEEN = 0.1;

type Fault = Pick<Cause, 'reason' | 'causedBy'>;

export function noSums(): PoolSums {
  return { weight: 0, spread: 0, faulty: {} };
}

export function addPage(sums: SampleSums, pool: number, weight: number): void {
  for (const part of [sums, sums.pools?.[pool]]) {
    if (!part) continue;
    part.weight += weight;
    part.spread += weight * (weight - 1);
  }
}

/** A page counts once towards each estimate, however many faults of one check it has. */
export function addFaults(sums: SampleSums, pool: number, weight: number, check: string, faults: Fault[]): void {
  for (const key of new Set([check, ...faults.map((fault) => faultKey(check, fault))]))
    for (const part of [sums, sums.pools?.[pool]]) if (part) part.faulty[key] = (part.faulty[key] ?? 0) + weight;
}

/** The sums of all shards, with the copies that only their merge finds. */
export function mergeSums(
  shards: readonly SampleSums[],
  copies: readonly (Pick<PossibleCopy, 'weight' | 'pool'> & { occurrence: Fault & { check: string } })[],
): SampleSums {
  const pools = shards[0]?.pools?.map(({ urls }, at) => ({
    ...addUp(shards.flatMap((shard) => shard.pools?.[at] ?? [])),
    urls,
  }));
  const sums = { ...addUp(shards), ...(pools && { pools }) };
  for (const { occurrence, weight = 0, pool = 0 } of copies)
    addFaults(sums, pool, weight, occurrence.check, [occurrence]);
  return sums;
}

function addUp(parts: readonly PoolSums[]): PoolSums {
  const faulty: PoolSums['faulty'] = {};
  for (const [key, weight] of parts.flatMap((part) => Object.entries(part.faulty)))
    faulty[key] = (faulty[key] ?? 0) + weight;
  return { weight: sum(parts, ({ weight }) => weight), spread: sum(parts, ({ spread }) => spread), faulty };
}

/**
 * Each pool has a Wilson interval around its weighted share. Unequal weights make a sample worth less than its size and
 * small populations make it worth more; the effective size allows for both. The pools are drawn independently, so their
 * margins add up as squares (the method of variance estimates recovery), each counting by the size of its pool.
 */
export function estimateShare(key: string, sums: SampleSums): Estimate | undefined {
  const pools = sums.pools ?? [{ ...sums, urls: 1 }];
  const seen = pools.filter(({ weight }) => weight > 0);
  const seenUrls = sum(seen, ({ urls }) => urls);
  const unseen = 1 - seenUrls / sum(pools, ({ urls }) => urls);
  if (!sums.faulty[key] || unseen > MAX_UNSEEN) return undefined;

  const parts = seen.map(({ urls, weight, spread, faulty }) => {
    const own = Math.min(1, (faulty[key] ?? 0) / weight);
    const { low, high } = (sums.pools ? intervalAroundFew : intervalAround)(own, weight ** 2 / spread);
    const size = urls / seenUrls;
    return { share: size * own, below: size * (own - low), above: size * (high - own) };
  });
  const share = sum(parts, (part) => part.share);
  const low = share - Math.hypot(...parts.map(({ below }) => below));
  const high = share + Math.hypot(...parts.map(({ above }) => above));
  const rounded = (value: number): number => Number(Math.min(1, Math.max(0, value)).toPrecision(4));
  return { share: rounded(share), low: rounded(low * (1 - unseen)), high: rounded(high * (1 - unseen) + unseen) };
}

/** A fault that was seen only on pages fetched as alternates gets none: those were not drawn at random. */
export function withEstimates(finding: Finding, sums: SampleSums | undefined): Finding {
  const estimate = sums && estimateShare(finding.check, sums);
  if (!estimate) return finding;
  const reasons = finding.reasons.map((cause) => {
    const own = estimateShare(faultKey(finding.check, cause), sums);
    return own ? { ...cause, estimate: own } : cause;
  });
  return { ...finding, reasons, estimate };
}
