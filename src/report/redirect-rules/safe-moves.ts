import { withoutTracking } from '../../model/tracking.js';
import type { Address } from '../../model/url.js';
import type { LeftOut, Reason } from './left-out.js';
import type { ProtectedPages } from './protected-pages.js';
import { type Dialect, exactRule, loosen, type Move } from './rule.js';
import type { Scopes } from './scopes.js';

/** Paths at which the query decides which page is shown, as in `/?p=1`. */
const SCRIPT = /^\/$|\.(php|aspx?|jsp|cgi)$/i;

/** What decides whether a rule is safe. */
export interface Surroundings {
  dialect: Dialect;
  scopes: Scopes;
  pages: ProtectedPages;
  /** Every old URL, with a target or without. */
  oldUrls: readonly Address[];
}

/** The moves for which a rule can be written that catches nothing else, each source once. */
export function keepSafeMoves(all: readonly Move[], around: Surroundings, leftOut: LeftOut): Move[] {
  const { dialect, pages } = around;
  if (dialect.queries === 'exact') markEmptyQueries(all, around);
  if (dialect.respellsFirst) markAllSpellings(all, around);
  /** Where the host cannot tell two old URLs apart, the one whose redirect works already keeps it. */
  const workingFirst = all.toSorted((a, b) => Number(b.works) - Number(a.works));
  const firstAt = new Map<string, Move>();
  for (const move of workingFirst) {
    const key = pages.keyOf(move.from) + move.from.query;
    if (!firstAt.has(key)) firstAt.set(key, move);
  }
  const findObstacle = (move: Move): Reason | undefined => {
    const { from, to } = move;
    const path = pages.keyOf(from);
    if (from.query && dialect.queries === 'none') return 'query';
    if (pages.isCaughtWith(from)) return pages.keyOf(to) === path ? 'loop' : 'page';
    // Such a host passes the query on, to a target that may have a rule for it.
    if (from.query && dialect.queries === 'by-parameter' && firstAt.has(pages.keyOf(to) + from.query)) return 'loop';
    if (firstAt.get(path + from.query)?.to.href !== to.href) return 'clash';
    if (dialect.write(exactRule(move))) return undefined;
    return from.query && dialect.write({ ...exactRule(move), query: undefined }) ? 'query' : 'text';
  };

  const kept = new Map<string, Move>();
  const sourceOf = ({ from, scope }: Move): string => (scope ? from.origin : '') + from.path;
  const refused: [Reason, Move][] = [];
  for (const move of all) {
    const reason = findObstacle(move);
    const source = sourceOf(move) + move.from.query;
    if (reason) refused.push([reason, move]);
    else if (kept.get(source)?.isOptional ?? true) kept.set(source, move);
  }
  for (const [reason, move] of refused) {
    const forAnyQuery = kept.get(sourceOf(move));
    const isCovered = forAnyQuery?.to.href === move.to.href && !forAnyQuery.isOptional && !forAnyQuery.needsEmptyQuery;
    if (!move.isOptional && !isCovered) leftOut.add(reason, move.from.href);
  }
  return [...kept.values()];
}

function markEmptyQueries(moves: readonly Move[], { pages, oldUrls }: Surroundings): void {
  const withQuery = new Set(
    oldUrls.flatMap((url) => (withoutTracking(url.href).includes('?') ? pages.keyOf(url) : [])),
  );
  for (const move of moves) {
    const { from } = move;
    move.needsEmptyQuery = SCRIPT.test(from.path) || pages.hasPathOf(from) || withQuery.has(pages.keyOf(from));
  }
}

function markAllSpellings(moves: readonly Move[], { scopes, pages, oldUrls }: Surroundings): void {
  const targets = new Map(moves.map(({ from, to }) => [from, to.href]));
  /** By loose path, the target that all its old URLs share. Empty where they share none. */
  const shared = new Map<string, string>();
  for (const url of oldUrls.filter(({ query }) => !query)) {
    const [place, target = ''] = [scopes.ofUrl(url.origin) + loosen(url.path), targets.get(url)];
    shared.set(place, (shared.get(place) ?? target) === target ? target : '');
  }
  for (const move of moves) {
    const { from, scope } = move;
    move.coversAllSpellings =
      !from.query && !pages.hasAnySpellingOf(move) && shared.get(scope + loosen(from.path)) !== '';
  }
}
