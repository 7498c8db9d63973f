import { sum } from '../model/counter.js';
import type { DateProof } from '../model/date-proof.js';
import { counted, formatNumber } from '../model/wording.js';
import type { CauseWording } from './causes.js';
import { percent } from './percent.js';

// The words for how the dates held up against the content, which all formats share.

type Counts = Omit<DateProof, 'sitemap'>;

export function countFalse({ notUpdated, withoutChange }: Counts): number {
  return notUpdated + withoutChange;
}

/** The pages whose content or date changed. A page that nobody touched has a true date in any sitemap. */
export function countChanged(proof: Counts): number {
  return proof.updated + countFalse(proof);
}

export function trueShare(proof: Counts): number {
  return 1 - countFalse(proof) / proof.compared;
}

/** The most false dates first. */
export function rankProofs(proofs: readonly DateProof[] = []): DateProof[] {
  return proofs
    .filter(({ compared }) => compared > 0)
    .sort((a, b) => countFalse(b) - countFalse(a) || countChanged(b) - countChanged(a));
}

/** "93% of 900 dates proved true, but only 3 of 63 where the page or its date changed". */
function describeProof(proof: Counts): string {
  const { compared, updated } = proof;
  const changed = countChanged(proof);
  if (changed === 0) return `${counted(compared, 'page')} compared, with no change of content or date`;
  const whole = `${percent(trueShare(proof))} of ${counted(compared, 'date')} proved true`;
  if (changed === compared) return whole;
  if (updated === changed) return `${whole}, with ${counted(changed, 'page')} edited`;
  const part = updated === 0 ? 'none' : `only ${formatNumber(updated)}`;
  return `${whole}, but ${part} of the ${formatNumber(changed)} where the page or its date changed`;
}

/** One line for each sitemap, the worst first. Past `limit` lines, the last one adds up the rest. */
export function dateProofLines(proofs: readonly DateProof[] | undefined, wording: CauseWording, limit = 10): string[] {
  const ranked = rankProofs(proofs);
  const named = ranked.slice(0, ranked.length > limit ? limit - 1 : limit);
  const rest = ranked.slice(named.length);
  const lines = named.map((proof) => `${wording.shorten(proof.sitemap)}: ${describeProof(proof)}`);
  if (rest.length === 0) return lines;
  return [
    ...lines,
    `${counted(rest.length, named.length > 0 ? 'other sitemap' : 'sitemap')}: ${describeProof(addUp(rest))}`,
  ];
}

/** For where space is short: a sitemap with false dates is named, and the others are added up. */
export function briefDateProofLines(proofs: readonly DateProof[] | undefined, wording: CauseWording): string[] {
  return dateProofLines(proofs, wording, proofs?.some((proof) => countFalse(proof) > 0) ? 2 : 1);
}

function addUp(proofs: readonly DateProof[]): Counts {
  const total = (key: keyof Counts): number => sum(proofs, (proof) => proof[key]);
  return {
    compared: total('compared'),
    updated: total('updated'),
    notUpdated: total('notUpdated'),
    withoutChange: total('withoutChange'),
  };
}
