import { Counter } from '../../model/counter.js';
import { UrlIndex } from '../../store/url-list.js';
import { Editions } from './editions.js';
import type { Migration } from './migration.js';
import { folderOf, type Place, readPlace, slugOf } from './place.js';
import { listStems } from './stems.js';
import { keywordsOf, withoutSeparators } from './words.js';

export interface Target extends Place {
  language: string;
  /** The old site did not list it. */
  isNew: boolean;
}

/** What one pass over the listed URLs finds for some old ones. */
export interface Survey {
  /** At least those whose address has something in common with an old URL, and those that `isReached` names. */
  targets: Target[];
  editions: Editions;
  /** How many URLs are listed both times, by `folderOf` and by `sectionOf`. */
  kept: Counter;
}

export function surveyListed(
  { before, after }: Migration,
  old: readonly Place[],
  isReached: (href: string) => boolean,
): Survey {
  const survey: Survey = { targets: [], editions: new Editions(), kept: new Counter() };
  const { targets, editions, kept } = survey;
  // A million listed URLs and a few lost ones must not take the memory of a million.
  const signs = after.size > old.length * 2 ? new UrlIndex() : undefined;
  const groups = new UrlIndex();
  for (const place of old) {
    groups.add(folderOf(place));
    groups.add(sectionOf(place));
    if (signs) for (const sign of listSigns(place, true)) signs.add(sign);
  }
  for (const { href, hreflang, isDefault } of after.list()) {
    const [place, isNew] = [readPlace(href), !before.has(href)];
    editions.add(place, hreflang, isDefault);
    if (!isNew) for (const group of [folderOf(place), sectionOf(place)]) if (groups.has(group)) kept.add(group);
    if (!signs || isReached(href) || listSigns(place, isNew).some((sign) => signs.has(sign)))
      targets.push(Object.assign(place, { language: hreflang ?? '', isNew }));
  }
  for (const target of targets) target.language = editions.languageOf(target, target.language);
  return survey;
}

/** Its host and first folder. */
export function sectionOf({ host, path }: Place): string {
  const end = path.indexOf('/', 1);
  return `${host} ${end < 0 ? '' : path.slice(0, end)}`;
}

/** A URL can be matched by its address only with one that shares one of these. */
function listSigns(place: Place, withVariants: boolean): string[] {
  const slug = slugOf(place);
  const names = withVariants
    ? [...listStems(place).map(({ stem }) => stem), keywordsOf(slug).join('')]
    : [withoutSeparators(slug)];
  return [...names, withoutSeparators(place.path), ...(place.id ? [place.id] : [])];
}
