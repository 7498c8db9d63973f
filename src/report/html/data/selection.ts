import { SEVERITIES } from '../../../model/finding.js';
import { type List, STATES } from './format.js';
import { Search } from './search.js';
import type { UrlTable } from './url-table.js';

/** `target` is the hreflang code that a link leads to. The matrix of languages sets it. */
export const FILTER_KEYS = ['query', 'locale', 'sitemap', 'state', 'severity', 'since', 'target'] as const;
export type Filter = Partial<Record<(typeof FILTER_KEYS)[number], string>>;

/** The checks whose findings are about one link from one language to another. */
const LINK_CHECKS = ['hreflang/target-missing', 'hreflang/return-link', 'hreflang/target-broken'];

export interface FilteredRows {
  filter: Filter;
  isFiltered: boolean;
  /** By list: its entries that match, the most pressing first. */
  entries: number[][];
  /** The URLs that match, the worst first. */
  pages: number[];
  /** The query is the whole URL or path of the first page. */
  isExact: boolean;
}

const RANK_OF_SOUND = 5;

/** Picks the rows that a filter leaves. */
export class RowFilter {
  readonly #search: Search;
  readonly #pageOrder: number[];
  readonly #entryOrder: number[];

  constructor(private readonly table: UrlTable) {
    const { pages, pageOf, head } = table;
    this.#search = new Search(table);
    const rankOfList = head.lists.map(listRank);
    const ranks = new Uint8Array(pages.url.length).fill(RANK_OF_SOUND);
    pageOf.forEach((page, entry) => {
      ranks[page] = Math.min(ranks[page] ?? 0, rankOfList[head.entries.list[entry] ?? 0] ?? 0);
    });
    const byClicks = (a = 0, b = 0): number => (pages.clicks[b] ?? 0) - (pages.clicks[a] ?? 0);
    this.#pageOrder = [...pages.url.keys()]
      .filter((row) => pages.url[row])
      .sort((a, b) => (ranks[a] ?? 0) - (ranks[b] ?? 0) || byClicks(a, b));
    const fresh = head.words.indexOf('new');
    const isNew = (entry: number): number => Number(head.entries.since[entry] === fresh);
    this.#entryOrder = [...pageOf.keys()].sort((a, b) => isNew(b) - isNew(a) || byClicks(pageOf[a], pageOf[b]));
  }

  select(filter: Filter): FilteredRows {
    const { table } = this;
    const { head, pages, pageOf } = table;
    const { query, locale, sitemap, state, severity, since, target } = filter;
    const matches = query?.trim() ? this.#search.find(query) : undefined;
    const part = head.parts.findIndex(({ code }) => code === locale);
    const file = head.files.findIndex(({ location }) => location === sitemap);
    const hasFile = head.fileSets.map((set) => set.includes(file));
    const isInFile = (row: number): boolean => !sitemap || hasFile[pages.files[row] ?? -1] === true;
    const isChosen = (row: number): boolean =>
      (!state || STATES[pages.state[row] ?? -1] === state) &&
      (!locale || table.partOf(row) < 0 || table.partOf(row) === part);
    const isWanted = head.lists.map((list) => admits(filter, list));
    const wordOf = (column: number[], entry: number): string | undefined => head.words[column[entry] ?? 0];

    const entries = head.lists.map((): number[] => []);
    const hasEntry = new Uint8Array(pages.url.length);
    for (const entry of this.#entryOrder) {
      const [list = 0, row = 0] = [head.entries.list[entry], pageOf[entry]];
      if (!isWanted[list] || !isChosen(row) || (matches && !matches.entry(entry))) continue;
      if (!isInFile(row) && (file < 0 || head.entries.file[entry] !== file)) continue;
      if (since && wordOf(head.entries.since, entry) !== since) continue;
      if (target && wordOf(head.entries.locale, entry)?.toLowerCase() !== target) continue;
      entries[list]?.push(entry);
      hasEntry[row] = 1;
    }
    const needsEntry = Boolean(severity ?? since ?? target);
    const rows = this.#pageOrder.filter(
      (row) => hasEntry[row] || (!needsEntry && isChosen(row) && isInFile(row) && (matches?.page(row) ?? true)),
    );
    const exact = matches ? rows.findIndex((row) => matches.isExact(row)) : -1;
    if (exact > 0) rows.unshift(...rows.splice(exact, 1));
    const isFiltered = FILTER_KEYS.some((key) => filter[key]?.trim());
    return { filter, isFiltered, entries, pages: rows, isExact: exact >= 0 };
  }
}

/** Whether any row of the list could match. */
export function admits({ severity, target }: Filter, list: List): boolean {
  return (!severity || list.severity === severity) && (!target || LINK_CHECKS.includes(list.check ?? ''));
}

/** Lowest for what a reader should see first: errors, warnings, side effects, notices, changes. */
export function listRank({ kind, severity = 'info' }: List): number {
  if (kind !== 'cause') return kind === 'effect' ? 2 : 4;
  return severity === 'info' ? 3 : SEVERITIES.indexOf(severity);
}

/** The rows of the URLs that these entries fall on, each once. */
export function pagesOf(table: UrlTable, entries: readonly number[]): number[] {
  return [...new Set(entries.map((entry) => table.pageOf[entry] ?? 0))].filter((row) => table.pages.url[row]);
}
