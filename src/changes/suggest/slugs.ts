import { Buckets, FULL_BUCKET } from './buckets.js';
import type { Claim } from './claims.js';
import { type FormIndex, countSpecificWords, spell } from './forms.js';
import { differInDateOrId, mayShareId, type Place, slugOf } from './place.js';
import { coexisted, mayBeSuccessor, type Source } from './sources.js';
import type { Target } from './targets.js';
import { isDistinctive, keywordsOf, withoutSeparators } from './words.js';

/** Finds the listed URL that differs only in spelling, or in a host that replaced the old one. */
export function createPathMatcher(targets: readonly Target[]): (source: Source) => Claim | undefined {
  const keyOf = ({ language, path, date, id }: Source | Target): string =>
    `${language} ${withoutSeparators(path)} ${date} ${id}`;
  const byPath = new Buckets<Target>();
  for (const target of targets) byPath.add(keyOf(target), target);
  return (source) => {
    const found = byPath.get(keyOf(source));
    const fitting = found.filter((target) => (source.isHostGone ? target.isNew : target.host === source.host));
    const [target] = fitting;
    if (!target || fitting.length > 1 || found.length >= FULL_BUCKET) return undefined;
    return { source, target, ground: 'same-path', confidence: coexisted(source, target) ? 'medium' : 'high' };
  };
}

/** Finds the one listed URL that has the slug or the id of a URL that follows no pattern. */
export function matchBySlug(source: Source, index: FormIndex<Target>): Claim | undefined {
  for (const form of index.forms) {
    const spelling = spell(source, form);
    if (spelling === undefined) continue;
    const { items, end } = index.findNearest(source.language, form, spelling);
    const fitting = items.filter((target) => mayBeSuccessor(source, target) && !differInDateOrId(source, target));
    const [target] = fitting;
    if (!target || fitting.length > 1 || items.length >= FULL_BUCKET) continue;
    if (form !== 'id') return { source, target, ground: 'slug', confidence: judgeName(source, target, end) };
    if (source.id.length >= 4 && mayShareId(source, target))
      return { source, target, ground: 'slug', confidence: 'medium' };
  }
  return undefined;
}

/** `end` is what the two have in common. */
function judgeName(source: Source, target: Target, end: string): Claim['confidence'] {
  // The target's slug is counted too, because `careguide` shows that it has two words only once it is `care-guide`.
  const spelt = end.lastIndexOf('/') === 0 ? `/${slugOf(target)}` : end;
  const words = Math.max(countSpecificWords(end), countSpecificWords(spelt));
  // Without a pattern, a slug gives high confidence only if the old URL left the sitemaps as the new one entered them.
  const isSwap = source.wasListed && !source.id === !target.id && source.version === target.version;
  if (words >= 3 && isSwap) return 'high';
  return words >= 2 || (words === 1 && isNested(source, target)) ? 'medium' : 'low';
}

/** Whether one has only gained a folder, as `/docs/sort` has in `/docs/lists/sort`. */
function isNested(a: Place, b: Place): boolean {
  const [short = [], long = []] = [a.path.split('/'), b.path.split('/')].sort((x, y) => x.length - y.length);
  return long.length - short.length <= 1 && short.slice(0, -1).every((folder) => long.includes(folder));
}

/** Finds the one listed URL whose slug has the same words, but for fillers and the spelling of umlauts. */
export function createWordMatcher(targets: readonly Target[]): (source: Source) => Claim | undefined {
  const keyOf = (place: Source | Target): string => `${place.language} ${keywordsOf(slugOf(place)).join('-')}`;
  const byWords = new Buckets<Target>();
  for (const target of targets) byWords.add(keyOf(target), target);
  return (source) => {
    const target = isDistinctive(slugOf(source)) ? byWords.only(keyOf(source)) : undefined;
    if (!target || !mayBeSuccessor(source, target) || differInDateOrId(source, target)) return undefined;
    return { source, target, ground: 'words', confidence: 'medium' };
  };
}
