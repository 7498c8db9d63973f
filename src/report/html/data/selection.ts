import { SEVERITIES } from '../../../model/finding.js';
import { chooseLanguage, chooseSitemap } from './choices.js';
import { admits, createPageTest, type Filter, FILTER_KEYS } from './filter.js';
import type { List } from './format.js';
import type { LookUp } from './look-up.js';
import { Search } from './search.js';
import type { UrlTable } from './url-table.js';

export interface FilteredRows {
  filter: Filter;
  isFiltered: boolean;
  /** By list: its entries that concern the filter, the most pressing first. Some may be on other pages than `pages`. */
  entries: number[][];
  /** The URLs that match, the worst first. */
  pages: number[];
  /** Set when the query is one address. */
  lookUp: LookUp | undefined;
}

const RANKS = { effect: 2, notice: 3, history: 4, sound: 5 };

/** Picks the rows that a filter leaves. In doubt it keeps a finding, and it never keeps a URL that does not match. */
export class RowFilter {
  readonly #search: Search;
  readonly #pageOrder: number[];
  readonly #entryOrder: number[];

  constructor(private readonly table: UrlTable) {
    const { pages, pageOf, head } = table;
    this.#search = new Search(table);
    const rankOfList = head.lists.map(listRank);
    const ranks = new Uint8Array(pages.url.length).fill(RANKS.sound);
    const lower = (page: number, entry: number): void =>
      void (ranks[page] = Math.min(ranks[page] ?? 0, rankOfList[head.entries.list[entry] ?? 0] ?? 0));
    pageOf.forEach(lower);
    for (const [entry, lost] of table.lostPages) for (const page of lost) lower(page, entry);

    const byClicks = (a = 0, b = 0): number => (pages.clicks[b] ?? 0) - (pages.clicks[a] ?? 0);
    // A warning on a page with many visits costs more than an error on one without.
    const atStake = pages.clicks.map((clicks, row) => (clicks > 0 && (ranks[row] ?? 0) < RANKS.effect ? clicks : 0));
    this.#pageOrder = [...pages.url.keys()]
      .filter((row) => pages.url[row])
      .sort((a, b) => (atStake[b] ?? 0) - (atStake[a] ?? 0) || (ranks[a] ?? 0) - (ranks[b] ?? 0) || byClicks(a, b));
    const fresh = head.words.indexOf('new');
    const isNew = (entry: number): number => Number(head.entries.since[entry] === fresh);
    this.#entryOrder = [...pageOf.keys()].sort((a, b) => isNew(b) - isNew(a) || byClicks(pageOf[a], pageOf[b]));
  }

  select(filter: Filter): FilteredRows {
    const { table } = this;
    const { head, pageOf, lostPages } = table;
    const matches = filter.query?.trim() ? this.#search.find(filter.query) : undefined;
    const mentions = new Set(matches?.lookUp?.mentions);
    const isWanted = this.#createEntryTest(filter);
    const isOfKind = createPageTest(table, filter);
    const [language, file] = [chooseLanguage(table, filter), chooseSitemap(table, filter)];
    const isChosen = (row: number): boolean => isOfKind(row) && language.hasPage(row) && file.hasPage(row);

    const entries = head.lists.map((): number[] => []);
    const hasEntry = new Uint8Array(table.pages.url.length);
    for (const entry of this.#entryOrder) {
      if (!isWanted(entry)) continue;
      const [list = 0, row = 0] = [head.entries.list[entry], pageOf[entry]];
      const isFound = matches?.entry(entry) ?? true;
      if (isFound && isChosen(row)) hasEntry[row] = 1;
      const lost = lostPages.get(entry)?.filter((page) => isChosen(page) && (matches?.page(page, list) ?? true));
      if (lost) for (const page of lost) hasEntry[page] = 1;
      const isConcerned = isOfKind(row) && language.concerns(entry, row) && file.concerns(entry, row);
      if (lost?.length || (isConcerned && (isFound || mentions.has(entry)))) entries[list]?.push(entry);
    }

    const needsEntry = Boolean(filter.severity ?? filter.since ?? filter.check ?? filter.target);
    const rows = this.#pageOrder.filter(
      (row) => hasEntry[row] || (!needsEntry && isChosen(row) && (matches?.page(row) ?? true)),
    );
    const first = matches?.lookUp?.pages.filter((row) => rows.includes(row)) ?? [];
    const pages = first.length > 0 ? [...first, ...rows.filter((row) => !first.includes(row))] : rows;
    const isFiltered = FILTER_KEYS.some((key) => filter[key]?.trim());
    return { filter, isFiltered, entries, pages, lookUp: matches?.lookUp };
  }

  #createEntryTest(filter: Filter): (entry: number) => boolean {
    const { lists, earlierKinds, entries, words } = this.table.head;
    const { since, target } = filter;
    const ofList = lists.map((list) => admits(filter, list));
    // What is fixed is no error any more, so it has a level and a check only for those who ask for what is fixed.
    const ofEarlier = earlierKinds.map((kind) => since !== undefined && admits(filter, kind));
    return (entry) =>
      (ofList[entries.list[entry] ?? 0] === true || ofEarlier[entries.earlierKind[entry] ?? -1] === true) &&
      (!since || words[entries.since[entry] ?? 0] === since) &&
      (!target || words[entries.locale[entry] ?? 0]?.toLowerCase() === target);
  }
}

/** Lowest for what a reader should see first: errors, warnings, side effects, notices, changes. */
export function listRank({ kind, severity = 'info' }: List): number {
  if (kind !== 'cause') return RANKS[kind];
  return severity === 'info' ? RANKS.notice : SEVERITIES.indexOf(severity);
}

/** The rows of the pages that these entries fall on, each once. The loss of a section falls on what was lost. */
export function pagesOf(table: UrlTable, entries: readonly number[]): number[] {
  const rows: number[] = [];
  const isTaken = new Uint8Array(table.pages.url.length);
  const take = (row: number): void => {
    if (!isTaken[row] && table.pages.url[row]) rows.push(row);
    isTaken[row] = 1;
  };
  for (const entry of entries) {
    take(table.pageOf[entry] ?? 0);
    table.lostPages.get(entry)?.forEach(take);
  }
  return rows;
}

/** The same as URLs. A page counts twice if the sitemaps spell it in two ways, as it does in a finding's count. */
export function urlsOf(table: UrlTable, entries: readonly number[]): string[] {
  const isRespelled = (entry: number): boolean => entry in table.head.spellings;
  const plain = pagesOf(
    table,
    entries.filter((entry) => !isRespelled(entry)),
  );
  const others = new Set(entries.filter(isRespelled).map((entry) => table.urlOf(entry)));
  return plain.map((row) => table.pages.url[row] ?? '').concat([...others]);
}
