import type { Entry } from '../../model/entry.js';
import { type Address, parseAddress, resolveAddress } from '../../model/url.js';

/** What a generator writes for a missing value, a template's own syntax, another scheme, and another host without one. */
const NO_PATH = /^(?:none|null|undefined)\b|^[^/]*:|[\s<>{}[\]"]|^(?:www\.|[\w-]+(?:\.[\w-]+)+\/)/i;

/**
 * Gives each entry with a relative URL the address that it is meant for, so that its page is checked too. Engines do
 * not do that, and the entry checks have said so.
 */
export function resolveRelativeUrls(entries: readonly Entry[], baseUrl: string): void {
  for (const entry of entries) {
    const { loc, address } = entry;
    const meant = address || !loc?.text ? undefined : findMeant(loc.text, baseUrl);
    // What is found later must name the page, and not a spelling that is no URL.
    if (loc && meant) [entry.address, entry.loc] = [meant, { ...loc, text: meant.href }];
  }
}

function findMeant(text: string, baseUrl: string): Address | undefined {
  const { protocol, host, pathname } = new URL(baseUrl);
  if (`${text}/`.startsWith(`${host}/`)) return parseAddress(`${protocol}//${text}`);
  if (NO_PATH.test(text)) return undefined;
  // A generator that lacks the site's URL lacks its path too.
  const isPlaced = text.startsWith('//') || `${text}/`.startsWith(pathname);
  return resolveAddress(isPlaced ? text : text.replace(/^\//, './'), baseUrl);
}
