import type { OldUrl, OldUrlVerdict } from '../../model/old-url.js';
import { originOf } from '../../model/url.js';
import type { Hooks } from '../../options/types.js';
import type { Comparison } from '../comparison.js';
import { hasArrived } from './fates.js';
import type { KnownUrl } from './gather.js';

/** The verdicts of old URLs that lead nowhere, or to a wrong page. */
const MISDIRECTED: readonly OldUrlVerdict[] = [
  'dead',
  'home-page',
  'other-language',
  'broken-target',
  'noindex-target',
  'not-canonical-target',
];

/**
 * Suggests a listed URL for each old one that lacks a good redirect. Working redirects and the plan serve as examples.
 */
export async function addSuggestions(
  all: readonly KnownUrl[],
  comparison: Comparison,
  { now, jobs, signal }: Pick<Hooks, 'signal'> & { now: number; jobs?: number },
): Promise<void> {
  const open = all.filter(({ row }) => row.expectedUrl === undefined);
  const misdirected = open.filter(({ row }) => MISDIRECTED.includes(row.verdict));
  // If every URL that was fetched redirects well, those outside the sample probably do too, and need no suggestion.
  if (signal?.aborted || (misdirected.length === 0 && all.some(({ row }) => hasArrived(row.verdict)))) return;
  const { sites } = comparison.set;
  // Until the day that a site moves to another domain, its old pages are still served. They need a successor anyway.
  const awaitsMove = ({ url, verdict }: OldUrl): boolean =>
    verdict === 'still-served' && sites.every(({ baseUrl }) => baseUrl && originOf(baseUrl) !== originOf(url));
  const waiting = open.filter(
    ({ row, source }) => source === 'sitemaps' && ((row.verdict === 'unchecked' && !row.hops) || awaitsMove(row)),
  );
  const lost = [...misdirected, ...waiting].map(({ row }) => row);
  if (lost.length === 0) return;

  const moves = all.flatMap(({ row, landing }) => {
    const to = row.expectedUrl ?? (hasArrived(row.verdict) ? landing : undefined);
    return to !== undefined && comparison.set.store.find(to) >= 0 ? [[row.url, to] as const] : [];
  });
  const { suggestSuccessors } = await import('../suggest/suggest.js');
  const urls = lost.map(({ url }) => url);
  const suggestions = await suggestSuccessors(comparison, urls, moves, { now, jobs, signal });
  for (const row of lost) {
    const suggestion = suggestions.get(row.url);
    if (suggestion && suggestion.url !== row.finalUrl)
      [row.suggestedUrl, row.confidence] = [suggestion.url, suggestion.confidence];
  }
}
