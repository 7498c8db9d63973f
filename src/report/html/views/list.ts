import { capitalize, counted, formatNumber } from '../../../model/wording.js';
import { type Content, type Markup, markup } from '../../markup.js';
import { describeOldUrl } from '../../old-urls.js';
import { percent } from '../../percent.js';
import { predicateOf } from '../../predicate.js';
import type { List } from '../data/format.js';
import { splitFields } from '../data/old-url-fields.js';
import { admits, pagesOf, type FilteredRows } from '../data/selection.js';
import type { EntryView, UrlTable } from '../data/url-table.js';
import { bar, link, readable } from '../parts.js';
import { oldUrlTable } from './old-url-table.js';

export const FIRST_ROWS = 10;

/** A list that the file holds only a part of stays, since the rows that it lacks might match. */
export function isShown(table: UrlTable, { entries, filter }: FilteredRows, id: number): boolean {
  const list = table.head.lists[id];
  return Boolean(entries[id]?.length) || (list !== undefined && table.missingFrom(id) > 0 && admits(filter, list));
}

/** What a list is about, for the whole site or for the rows that a filter leaves. */
export function headline(table: UrlTable, selection: FilteredRows, id: number): string {
  const list = table.head.lists[id] as List;
  if (!selection.isFiltered) return list.headline;
  const entries = selection.entries[id] ?? [];
  const [first] = entries;
  if (first === undefined) return `${list.headline}, in the whole site`;
  const least = table.missingFrom(id) > 0 ? 'at least ' : '';
  if (list.kind === 'history') return `${list.title}: ${least}${formatNumber(entries.length)}`;
  const urls = pagesOf(table, entries).length;
  if (urls > 0 && list.reason) return capitalize(`${least}${counted(urls, 'URL')} ${predicateOf(list.reason, urls)}`);
  if (entries.length === 1 && !least) return readable(table.head.origin, table.entry(first).message);
  return `${list.title} (${least}${urls > 0 ? counted(urls, 'URL') : counted(entries.length, 'time')})`;
}

export function shareCell({
  share,
  estimated,
  severity = 'info',
}: Pick<List, 'share' | 'estimated' | 'severity'>): Content {
  if (!share) return false;
  return markup`<span class="share unfiltered"><span>${estimated && '≈ '}${percent(share)} <small>of URLs</small></span>${bar(share, severity)}</span>`;
}

/** The first `limit` rows, and the buttons that show, copy or download all of them. */
export function listRows(table: UrlTable, selection: FilteredRows, id: number, limit: number): Markup {
  const entries = selection.entries[id] ?? [];
  const rows = entries.slice(0, limit).map((entry) => table.entry(entry));
  const { total, title, verdict } = table.head.lists[id] as List;
  const body = verdict
    ? oldUrlTable(
        title,
        rows.map((row) => splitFields(row, verdict)),
        table.head.origin,
      )
    : markup`<ul class="rows">${rows.map((row) => entryRow(table, row))}</ul>`;
  const held = table.held[id] ?? 0;
  const lacking =
    total > held &&
    markup`<p class="lacking">This file holds ${formatNumber(held)} of the ${formatNumber(total)} that were found${
      selection.isFiltered && ', so others may match the filter'
    }.</p>`;
  return markup`${lacking}${rows.length > 0 && markup`${body}${actions(rows.length, entries.length, selection, pagesOf(table, entries).length)}`}`;
}

export function actions(shown: number, count: number, { isFiltered }: FilteredRows, urls = count): Markup {
  const extent =
    shown < count ? `${formatNumber(shown)} of ${formatNumber(count)}` : count > 1 ? `all ${formatNumber(count)}` : '1';
  const button = (action: string, label: string): Markup =>
    markup`<button type="button" class="scripted" data-action="${action}">${label}</button>`;
  return markup`<div class="actions"><span>Showing ${extent}${isFiltered && ' matching'}${
    shown < count && markup`<span class="printed">. The HTML file has the others</span>`
  }</span>${shown < count && button('more', 'Show more')}<i></i>${urls > 0 && button('copy', `Copy ${counted(urls, 'URL')}`)}${button('csv', 'Download CSV')}</div>`;
}

/** The message with "It" for its leading URL, since the row shows that URL already. */
export function entryMessage(table: UrlTable, entry: EntryView): string {
  const {
    list,
    page: { url },
    message,
  } = entry;
  if (list.verdict) return readable(table.head.origin, `It ${describeOldUrl(splitFields(entry, list.verdict))}`);
  const rest = url && message.startsWith(`${url} `) ? `It${message.slice(url.length)}` : message;
  return readable(table.head.origin, rest);
}

export function newTag({ since }: EntryView): Content {
  return since === 'new' && markup`<span class="tag accent">New</span> `;
}

function entryRow(table: UrlTable, entry: EntryView): Markup {
  const { page, file, line } = entry;
  const message = entryMessage(table, entry);
  const clicks = page.clicks ? markup` <span class="tag">${counted(page.clicks, 'click')}</span>` : false;
  const place = file && `${file.label}${line ? `:${line}` : ''}`;
  return markup`<li>${page.url && markup`<span>${newTag(entry)}${link(page.url, readable(table.head.origin, page.url))}${clicks}</span>`}${
    message && markup`<span class="message">${!page.url && newTag(entry)}${message}</span>`
  }${place && markup`<small>${place}</small>`}</li>`;
}
