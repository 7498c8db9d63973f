import type { Address } from './url.js';

const LOCALE_PREFIX = /^\/[a-z]{2}(?:[-_][a-z]{2}|[-_][a-z]{4})?(?=\/|$)/i;
const IDENTIFIER = /^\d+$|\d{4}|^[\da-f-]{16,}$/;
const TEMPLATE_DEPTH = 2;

/** A leading `/fr` or `/en-gb`, or empty. */
export function localePrefixOf(path: string): string {
  return LOCALE_PREFIX.exec(path)?.[0] ?? '';
}

/**
 * The family of pages that a URL belongs to, such as `https://shop.example/fr/produits/*`: its locale and up to two
 * folders, stopping at one that is an identifier or a year.
 */
export function templateOf(address: Address): string {
  return `${address.href.slice(0, findTemplateEnd(address))}/*`;
}

/** How much of the URL stands before the `/*` of its template. */
export function findTemplateEnd({ origin, path }: Address): number {
  let end = localePrefixOf(path).length;
  for (let depth = 0; depth < TEMPLATE_DEPTH; depth++) {
    const next = path.indexOf('/', end + 1);
    if (next < 0 || next === path.length - 1 || IDENTIFIER.test(path.slice(end + 1, next))) break;
    end = next;
  }
  return origin.length + (end === path.length ? 0 : end);
}
