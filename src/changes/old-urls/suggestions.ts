import type { OldUrl, OldUrlVerdict } from '../../model/old-url.js';
import type { Hooks } from '../../options/types.js';
import { originOf } from '../../site/url-map.js';
import type { Comparison } from '../comparison.js';
import { hasArrived } from './fates.js';
import type { KnownUrl } from './gather.js';

/** They lead nowhere, or to a wrong place. */
const ASTRAY: readonly OldUrlVerdict[] = [
  'dead',
  'home-page',
  'other-language',
  'broken-target',
  'noindex-target',
  'not-canonical-target',
];

/** Puts a listed successor into the rows that need one. The sound moves and the plan are its evidence. */
export async function addSuggestions(
  all: readonly KnownUrl[],
  comparison: Comparison,
  { now, jobs, signal }: Pick<Hooks, 'signal'> & { now: number; jobs?: number },
): Promise<void> {
  const open = all.filter(({ row }) => row.expectedUrl === undefined);
  const astray = open.filter(({ row }) => ASTRAY.includes(row.verdict));
  // Where every answer was sound, those that were not asked for are likely to have their redirects too.
  if (signal?.aborted || (astray.length === 0 && all.some(({ row }) => hasArrived(row.verdict)))) return;
  const { sites } = comparison.set;
  // Before a domain moves, its pages are still served.
  const awaitsMove = ({ url, verdict }: OldUrl): boolean =>
    verdict === 'still-served' && sites.every(({ baseUrl }) => baseUrl && originOf(baseUrl) !== originOf(url));
  const waiting = open.filter(
    ({ row, source }) => source === 'sitemaps' && ((row.verdict === 'unchecked' && !row.hops) || awaitsMove(row)),
  );
  const lost = [...astray, ...waiting].map(({ row }) => row);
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
