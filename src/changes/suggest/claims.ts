import type { Confidence } from '../../model/old-url.js';
import { countTellingWords, listCuts } from './forms.js';
import { contradict, slugOf } from './place.js';
import type { Source } from './sources.js';
import type { Target } from './targets.js';
import { isDistinctive, withoutSeparators } from './words.js';

/** What a claim rests on, the strongest first. */
const GROUNDS = [
  'known',
  'same-path',
  'pattern',
  'content',
  'number',
  'slug',
  'affix',
  'other-kind',
  'title',
  'words',
] as const;

/** That a listed URL is the successor of an old one. */
export interface Claim {
  source: Source;
  target: Target;
  ground: (typeof GROUNDS)[number];
  /** A `low` one is suggested only if the pages bear it out. */
  confidence: Confidence | 'low';
}

/**
 * Of several old pages that claim one target, at most one became it: the one with the strongest ground. Spellings of
 * one URL are no rivals, and a distinctive slug may be that of one page which has moved before.
 */
export function settleRivals(claims: Iterable<Claim>): Claim[] {
  const byTarget = new Map<string, Claim[]>();
  for (const claim of claims) {
    if (claim.confidence === 'low') continue;
    const rivals = byTarget.get(claim.target.href);
    if (rivals) rivals.push(claim);
    else byTarget.set(claim.target.href, [claim]);
  }
  return [...byTarget.values()].flatMap((rivals) => (rivals.length === 1 ? rivals : settle(rivals)));
}

function settle(rivals: Claim[]): Claim[] {
  const rankOf = ({ ground }: Claim): number => GROUNDS.indexOf(ground);
  rivals.sort((a, b) => rankOf(a) - rankOf(b));
  const [best] = rivals;
  if (!best) return [];
  const isLike = (claim: Claim): boolean => identityOf(claim.source) === identityOf(best.source);
  const others = rivals.filter((claim) => !isLike(claim));
  const isTie = best.ground !== 'known' && others.some((claim) => rankOf(claim) === rankOf(best));
  const winners = isTie ? [] : rivals.filter(isLike);
  const rest = isTie ? rivals : others;
  // The old site listed one of them at most, so they may be the addresses that one page has had.
  const areGenerations = rivals.filter(({ source }) => source.wasListed).length <= 1;
  const isOnePage = ({ source, target }: Claim): boolean =>
    (areGenerations ? countTellingWords(findSharedEnd(source, target)) >= 2 : isDistinctive(slugOf(source))) &&
    source.archive === target.archive &&
    !contradict(source, best.source);
  if (!rest.every(isOnePage)) return winners;
  return [...winners, ...rest.map((claim): Claim => ({ ...claim, confidence: 'medium' }))];
}

/** The source's slug, with the folders before it that the target has too. */
function findSharedEnd(source: Source, target: Target): string {
  const cuts = listCuts(source.path);
  return source.path.slice(cuts.findLast((cut) => target.path.endsWith(source.path.slice(cut))) ?? cuts[0]);
}

function identityOf({ host, locale, path, date, id }: Source): string {
  return `${host} ${locale} ${withoutSeparators(path)} ${date} ${id}`;
}
