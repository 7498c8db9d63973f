import { Counter } from '../../model/counter.js';
import { UrlIndex } from '../../store/url-list.js';
import { Editions } from './editions.js';
import type { Migration } from './migration.js';
import { folderKeyOf, type Place, readPlace, slugOf } from './place.js';
import { listStems } from './stems.js';
import { keywordsOf, withoutSeparators } from './words.js';

/** A listed URL, to which an old one might be redirected. */
export interface Target extends Place {
  language: string;
  /** The old site did not list it. */
  isNew: boolean;
}

/** What the matcher needs to know of the listed URLs, gathered in one pass. */
export interface Survey {
  /** At least those whose address has something in common with an old URL, and those that `isReached` names. */
  targets: Target[];
  editions: Editions;
  /** How many URLs are listed both times, by `folderKeyOf` and by `sectionKeyOf`. */
  kept: Counter;
}

export function surveyListed(
  { before, after }: Migration,
  old: readonly Place[],
  isReached: (href: string) => boolean,
): Survey {
  const survey: Survey = { targets: [], editions: new Editions(), kept: new Counter() };
  const { targets, editions, kept } = survey;
  // If few URLs are lost, only the listed ones that share a key with them are kept, which saves the memory of the rest.
  const keys = after.size > old.length * 2 ? new UrlIndex() : undefined;
  const groups = new UrlIndex();
  for (const place of old) {
    groups.add(folderKeyOf(place));
    groups.add(sectionKeyOf(place));
    if (keys) for (const key of listKeys(place, true)) keys.add(key);
  }
  for (const { href, hreflang, isDefault } of after.list()) {
    const [place, isNew] = [readPlace(href), !before.has(href)];
    editions.add(place, hreflang, isDefault);
    if (!isNew) for (const group of [folderKeyOf(place), sectionKeyOf(place)]) if (groups.has(group)) kept.add(group);
    if (!keys || isReached(href) || listKeys(place, isNew).some((key) => keys.has(key)))
      targets.push(Object.assign(place, { language: hreflang ?? '', isNew }));
  }
  for (const target of targets) target.language = editions.languageOf(target, target.language);
  return survey;
}

/** Its host and first folder. */
export function sectionKeyOf({ host, path }: Place): string {
  const end = path.indexOf('/', 1);
  return `${host} ${end < 0 ? '' : path.slice(0, end)}`;
}

/** Two URLs can be matched by address only if they share one of these keys. */
function listKeys(place: Place, withVariants: boolean): string[] {
  const slug = slugOf(place);
  const names = withVariants
    ? [...listStems(place).map(({ stem }) => stem), keywordsOf(slug).join('')]
    : [withoutSeparators(slug)];
  return [...names, withoutSeparators(place.path), ...(place.id ? [place.id] : [])];
}
