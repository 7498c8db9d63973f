import { unescape } from 'node:querystring';
import { memoize } from '../../model/memoize.js';
import { withoutSessionId } from '../../model/session-id.js';
import { TRACKING } from '../../model/tracking.js';
import { originAndPath, originOf } from '../../model/url.js';
import { bareHostOf } from '../../site/url-map.js';
import { languageOfCode, readMark, readPrefix } from '../old-urls/locale-marks.js';
import { isDistinctive, keywordsOf, toWords } from './words.js';

/** A URL taken apart and normalised, so that an old and a new address can be compared however each is spelled. */
export interface Place {
  href: string;
  /** Without `www.`. */
  host: string;
  /** The locale that its path or its query names, or empty. */
  locale: string;
  /** Its segments as words, each after a slash, without locale, date and id. The values of a query count as segments. */
  path: string;
  /** As much as it has of `2024-05-01`, or empty. */
  date: string;
  id: string;
  /** For the page of a tag, a category or an author: the folder that says so. */
  archive: string;
  /** The folder that names a version of the docs other than the present one, or empty. */
  version: string;
}

const PAGE_ENDING = /(?:\/(?:index|readme|default(?=\.)))?(?:\.(?:[sx]?html?|php\d?|aspx?|jsp|cfm|cgi|mdx?))?\/*$/i;
const FRONT_SCRIPT = /\/index\.php(?=\/)/i;
/** A quick test before the full reading. Every URL with a locale matches, and few others do. */
const MAY_HAVE_LOCALE = /\/[a-z]{2}(?![a-z\d])|\?/i;
const LOCALE_PARAMETER = /^(?:lang|language|locale|hl|lng)$/;
/** Like tracking parameters, these usually say only where a visitor came from. */
const REFERRER = /^(?:ref|source)$/;
const ID_PARAMETER = /^(?:p|sku|.*id)$/;
/** Their values name the page. */
const NAME_PARAMETER = /^(?:title|name|pagename|page|slug|q|route|path)$/;
const DATE =
  /\/((?:19|20)\d\d)(?:[/-](0?[1-9]|1[0-2])(?:[/-](0?[1-9]|[12]\d|3[01]))?[/-]|\/)(?=[^/]*[^\d/])(?!page\/\d)/;
const YEAR = /^(?:19|20)\d\d$/;
/** The first group is the id, and the whole match is removed from the path. */
const IDS = [
  /\/([\da-f]{8}(?:-?[\da-f]{4}){3}-?[\da-f]{12})(?=\/)/,
  /-([\da-f]{8}(?:-?[\da-f]{4}){3}-?[\da-f]{12}|(?=[a-f]*\d)[\da-f]{12})$/,
  /(?<![-/]\d{1,9})-(?:(?:p|id|sku)-?)?(\d{4,})$/,
  /(?<=\/)(\d+)-(?=[^\d/][^/]*$)/,
  /(?<!\/page)\/(\d+)(?=\/[^/]*[^\d/][^/]*$)/,
];
const LAST_NUMBER = /\/([^/]*)(?<!\/page)\/(\d+)$|^\/(\d+)$/;
const ARCHIVES = [
  /[/-](tag|categor|kategori|author)(?:s|y|ies?|ias?|en?)?\/[^/]+(?:\/page\/\d+)?$/,
  // Deeper in a site, these are as often the name of a chapter.
  /^(?:\/blog|\/search)?\/(label|topic|collection|brand)s?\/[^/]+(?:\/page\/\d+)?$/,
];
const VERSION =
  /\/((?:v|version-?|release-)\d+(?:-\d+|-x)*|\d{1,2}(?:-\d+|-x)+|next|nightly|dev|beta|legacy|archived?)(?:-docs)?\//;
/** No real page lies deeper or has a longer URL, and the work for one grows with the square of these. */
const [MAX_SEGMENTS, MAX_LENGTH] = [16, 4096];

export function readPlace(href: string): Place {
  const url = withoutSessionId(href);
  const { origin, path: rawPath } = originAndPath(url);
  const place = { href, host: hostOf(origin), locale: '', path: '', date: '', id: '', archive: '', version: '' };
  if (url.length > MAX_LENGTH) return { ...place, path: `/${url.slice(origin.length).replaceAll('/', '-')}` };
  const segments = rawPath
    .replace(FRONT_SCRIPT, '')
    .replace(PAGE_ENDING, '')
    .split('/')
    .filter(Boolean)
    .map((segment) => toWords(segment.includes('%') ? unescape(segment) : segment));
  place.locale = takeLocale(segments);
  if (url.includes('?')) segments.push(...readQuery(url.slice(url.indexOf('?')), place));
  if (segments.length > MAX_SEGMENTS)
    segments.unshift(segments.splice(0, 1 + segments.length - MAX_SEGMENTS).join('-'));
  place.path = ['', ...segments].join('/');
  if (/\d/.test(place.path)) {
    takeDate(place);
    if (!place.id) takeId(place);
  }
  place.archive = (ARCHIVES[0]?.exec(place.path) ?? ARCHIVES[1]?.exec(place.path))?.[1] ?? '';
  place.version = VERSION.exec(place.path)?.[1]?.replace(/^\D+(?=\d)/, '') ?? '';
  return place;
}

