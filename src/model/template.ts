import type { Address } from './url.js';

const LOCALE = '/[a-zA-Z]{2}(?:[-_][a-zA-Z]{2}|[-_][a-zA-Z]{4})?(?=/|$)';
const LOCALE_PREFIX = new RegExp(`^${LOCALE}`);
/** A folder that is a number, holds a year, or is a long hexadecimal key. `{16,}` would overflow on a huge URL. */
const IDENTIFIER = String.raw`\d+/|[^/]*\d{4}|[\da-f-]{16}[\da-f-]*/`;
/** The year of a dated permalink, such as `/2026/12/27/slug/`. */
const YEAR = String.raw`/(?:19|20)\d\d(?=/(?:0?[1-9]|1[0-2])/)`;
const TEMPLATE_PATH = new RegExp(`(?:${LOCALE})?(?:${YEAR}|(?:/(?!${IDENTIFIER})[^/]*(?=/.)){0,2})`, 'y');

/** A leading `/fr` or `/en-gb`, or empty. */
export function localePrefixOf(path: string): string {
  return LOCALE_PREFIX.exec(path)?.[0] ?? '';
}

/**
 * The family of pages that a URL belongs to, such as `https://shop.example/fr/produits/*`: its locale and up to two
 * folders, stopping at one that is an identifier or a year. Dated permalinks, which have no folder before their year,
 * go by that year, so that they stay apart from the site's top pages.
 */
export function templateOf(address: Address): string {
  return `${address.href.slice(0, findTemplateEnd(address))}/*`;
}

/** How much of the URL stands before the `/*` of its template. */
export function findTemplateEnd({ origin, path }: Address): number {
  TEMPLATE_PATH.lastIndex = 0;
  const end = TEMPLATE_PATH.test(path) ? TEMPLATE_PATH.lastIndex : 0;
  return origin.length + (end === path.length ? 0 : end);
}
