import type { Rotation } from '../model/rotation.js';
import { counted, formatNumber } from '../model/wording.js';
import { percent } from './percent.js';

/** "35,000 of 100,000 pages (35%) checked since 2026-06-01; the rest in 13 more runs, by 2026-06-20". */
export function rotationLine(rotation: Rotation): string {
  const { from, urls, checked, unanswered } = rotation;
  const since = `checked since ${from.slice(0, 10)}`;
  if (checked >= urls) return `all ${counted(urls, 'page')} ${since}`;
  return [
    `${formatNumber(checked)} of ${counted(urls, 'page')} (${percent(checked / urls)}) ${since}`,
    unanswered && `${formatNumber(unanswered)} more gave no answer that could be judged`,
    describeOutlook(rotation),
  ]
    .filter(Boolean)
    .join('; ');
}

function describeOutlook({ runsLeft, completeBy, keepNeeded }: Rotation): string | undefined {
  if (keepNeeded !== undefined)
    return `a round of the site takes about ${formatNumber(keepNeeded)} runs, more than are kept (pass --history-keep ${keepNeeded}, or raise --sample)`;
  if (runsLeft === undefined) return 'this run reached none of the rest (raise --sample)';
  if (runsLeft === 0) return undefined;
  return `the rest in ${counted(runsLeft, 'more run')}${completeBy ? `, by ${completeBy.slice(0, 10)}` : ''}`;
}
