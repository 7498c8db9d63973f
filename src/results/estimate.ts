import type { Estimate, Finding } from '../model/finding.js';
import { intervalAround } from '../model/interval.js';
import { faultKey, type SampleSums } from '../model/shard.js';

/**
 * A Wilson interval around the weighted share. Unequal weights make a sample worth less than its size and small
 * populations make it worth more; the effective size allows for both.
 */
export function estimateShare(faulty: number, { weight, spread }: SampleSums): Estimate {
  const share = Math.min(1, faulty / weight);
  const { low, high } = intervalAround(share, weight ** 2 / spread);
  const rounded = (value: number): number => Number(Math.min(1, Math.max(0, value)).toPrecision(4));
  return { share: rounded(share), low: rounded(low), high: rounded(high) };
}

/** A fault that was seen only on pages fetched as alternates gets none: those were not drawn at random. */
export function withEstimates(finding: Finding, sums: SampleSums | undefined): Finding {
  const faulty = sums?.faulty[finding.check];
  if (!sums || !faulty) return finding;
  const reasons = finding.reasons.map((cause) => {
    const part = sums.faulty[faultKey(finding.check, cause)];
    return part ? { ...cause, estimate: estimateShare(part, sums) } : cause;
  });
  return { ...finding, reasons, estimate: estimateShare(faulty, sums) };
}
