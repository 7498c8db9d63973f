import { Counter } from '../../model/counter.js';
import { UrlIndex } from '../../store/url-list.js';
import { Editions, findRenamedLanguages } from './languages.js';
import { listStems } from './stems.js';
import { folderOf, type Place, readPlace, slugOf } from './place.js';
import { keywordsOf, withoutSeparators } from './words.js';

export interface ListedUrl {
  href: string;
  /** The code under which it lists itself. */
  hreflang?: string;
  /** It is its own x-default. */
  isDefault?: boolean;
}

/** The URLs of a site, before or after its move. */
export interface UrlSet {
  list(): Iterable<ListedUrl>;
  has(href: string): boolean;
}

/** All URLs are in normal form. */
export interface Migration {
  before: UrlSet;
  after: UrlSet;
  /** The old URLs that need a successor. `before` may lack them, as it does those of a log. */
  lost: readonly string[];
  /** Those that have a sound one. */
  moves: Iterable<readonly [from: string, to: string]>;
}

export interface Target extends Place {
  language: string;
  /** The old site did not list it. */
  isNew: boolean;
}

export interface Source extends Place {
  /** As the new site calls it. */
  language: string;
  wasListed: boolean;
  /** Its host lists nothing now. */
  isHostGone: boolean;
  /** How many URLs of its folder are still listed. */
  neighbours: number;
  /** How many URLs of its section, such as `/docs`, are still listed. */
  sectionSize: number;
  /** Set for a known move. */
  movedTo: Target | undefined;
}

export interface Sides {
  /** The lost URLs and the known moves. */
  sources: Source[];
  /** The listed URLs whose address has something in common with a source. */
  targets: Target[];
  /** Any listed URL. */
  toTarget: (listed: ListedUrl) => Target;
}

/** Two pages that a site had at the same time are two pages, however alike their URLs. */
export function coexisted(source: Source, target: Target): boolean {
  return source.wasListed && !target.isNew;
}

/** What a match needs that neither a pattern nor the content backs. */
export function maySucceed(source: Source, target: Target): boolean {
  return (
    source.archive === target.archive &&
    (target.version === '' || target.version === source.version) &&
    (source.isHostGone || source.host === target.host) &&
    !coexisted(source, target)
  );
}

export function readSides({ before, after, lost, moves }: Migration): Sides {
  const destinations = new Map(moves);
  const places = new Map([...lost, ...destinations.keys()].map((href) => [href, readPlace(href)]));
  const [oldEditions, newEditions] = [new Editions(), new Editions()];
  const oldHreflangs = new Map<string, string>();
  for (const { href, hreflang, isDefault = false } of before.list()) {
    oldEditions.add(places.get(href) ?? readPlace(href), hreflang, isDefault);
    if (hreflang && places.has(href)) oldHreflangs.set(href, hreflang);
  }
  for (const place of places.values()) if (!before.has(place.href)) oldEditions.add(place, undefined, false);

  // A million listed URLs and a few lost ones must not take the memory of a million.
  const signs = new UrlIndex();
  const kept = new Counter();
  for (const place of places.values()) {
    for (const sign of listSigns(place)) signs.add(sign);
    kept.set(folderOf(place), 0).set(sectionOf(place), 0);
  }
  const reached = new Set(destinations.values());
  const related: [Place, string | undefined][] = [];
  for (const { href, hreflang, isDefault = false } of after.list()) {
    const place = readPlace(href);
    newEditions.add(place, hreflang, isDefault);
    if (before.has(href)) for (const key of [folderOf(place), sectionOf(place)]) if (kept.has(key)) kept.add(key);
    if (reached.has(href) || listSigns(place).some((sign) => signs.has(sign))) related.push([place, hreflang]);
  }
  const toTarget = (place: Place, hreflang: string | undefined): Target =>
    Object.assign(place, { language: newEditions.languageOf(place, hreflang), isNew: !before.has(place.href) });
  const targets = related.map(([place, hreflang]) => toTarget(place, hreflang));
  const byHref = new Map(targets.filter(({ href }) => reached.has(href)).map((target) => [target.href, target]));

  const sources = [...places.values()].map((place) =>
    Object.assign(place, {
      language: oldEditions.languageOf(place, oldHreflangs.get(place.href), newEditions),
      wasListed: before.has(place.href),
      isHostGone: !newEditions.hasHost(place.host),
      neighbours: kept.get(folderOf(place)) ?? 0,
      sectionSize: kept.get(sectionOf(place)) ?? 0,
      movedTo: byHref.get(destinations.get(place.href) ?? ''),
    }),
  );
  const renamed = findRenamedLanguages(oldEditions, newEditions, countLanguageMoves(sources));
  for (const source of sources) source.language = renamed.get(source.language) ?? source.language;
  return { sources, targets, toTarget: ({ href, hreflang }) => toTarget(readPlace(href), hreflang) };
}

function sectionOf({ host, path }: Place): string {
  return `${host} ${path.split('/', 2)[1]}`;
}

/** A URL can be matched by its address only with one that shares one of these. */
function listSigns(place: Place): string[] {
  const stems = listStems(place).map(({ stem }) => stem);
  return [...stems, withoutSeparators(place.path), keywordsOf(slugOf(place)).join(''), ...(place.id ? [place.id] : [])];
}

function countLanguageMoves(sources: readonly Source[]): Map<string, Counter> {
  const counts = new Map<string, Counter>();
  for (const { language, movedTo } of sources) {
    if (!movedTo) continue;
    if (!counts.has(language)) counts.set(language, new Counter());
    counts.get(language)?.add(movedTo.language);
  }
  return counts;
}
