import { formatNumber } from '../../model/wording.js';

const NAMED = 5;

/** "a and b and 30 more", each once. A page can repeat a tag many thousands of times. */
export function listFirst(texts: readonly string[]): string {
  const distinct = [...new Set(texts)];
  const more = distinct.length > NAMED ? [`${formatNumber(distinct.length - NAMED)} more`] : [];
  return [...distinct.slice(0, NAMED), ...more].join(' and ');
}
