import { memoize } from '../../model/memoize.js';
import { localePrefixOf } from '../../model/template.js';
import { originAndPath } from '../../model/url.js';
import { bareHostOf } from '../../site/url-map.js';

/** The languages that sites are commonly translated into. With every ISO code, too many folders would pass for one. */
const LANGUAGES = new Set(
  `af ar az be bg bn bs ca cs cy da de el en es et eu fa fi fr ga gl he hi hr hu hy id is it ja ka kk ko lt lv mk ms mt nb nl
  nn no pl pt ro ru sk sl sq sr sv sw ta th tl tr uk ur uz vi zh`.split(/\s+/),
);
/** Country codes that are used as words, or that say nothing of a language. */
const NO_COUNTRY = new Set(
  'ac ad ai as cc co do eu fm gg go im in io ly me ml my pm pr qa sh so tk to tv vc ws'.split(' '),
);
/** Languages whose codes also name markets with another language. */
const ALSO_COUNTRIES = ['ar', 'be', 'ca', 'uk'];
/** By country: its languages besides the main one. */
const FURTHER_LANGUAGES: Partial<Record<string, string[]>> = {
  be: ['fr', 'de'],
  ca: ['fr'],
  ch: ['fr', 'it'],
  lu: ['de'],
  uk: ['en'],
};

/** The languages that a URL or a page may be in, the likeliest first. It is empty where nothing tells. */
export type Languages = readonly string[];

/** For an hreflang code or the `lang` of a page. */
export function languageOfCode(code: string | undefined): Languages {
  const language = /^[a-z]{2,3}(?![a-z])/.exec(code?.toLowerCase() ?? '')?.[0];
  return language === undefined ? [] : [language === 'nb' || language === 'nn' ? 'no' : language];
}

const languagesOfCountry = memoize((code: string): Languages => {
  if (NO_COUNTRY.has(code) || !/^[a-z]{2}$/.test(code)) return [];
  const main = new Intl.Locale(`und-${code}`).maximize().language;
  const isCountry = new Intl.DisplayNames('en', { type: 'region', fallback: 'none' }).of(code.toUpperCase());
  return [...(isCountry && LANGUAGES.has(main) ? languageOfCode(main) : []), ...(FURTHER_LANGUAGES[code] ?? [])];
});

/** `/se/` is for Sweden and `/sv/` for Swedish, `/uk/` for Britain or Ukrainian, and `/ch-fr/` puts the country first. */
const languagesOfLabel = memoize((label: string): Languages => {
  const [first = '', second] = label.toLowerCase().split(/[-_]/);
  const stated = LANGUAGES.has(first) ? languageOfCode(first) : [];
  const mayBeCountry = stated.length === 0 || ALSO_COUNTRIES.includes(first);
  if (second === undefined) return [...stated, ...(mayBeCountry ? languagesOfCountry(first) : [])];
  const isCountryFirst = stated.length === 0 || languagesOfCountry(first).includes(second);
  return [...stated, ...(isCountryFirst && LANGUAGES.has(second) ? languageOfCode(second) : [])];
});

/** A leading `/fr` or `/en-gb` that stands for a language or a country, or empty. */
export function readPrefix(path: string): string {
  const prefix = localePrefixOf(path);
  return prefix && languagesOfLabel(prefix.slice(1)).length > 0 ? prefix : '';
}

/** What the spelling of a URL says of its language. */
export interface LocaleMark {
  /** Equal for the URLs of one host, with or without www, and one prefix. */
  edition: string;
  /** What names the edition on any host: `de` for `/de/`, `de.shop.example` and `shop.de`. Or empty. */
  label: string;
  /** The path after the prefix. */
  rest: string;
  languages: Languages;
  /** A prefix or a subdomain names the language. False for a country's domain, which is only a hint. */
  isStated: boolean;
}

export function readMark(href: string): LocaleMark {
  const { origin, path } = originAndPath(href);
  const prefix = readPrefix(path);
  const host = readHost(origin);
  const [edition, rest] = [host.name + prefix.toLowerCase(), path.slice(prefix.length)];
  const label = prefix.slice(1).toLowerCase();
  if (label) return { edition, label, rest, languages: languagesOfLabel(label), isStated: true };
  return { edition, label: host.label, rest, languages: host.languages, isStated: host.isStated };
}

const readHost = memoize((origin: string) => {
  const name = bareHostOf(origin);
  const labels = name.replace(/:\d+$/, '').split('.');
  const [first = '', last = ''] = [labels[0], labels.at(-1)];
  if (labels.length > 2 && readPrefix(`/${first}`))
    return { name, label: first, languages: languagesOfLabel(first), isStated: true };
  const languages = languagesOfCountry(last);
  return { name, label: languages.length > 0 ? last : '', languages, isStated: false };
});
