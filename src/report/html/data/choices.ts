import type { Filter } from './filter.js';
import type { UrlTable } from './url-table.js';

/** How a language or a sitemap chooses. It has only its own pages, but the faults of other pages can concern it too. */
interface Choice {
  hasPage: (row: number) => boolean;
  /** `row` is the page of the entry. */
  concerns: (entry: number, row: number) => boolean;
}

const EVERYTHING: Choice = { hasPage: () => true, concerns: () => true };

/** A language is also concerned by the links that lead to it, and by the faults of pages that may be in it. */
export function chooseLanguage(table: UrlTable, { locale, target }: Filter): Choice {
  if (!locale) return EVERYTHING;
  const { parts, entries, words } = table.head;
  const hasPage = (row: number): boolean => {
    const part = parts[table.partOf(row)];
    return part === undefined || part.code === locale;
  };
  if (target) return { hasPage, concerns: (_, row) => hasPage(row) };
  const isCode = words.map((word) => word.toLowerCase() === locale);
  const concerns = (entry: number, row: number): boolean =>
    hasPage(row) ||
    isCode[entries.locale[entry] ?? 0] === true ||
    parts[table.partOf(row)]?.mayBe?.includes(locale) === true;
  return { hasPage, concerns };
}

/** An index has the pages of its sitemaps. A sitemap is also concerned by what is wrong with its entry in an index. */
export function chooseSitemap(table: UrlTable, { sitemap }: Filter): Choice {
  if (!sitemap) return EVERYTHING;
  const { head, pages } = table;
  const isChosen = head.files.map(({ location, indexes }) => location === sitemap || indexes.includes(sitemap));
  const inSet = head.fileSets.map((set) => set.some((file) => isChosen[file]));
  const hasPage = (row: number): boolean => inSet[pages.files[row] ?? -1] === true;
  const concerns = (entry: number, row: number): boolean =>
    hasPage(row) ||
    isChosen[head.entries.file[entry] ?? -1] === true ||
    (!pages.url[row] && table.linksOf(entry).includes(sitemap));
  return { hasPage, concerns };
}
