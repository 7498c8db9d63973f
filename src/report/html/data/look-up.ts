import { looseForm } from '../../../model/loose-url.js';
import { pathAndQueryOf } from '../../../model/url.js';
import { LISTED_STATES } from './format.js';
import { findAllNaming } from './mentions.js';
import { asHref, spellingsOf } from './spelling.js';
import type { UrlTable } from './url-table.js';

/** A full URL, a host with or without a path, or a path. A section, which ends in `*`, is none. */
const ADDRESS = /^(https?:\/\/\S+|[\w-]+(\.[\w-]+)+(:\d+)?([/?]\S*)?|\/\S*)(?<!\*)$/i;
const LONGEST_ENDING = '/index.html'.length;

/** What a report knows of one address. */
export interface LookUp {
  /** The pages that have it, or that have another spelling of it. The closest come first. */
  pages: number[];
  /** The first of them has it letter for letter. */
  isExact: boolean;
  /** The entries of other URLs that name one of those pages, or else the address itself. */
  mentions: number[];
}

/** Undefined unless the query is one address. `urls` are those of the pages, in their search form. */
export function lookUp(table: UrlTable, urls: readonly string[], query: string): LookUp | undefined {
  if (!ADDRESS.test(query)) return undefined;
  const spellings = spellingsOf(query);
  const withoutHost = (url: string): string => (query.startsWith('/') ? url.replace(/^[^/?]*/, '') : url);
  const wanted = looseForm(spellings.at(-1) ?? '');
  const path = wanted.replace(/^[^/?]*|\?.*/g, '');
  // Only to spare most URLs the slower comparison.
  const mayFit = (url: string): boolean =>
    url.includes(path) && (pathAndQueryOf(url).length <= path.length + LONGEST_ENDING || url.includes('?'));
  const alike = [...urls.keys()].filter((row) => {
    const url = urls[row] ?? '';
    return url !== '' && mayFit(url) && withoutHost(looseForm(url)) === wanted;
  });

  const isExact = (row: number): boolean => {
    const bare = (urls[row] ?? '').replace(/^https?:\/\//, '');
    return spellings.some((typed) => typed === urls[row] || typed === withoutHost(bare));
  };
  const isListed = (row: number): boolean => LISTED_STATES.some((state) => state === table.stateOf(row));
  const exact = alike.filter(isExact);
  // The exact one may be an old URL, and then the reader also wants the listed one that differs only by a slash.
  const pages = exact.some(isListed) ? exact : [...exact, ...alike.filter((row) => !isExact(row))];
  const addresses = pages.length > 0 ? pages.map((row) => table.pages.url[row] ?? '') : [toFullUrl(table, query)];
  const mentions = [...new Set(addresses.flatMap((url) => findAllNaming(table, url)))];
  return { pages, isExact: exact.length > 0, mentions };
}

function toFullUrl({ head: { origin = '' } }: UrlTable, query: string): string {
  return asHref(query.startsWith('/') ? origin + query : query);
}
