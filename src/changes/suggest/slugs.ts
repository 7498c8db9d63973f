import { Buckets, CROWD } from './buckets.js';
import type { Claim } from './claims.js';
import { FORMS, type FormIndex, spell } from './forms.js';
import { mayShareId } from './patterns.js';
import { contradict, type Place, slugOf } from './place.js';
import { coexisted, type Source, type Target } from './sides.js';
import { isDistinctive, isGeneric, keywordsOf, withoutSeparators } from './words.js';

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
    if (!target || fitting.length > 1 || found.length >= CROWD) return undefined;
    return { source, target, ground: 'same-path', confidence: coexisted(source, target) ? 'medium' : 'high' };
  };
}

/** Finds the one listed URL that has the slug or the id of a URL that follows no pattern. */
export function matchBySlug(source: Source, index: FormIndex<Target>): Claim | undefined {
  for (const form of FORMS) {
    const spelling = spell(source, form);
    if (spelling === undefined) continue;
    const { items, end } = index.findNearest(source.language, form, spelling);
    const fitting = items.filter((target) => !contradict(source, target));
    const [target] = fitting;
    if (!target || fitting.length > 1 || items.length >= CROWD || !maySucceed(source, target)) continue;
    const claim = { source, target, ground: 'slug' } as const;
    if (form === 'id') {
      if (source.id.length >= 4 && mayShareId(source, target)) return { ...claim, confidence: 'medium' };
      continue;
    }
    const names = end.replace(/\/page\/\d+| .*/g, '').split('/');
    const telling = names.filter((name) => /\D/.test(name) && !isGeneric(name));
    if (telling.length === 0) continue;
    const isSure = isDistinctive(telling.join('-')) && !!source.id === !!target.id;
    return { ...claim, confidence: isSure ? 'high' : 'medium' };
  }
  return undefined;
}

/** Finds the one listed URL whose slug has the same words, in any order and but for fillers. */
export function createWordMatcher(targets: readonly Target[]): (source: Source) => Claim | undefined {
  const keyOf = (place: Source | Target): string => `${place.language} ${keywordsOf(slugOf(place)).sort().join('-')}`;
  const byWords = new Buckets<Target>();
  for (const target of targets) byWords.add(keyOf(target), target);
  return (source) => {
    const target = isDistinctive(slugOf(source)) ? byWords.only(keyOf(source)) : undefined;
    if (!target || !maySucceed(source, target) || contradict(source, target)) return undefined;
    // "London to Paris" is not "Paris to London".
    const inOrder = (place: Place): string => keywordsOf(slugOf(place)).join('-');
    if (inOrder(source) !== inOrder(target)) return undefined;
    return { source, target, ground: 'words', confidence: 'medium' };
  };
}

/** What a match needs that no pattern backs. */
export function maySucceed(source: Source, target: Target): boolean {
  return (
    source.language === target.language &&
    source.archive === target.archive &&
    (source.isHostGone || source.host === target.host) &&
    !coexisted(source, target)
  );
}
