import { type Address, hasHttpScheme, originOf, parseAddress, pathAndQueryOf } from '../model/url.js';
import { quote } from '../model/wording.js';
import { FieldError, readText } from './values.js';

const OTHER_SCHEME = /^\[?[a-z][\w+.-]*:[/\\]|^https?[:;/]\/?\/|^(https?|mailto|tel|javascript|data):|^www\.[^/]+\./i;
/** What RFC 3986 does not allow in a path or a query, and a `%` that starts no escape. */
const NEEDS_ESCAPE = /[^\w\-.~!$&'()*+,;=:@/?%]|%(?![0-9a-f]{2})/gi;
const MAY_NEED_ESCAPE = /[^\w\-.~!$&'()*+,;=:@/?]/;
/** Words, or the cells of a row that was not split, before any slash. A file's name may have spaces. */
const NOT_A_PATH = /^[^/?]*(?:[|^<>"]|\s(?!.*\.[a-z]\w*$))|^[^/?]+https?:\/\//i;
const INVISIBLE_ENDS = /^[\u200b-\u200f\u2060\ufeff]+|[\u200b\u200e\u200f\u2060\ufeff]+$/g;

export const NO_BASE = 'is relative, and no base URL is known. Give --base-url, or "sites" in the config';

/**
 * A record's URL, absolute and encoded exactly once. A relative one goes under `base`, with or without a leading slash.
 * The fragment is dropped.
 */
export function readUrl(value: unknown, field: string, base: string | undefined): Address {
  const quick = typeof value === 'string' ? parseAddress(joinToBase(value, base)) : undefined;
  return quick?.plain && quick.query === '' ? quick : readAnyUrl(value, field, base);
}

/** Also escapes the few characters that browsers leave raw and the schemas do not, such as brackets. */
export function encodedStrictly(href: string): string {
  if (!MAY_NEED_ESCAPE.test(href)) return href;
  return originOf(href) + pathAndQueryOf(href).replace(NEEDS_ESCAPE, encodeURIComponent);
}

function joinToBase(text: string, base: string | undefined): string {
  return base && text.startsWith('/') && !text.startsWith('//') ? base + text.slice(1) : text;
}

/** The general case of `readUrl`. */
export function readAnyUrl(value: unknown, field: string, base: string | undefined): Address {
  // Closing the gap, as for other text, would make a URL of two pieces.
  if (typeof value === 'string' && value.includes('\0')) throw new FieldError(field, `${quote(value)} holds a NUL`);
  const text = readText(value, field).replace(INVISIBLE_ENDS, '').normalize('NFC');
  const fail = (problem: string): FieldError => new FieldError(field, `${quote(text)} ${problem}`);
  if (/[\t\r\n]|\shttps?:\/\//.test(text)) throw fail('holds more than one URL or line');
  if (text === '' || text.startsWith('#')) throw fail('is not a URL');
  const url = URL.parse(makeAbsolute(text, base, fail));
  if (!url) throw fail('is not a URL');
  if (url.username || url.password) throw new FieldError(field, 'holds a user name or password. Remove it');
  const address = parseAddress(encodedStrictly(url.origin + url.pathname + url.search));
  if (!address) throw fail('is not a URL');
  return address;
}

function makeAbsolute(text: string, base: string | undefined, fail: (problem: string) => Error): string {
  if (hasHttpScheme(text)) return text;
  if (base) {
    const [scheme = '', , host = ''] = base.split('/');
    if (text.startsWith('//')) return scheme + text;
    if (`${text}/`.toLowerCase().startsWith(`${host}/`)) return `${scheme}//${text}`;
  }
  if (OTHER_SCHEME.test(text)) throw fail('must start with https:// or http://, or be a path');
  if (NOT_A_PATH.test(text)) throw fail('is text, not a URL. Give the URL, or start it with "/" if it is a path');
  if (!base) throw fail(NO_BASE);
  return base + text.replace(/^\//, '');
}
