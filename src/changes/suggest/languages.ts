import { Counter } from '../../model/counter.js';
import { isLanguage, type Place } from './place.js';

/** These domains say nothing of a language: they are sold to anyone, or their country has several. */
const SILENT_DOMAINS = new Set('ai be ca cc ch co eu fm gg im in io is lu ly me sh so to tv ws'.split(' '));
/** A language that keeps less than this share of its URLs has moved. A page that lets visitors choose often stays. */
const REMNANT = 0.1;

/** The URLs of one host and locale, on one side of a move. */
class Edition {
  size = 0;
  readonly hreflangs = new Counter();
  /** How many of its URLs are the x-default of their page. */
  defaults = 0;
}

/** The languages of the old site, or of the new one. */
export class Editions {
  readonly #editions = new Map<string, Edition>();

  add(place: Place, hreflang: string | undefined, isDefault: boolean): void {
    const key = keyOf(place);
    const edition = this.#editions.get(key) ?? new Edition();
    this.#editions.set(key, edition);
    edition.size++;
    if (hreflang) edition.hreflangs.add(hreflang.toLowerCase());
    if (isDefault) edition.defaults++;
  }

  /** Empty where nothing tells. A URL without hreflang takes that of its neighbours, if they agree. */
  languageOf(place: Pick<Place, 'host' | 'locale'>, hreflang?: string, other?: Editions): string {
    if (hreflang) return hreflang.toLowerCase();
    const codes = [this, other]
      .map((side) => side && side.#editions.get(keyOf(place))?.hreflangs)
      .find((found) => found?.size);
    const [code] = codes?.size === 1 ? codes.keys() : [];
    return code ?? (place.locale || guessFromHost(place.host));
  }

  hasHost(host: string): boolean {
    return this.hosts.has(host);
  }

  #hosts: Set<string> | undefined;

  private get hosts(): Set<string> {
    return (this.#hosts ??= new Set([...this.#editions.keys()].map((key) => placeOf(key).host)));
  }

  /** Once all URLs are added. */
  listLanguages(other?: Editions): Map<string, Language> {
    const languages = new Map<string, Language>();
    for (const [key, { size, hreflangs, defaults }] of this.#editions) {
      const place = placeOf(key);
      const shares = hreflangs.size > 1 ? [...hreflangs] : [[this.languageOf(place, undefined, other), size] as const];
      for (const [code, count] of shares) {
        const language = languages.get(code) ?? { code, size: 0, defaults: 0, isStated: false, hasBareUrls: false };
        languages.set(code, language);
        language.size += count;
        language.defaults += defaults;
        language.isStated ||=
          hreflangs.size > 0 || place.locale !== '' || isLanguage(place.host.split('.', 1)[0] ?? '');
        language.hasBareUrls ||= place.locale === '';
      }
    }
    return languages;
  }
}

interface Language {
  code: string;
  size: number;
  defaults: number;
  /** By hreflang, a locale in the URL or a subdomain. Otherwise it is unknown, or a guess from the domain. */
  isStated: boolean;
  /** Some of its URLs name no locale. */
  hasBareUrls: boolean;
}

/**
 * What the new site calls those old languages that it no longer calls so: as when `/about` becomes `/en/about`, or `en`
 * becomes `en-gb`. `moves` counts the known ones, by old language and then by new.
 */
export function findRenamedLanguages(
  before: Editions,
  after: Editions,
  moves: ReadonlyMap<string, Counter>,
): Map<string, string> {
  const [old, present] = [before.listLanguages(after), after.listLanguages()];
  const missingFrom = (side: Map<string, Language>, other: Map<string, Language>): Language[] =>
    [...other.values()].filter(({ code, size }) => {
      const kept = side.get(code)?.size ?? 0;
      return kept < size * REMNANT || (kept === 1 && size > 2);
    });
  const [vanished, arrived] = [missingFrom(present, old), missingFrom(old, present)];
  const renamed = new Map<string, string>();
  for (const from of vanished) {
    const possible = arrived.filter((to) => !from.isStated || !to.isStated || isSameTongue(from, to));
    const [[followed, count] = ['', 0]] = moves.get(from.code)?.ranked() ?? [];
    const choices = [
      possible.filter(({ code }) => code === followed && count > 0 && count === moves.get(from.code)?.total),
      vanished.some((rival) => rival !== from && isSameTongue(rival, from))
        ? []
        : possible.filter((to) => isSameTongue(from, to)),
      ...(isHeir(from, vanished, arrived)
        ? [possible, possible.filter((to) => to.hasBareUrls), possible.filter((to) => to.defaults > to.size / 2)].map(
            (some) => some.filter((to) => !vanished.some((rival) => rival !== from && isSameTongue(rival, to))),
          )
        : []),
    ];
    const to = choices.find((some) => some.length === 1)?.[0];
    if (to) renamed.set(from.code, to.code);
  }
  return renamed;
}

/** Whether it is the one vanished language that no arrived one is named after, or the default among several. */
function isHeir(from: Language, vanished: Language[], arrived: Language[]): boolean {
  const orphans = vanished.filter((language) => !arrived.some((to) => isSameTongue(language, to)));
  if (!orphans.includes(from)) return false;
  const bare = orphans.filter(({ hasBareUrls }) => hasBareUrls);
  return orphans.length === 1 || from.defaults > from.size / 2 || (bare.length === 1 && bare[0] === from);
}

function isSameTongue(a: Language, b: Language): boolean {
  return a.code !== '' && a.code.split('-', 1)[0] === b.code.split('-', 1)[0];
}

const guesses = new Map<string, string>();

function guessFromHost(host: string): string {
  let guess = guesses.get(host);
  if (guess !== undefined) return guess;
  const labels = host.replace(/:\d+$/, '').split('.');
  const [first = '', last = ''] = [labels[0], labels.at(-1)];
  if (labels.length > 2 && isLanguage(first)) guess = first;
  else if (!/^[a-z]{2}$/.test(last) || SILENT_DOMAINS.has(last)) guess = '';
  else guess = `${new Intl.Locale(`und-${last}`).maximize().language}-${last === 'uk' ? 'gb' : last}`;
  guesses.set(host, guess);
  return guess;
}

function keyOf({ host, locale }: Pick<Place, 'host' | 'locale'>): string {
  return `${host} ${locale}`;
}

function placeOf(key: string): Pick<Place, 'host' | 'locale'> {
  const [host = '', locale = ''] = key.split(' ');
  return { host, locale };
}
