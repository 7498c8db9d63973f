import type { Confidence } from '../../model/old-url.js';
import { countSpecificWords, listCuts } from './forms.js';
import { differInDateOrId, slugOf } from './place.js';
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

/** Says that `target` is the successor of `source`. */
export interface Claim {
  source: Source;
  target: Target;
  ground: (typeof GROUNDS)[number];
  /** A `low` claim is suggested only if the content of the two pages confirms it. */
  confidence: Confidence | 'low';
}

/**
 * Where several old URLs claim one target, only the claim with the strongest ground stays. Two kinds stay beside it:
 * other spellings of the same URL, and URLs with the same distinctive slug, which may be earlier addresses of the same
 * page.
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
  // If the old site listed at most one of them, they may be addresses that one page has had one after the other.
  const mayBeSuccessive = rivals.filter(({ source }) => source.wasListed).length <= 1;
  const isOnePage = ({ source, target }: Claim): boolean =>
    (mayBeSuccessive ? countSpecificWords(findSharedEnd(source, target)) >= 2 : isDistinctive(slugOf(source))) &&
    source.archive === target.archive &&
    !differInDateOrId(source, best.source);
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
