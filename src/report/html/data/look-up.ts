import { looseForm } from '../../../model/loose-url.js';
import { pathAndQueryOf } from '../../../model/url.js';
import { LISTED_STATES } from './format.js';
import { asHref, decodeUrls, spellingsOf } from './spelling.js';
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
  /** From `findMentions`, for those pages, or else for the address itself. */
  mentions: Map<string, number[]>;
}

/** The texts of a report in their search form, which a search keeps from one query to the next. */
interface Texts {
  /** By page. */
  urls: readonly string[];
  messageOf: (entry: number) => string;
}

/** Undefined unless the query is one address. */
export function lookUp(table: UrlTable, { urls, messageOf }: Texts, query: string): LookUp | undefined {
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
  const isWanted = (entry: number): boolean =>
    // What an earlier run found would only crowd out what is wrong now.
    table.head.entries.earlierKind[entry] === -1 &&
    // The messages of old URLs are at hand, and rule most of them out more quickly than their links would.
    (table.listOf(entry).verdict === undefined || messageOf(entry).includes(path));
  const mentions = findMentions(table, addresses, isWanted);
  return { pages, isExact: exact.length > 0, mentions };
}

function toFullUrl({ head: { origin = '' } }: UrlTable, query: string): string {
  return asHref(query.startsWith('/') ? origin + query : query);
}

/**
 * The other end of each link. By URL: the entries of other pages whose message names it, as their alternate, their
 * canonical or the end of their redirect. Only entries that are `isWanted` are read.
 */
export function findMentions(
  table: UrlTable,
  urls: readonly string[],
  isWanted: (entry: number) => boolean,
): Map<string, number[]> {
  const asGiven = new Map(urls.map((url) => [decodeUrls(url), url]));
  const mentions = new Map<string, number[]>();
  table.pageOf.forEach((page, entry) => {
    if (!isWanted(entry)) return;
    for (const link of table.linksOf(entry)) {
      const url = asGiven.get(decodeUrls(link));
      if (url === undefined || url === table.pages.url[page]) continue;
      const entries = mentions.get(url);
      if (!entries) mentions.set(url, [entry]);
      else if (entries.at(-1) !== entry) entries.push(entry);
    }
  });
  return mentions;
}

/** The same for rows of the table of URLs, which leave out the side effects and the old URLs that lead to a page. */
export function findMentionsInFaults(table: UrlTable, rows: readonly number[]): Map<string, number[]> {
  const isFault = table.head.lists.map(({ kind, sharesSetting }) => kind === 'cause' || sharesSetting);
  return findMentions(
    table,
    rows.map((row) => table.pages.url[row] ?? ''),
    (entry) => Boolean(isFault[table.head.entries.list[entry] ?? 0] && table.pages.url[table.pageOf[entry] ?? 0]),
  );
}
