import { parseW3cDate } from '../../model/dates.js';
import { attributeOf, type Element } from '../../model/element.js';
import { NAMESPACES } from '../../model/namespaces.js';
import { formatNumber, quote } from '../../model/wording.js';
import { tagOf } from './content-model.js';

const UNPADDED = 'written without the space around it';
const DATE = 'a date such as 2026-06-15, or a time with seconds such as 2026-06-15T12:00:00Z';

/** What a value must be, where libxml2 could only quote a pattern or a type's name. */
const EXPECTED: Record<string, string> = {
  priority: 'a number from 0.0 to 1.0, written with a point',
  rating: 'a number from 0.0 to 5.0, written with a point',
  duration: 'whole seconds, at most 28800',
  view_count: 'a whole number from 0',
  language: 'two or three lower-case letters, zh-cn or zh-tw',
  genres: 'a comma-separated list of PressRelease, Satire, Blog, OpEd, Opinion and UserGenerated',
  stock_tickers: 'up to five tickers such as NASDAQ:AMAT, separated by commas',
  restriction: 'upper-case country codes separated by spaces',
  platform: 'web, mobile or tv, separated by single spaces',
  hreflang: 'a language code such as en-GB',
  currency: 'three capital letters, such as EUR',
};

interface PlainMessage {
  message: string;
  reason: string;
  /** The attribute concerned, or empty. libxml2 may say several things about one value. */
  attribute: string;
  /** Set where engines take what only the schema rejects. */
  severity?: 'warning';
}

/** Puts one of libxml2's validity errors in plain words. */
export function rewordError(error: string, element: Element): PlainMessage {
  const [, namespace, named = '', detail = error] =
    /^Element '[^']*'(?:, attribute '({[^}]*})?([^']*)')?: ([^]*)/.exec(error) ?? [];
  const isNil = detail.includes("is not 'nillable'");
  const attribute = isNil ? 'nil' : named;
  const written = namespace || isNil ? withPrefix(attribute, element) : attribute;
  const tag = tagOf(element);
  const missing = /^The attribute '([^']*)' is required but missing/.exec(detail)?.[1];
  const about = (problem: string, reason: string): PlainMessage => ({
    message: `${tag} ${problem}.`,
    reason: `${reason} ${tag}`,
    attribute: missing ?? attribute,
  });
  if (missing) return about(`needs the attribute "${missing}"`, `lack "${missing}" on`);
  if (isNil || /^The attribute '[^']*' is not allowed/.test(detail)) {
    return about(`may not have the attribute "${written}"`, `have "${attribute}" on`);
  }
  if (detail.startsWith('Character content other than whitespace') && element.text === '') {
    return about('may not hold a CDATA section, even a blank one', 'have CDATA in');
  }
  if (detail.startsWith('Character content')) {
    return about(`may not hold text, but has ${quote(element.raw)}`, 'have text in');
  }

  const what = attribute ? `"${written}" on ${tag}` : tag;
  const value = attribute ? (attributeOf(element, written) ?? '') : element.raw;
  const expected = describeExpected(detail, attribute || element.name, value);
  const message = expected
    ? `${what} is ${quote(value)}, but must be ${expected}.`
    : `${what}: ${detail.slice(0, 300)}`;
  const isNewsTime = element.namespace === NAMESPACES.news && parseW3cDate(element.text)?.precision === 'minute';
  const isLongTitle = tag === '<video:title>' && detail.includes('maximum length');
  const severity = expected === UNPADDED || isNewsTime || isLongTitle ? 'warning' : undefined;
  return { message, reason: `have an invalid ${what}`, attribute, severity };
}

/** libxml2 names an attribute by its namespace, and the file by a prefix. */
function withPrefix(name: string, { attributes }: Element): string {
  return attributes.find((written, at) => at % 2 === 0 && written.endsWith(`:${name}`)) ?? name;
}

function describeExpected(detail: string, name: string, value: string): string | undefined {
  const set = /is not an element of the set {(.*)}/.exec(detail)?.[1]?.replaceAll("'", '').split(', ');
  if (set) return set.includes(value.trim()) ? UNPADDED : `one of ${set.join(', ')}`;
  const length = /the allowed (maximum|minimum) length of '(\d+)'/.exec(detail);
  if (length)
    return `at ${length[1] === 'maximum' ? 'most' : 'least'} ${formatNumber(Number(length[2]))} characters long`;
  if (Object.hasOwn(EXPECTED, name)) return EXPECTED[name];
  if (name === 'lastmod' || name.endsWith('_date')) return DATE;
  return /loc$|^(license|href|info|src)$/.test(name) ? 'a valid URL' : undefined;
}