/** Only the host and the locale. For most URLs that is several times quicker than `readPlace`. */
export function readEdition(href: string): Pick<Place, 'host' | 'locale'> {
  return MAY_HAVE_LOCALE.test(href) ? readPlace(href) : { host: hostOf(originOf(href)), locale: '' };
}

/** The last segment of its path. */
export function slugOf({ path }: Place): string {
  return path.slice(path.lastIndexOf('/') + 1);
}

/** Its host and its path, up to the slug. */
export function folderKeyOf({ host, path }: Place): string {
  return host + path.slice(0, Math.max(0, path.lastIndexOf('/')));
}

/** Whether they state different dates or ids, and so are two pages however alike the rest is. */
export function differInDateOrId(a: Place, b: Place): boolean {
  return (!!a.id && !!b.id && a.id !== b.id) || !(a.date.startsWith(b.date) || b.date.startsWith(a.date));
}

/** Memoized so that all the URLs of a host share one string. */
const hostOf = memoize(bareHostOf);

/** Takes `/de`, `/uk`, `/ch/fr` or the `/de` of `/docs/de/...` out of the segments. */
function takeLocale(segments: string[]): string {
  const [first = '', second = ''] = segments;
  if (isLocale(first))
    return segments
      .splice(0, isLanguage(second) ? 2 : 1)
      .reverse()
      .join('-');
  return isLanguage(second) && segments.length > 2 ? segments.splice(1, 1).join('') : '';
}

function isLocale(segment: string): boolean {
  return (segment.length === 2 || segment[2] === '-') && readPrefix(`/${segment}`) !== '';
}

/** Whether it names a language and not a country. Further down in a path, `/us/` is often what the page is about. */
function isLanguage(segment: string): boolean {
  return isLocale(segment) && readMark(`https://site/${segment}`).languages[0] === languageOfCode(segment)[0];
}

/** The segments that a query stands for. `?page=2` is read as `/page/2`, and `?title=Foo` as `/foo`. */
function readQuery(query: string, place: Place): string[] {
  const segments: string[] = [];
  for (const [rawName, rawValue] of [...new URLSearchParams(query)].sort(([a], [b]) => Number(a > b) - Number(a < b))) {
    const [name, value] = [toWords(rawName), toWords(rawValue)];
    if (TRACKING.test(rawName) || REFERRER.test(name)) continue;
    if (LOCALE_PARAMETER.test(name) && isLocale(value)) place.locale = value;
    else if (ID_PARAMETER.test(name) && /\d/.test(value) && !place.id) {
      place.id = value;
      segments.push(name);
    } else if (NAME_PARAMETER.test(name) && /\D/.test(value)) segments.push(...rawValue.split('/').map(toWords));
    else segments.push(name === 'paged' ? 'page' : name, value);
  }
  return segments.filter(Boolean);
}

/** A date with nothing after it is the page itself, and stays in the path. */
function takeDate(place: Place): void {
  const match = DATE.exec(place.path);
  if (!match) return;
  const [whole, ...numbers] = match;
  place.date = numbers.flatMap((number: string | undefined) => number?.padStart(2, '0') ?? []).join('-');
  place.path = place.path.replace(whole, '/');
}

function takeId(place: Place): void {
  for (const pattern of IDS) {
    const id = pattern.exec(place.path)?.[1];
    if (id === undefined || YEAR.test(id)) continue;
    place.id = id.replace(/-|^0+(?=.)/g, '');
    place.path = place.path.replace(pattern, '');
    return;
  }
  const [, before = '', number = '', alone = ''] = LAST_NUMBER.exec(place.path) ?? [];
  if (/(?:^|\/)(?:19|20)\d\d(?:\/\d\d?){0,2}$/.test(place.path)) return;
  place.id = number || alone;
  // In `/products/123` the number is all the name that the page has.
  if (number && isDistinctive(before)) place.path = place.path.slice(0, -number.length - 1);
}

/**
 * Whether an equal id means the same page. A short number may be reused, so if both have slugs, those must be alike
 * too.
 */
export function mayShareId(source: Place, target: Place): boolean {
  const [a, b] = [keywordsOf(slugOf(source)), keywordsOf(slugOf(target))];
  const isNameless = (words: string[], { href, id }: Place): boolean =>
    words.join('') === id || words.join('') === '' || href.includes('?');
  if (isNameless(a, source) || isNameless(b, target) || source.id.length >= 5) return true;
  const words = new Set(a);
  return b.filter((word) => words.has(word)).length * 2 >= Math.min(a.length, b.length);
}
