import { counted, formatNumber } from '../../../model/wording.js';
import { type Content, type Markup, markup } from '../../markup.js';
import { STATES } from '../data/format.js';
import type { FilteredRows } from '../data/selection.js';
import type { UrlTable } from '../data/url-table.js';
import { actions } from './list.js';
import { findingList, pageTable } from './page-table.js';

const ANSWERS = 3;

/** The best matches of a search, right under its box. */
export function searchAnswer(table: UrlTable, selection: FilteredRows): Content {
  const { pages, lookUp, filter } = selection;
  if (!filter.query?.trim()) return false;
  const found = lookUp?.pages.filter((row) => pages.includes(row)) ?? [];
  const mentions = lookUp?.pages.length === 0 ? lookUp.mentions : [];
  const isFullUrl = /^https?:\/\/\S+[^/*]$/i.test(filter.query.trim());
  const shown = (found.length > 0 ? found : pages).slice(0, ANSWERS);

  const preface =
    found.length > 0
      ? !lookUp?.isExact && 'No URL here is spelled exactly like that. The closest:'
      : isFullUrl && mentions.length === 0 && 'No URL here is exactly that one. These match it:';
  const matches = shown.length > 0 && [
    preface && markup`<p class="padded">${preface}</p>`,
    pageTable(table, 'Best matches', shown, { isLookUp: found.length > 0 }),
    pages.length > shown.length &&
      markup`<p class="more"><a href="#urls">All ${formatNumber(pages.length)} URLs that match</a></p>`,
  ];
  const standing = table.lacks.urls > 0 ? 'This file does not hold' : 'No sitemap that was read lists';
  const named =
    mentions.length > 0 &&
    markup`<div class="padded"><p><b>${standing} a page with that address.</b> It is named here:</p>${findingList(table, [], mentions)}</div>`;
  return markup`<div class="card">${named}${matches || (!named && noMatch(table, selection))}</div>`;
}

export function pageRows(table: UrlTable, selection: FilteredRows, limit: number): Markup {
  const { pages } = selection;
  if (pages.length === 0) return noMatch(table, selection);
  const shown = pages.slice(0, limit);
  return markup`${pageTable(table, 'URLs', shown)}${actions(shown.length, pages.length, selection)}`;
}

/** Says what it means that a URL is not here, since it never means that the URL is sound. */
function noMatch(table: UrlTable, selection: FilteredRows): Markup {
  const lead = selection.isFiltered ? 'No URL matches.' : 'This file holds no URL.';
  return markup`<p class="padded"><b>${lead}</b> ${explainNoMatch(table, selection)}</p>`;
}

function explainNoMatch({ lacks, head, pages }: UrlTable, { filter, entries, lookUp }: FilteredRows): Content {
  const { query, ...others } = filter;
  if (lacks.urls > 0)
    return `This file lacks ${formatNumber(lacks.urls)} of the ${counted(head.listed, 'listed URL')}, so that says nothing of a URL's health.`;
  if (head.lists.some(({ kind }, id) => kind !== 'history' && entries[id]?.length))
    return markup`See the <a href="#findings">findings that have to do with it</a>.`;
  if (Object.values(others).some(Boolean)) return 'Clear the filters to search them all.';
  if (lookUp)
    return 'Every listed URL is here, so an address that is not found is in none of the sitemaps that were read. Nothing is known of its health.';
  const hasUnchecked = pages.state.includes(STATES.indexOf('unchecked'));
  return query && hasUnchecked && 'Some pages were not checked, so a search by state or status cannot find them.';
}
