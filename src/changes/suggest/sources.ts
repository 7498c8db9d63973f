import { Counter } from '../../model/counter.js';
import { Editions } from './editions.js';
import { findRenamedLanguages } from './languages.js';
import type { Migration } from './migration.js';
import { folderKeyOf, type Place, readEdition, readPlace } from './place.js';
import { sectionKeyOf, type Survey, surveyListed, type Target } from './targets.js';

/** An old URL, with what the new site shows about it. */
export interface Source extends Place {
  /** Its language, under the code that the new site uses for it. */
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

/** Two pages that a site had at the same time are two pages, however alike their URLs. */
export function coexisted(source: Source, target: Target): boolean {
  return source.wasListed && !target.isNew;
}

/** The conditions for a match that has no pattern and no equal content to support it. */
export function mayBeSuccessor(source: Source, target: Target): boolean {
  return (
    source.archive === target.archive &&
    (target.version === '' || target.version === source.version) &&
    (source.isHostGone || source.host === target.host) &&
    !coexisted(source, target)
  );
}

/** The lost URLs and the known moves, with the listed URLs that they could lead to. */
export function readSources(migration: Migration): { sources: Source[] } & Survey {
  const { before, lost } = migration;
  const destinations = new Map(migration.moves);
  const places = new Map<string, Place>();
  for (const href of [...lost, ...destinations.keys()]) places.set(href, readPlace(href));

  const editions = new Editions();
  const hreflangs = new Map<string, string>();
  for (const { href, hreflang, isDefault } of before.list()) {
    editions.add(places.get(href) ?? readEdition(href), hreflang, isDefault);
    if (hreflang && places.has(href)) hreflangs.set(href, hreflang);
  }

  const reached = new Map<string, Target | undefined>([...destinations.values()].map((href) => [href, undefined]));
  const survey = surveyListed(migration, [...places.values()], (href) => reached.has(href));
  for (const target of survey.targets) if (reached.has(target.href)) reached.set(target.href, target);

  const sources = [...places.values()].map((place): Source => {
    const wasListed = before.has(place.href);
    if (!wasListed) editions.add(place);
    return Object.assign(place, {
      language: editions.languageOf(place, hreflangs.get(place.href), survey.editions),
      wasListed,
      isHostGone: !survey.editions.hasHost(place.host),
      neighbours: survey.kept.get(folderKeyOf(place)) ?? 0,
      sectionSize: survey.kept.get(sectionKeyOf(place)) ?? 0,
      movedTo: reached.get(destinations.get(place.href) ?? ''),
    });
  });
  const renamed = findRenamedLanguages(editions, survey.editions, countLanguageMoves(sources), before.size > 0);
  for (const source of sources) source.language = renamed.get(source.language) ?? source.language;
  return { ...survey, sources };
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
