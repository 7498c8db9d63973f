import { capitalize, counted, formatNumber } from '../../../model/wording.js';
import { type Content, type Markup, markup } from '../../markup.js';
import { describeOldUrl } from '../../old-urls.js';
import { percent } from '../../percent.js';
import { predicateOf } from '../../predicate.js';
import { admits } from '../data/filter.js';
import type { List } from '../data/format.js';
import { type FilteredRows, urlsOf } from '../data/selection.js';
import type { EntryView, PageView, UrlTable } from '../data/url-table.js';
import { bar, hashOf, link, readable } from '../parts.js';
import { oldUrlTable } from './old-url-table.js';

export const FIRST_ROWS = 10;

/** A list shows if a row matches. One that was cut short always shows, since the rows that it lacks might match. */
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
  const urls = urlsOf(table, entries).length;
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
  const rows = entries.slice(0, limit);
  const { total, title, verdict } = table.head.lists[id] as List;
  const body = verdict
    ? oldUrlTable(
        title,
        rows.flatMap((entry) => table.oldUrl(entry) ?? []),
        table.head.origin,
      )
    : markup`<ul class="rows">${rows.map((entry) => [entryRow(table, entry), lostRows(table, entry, limit)])}</ul>`;
  const held = table.held[id] ?? 0;
  const lacking =
    total > held &&
    markup`<p class="lacking">This file holds ${formatNumber(held)} of the ${formatNumber(total)} that were found${
      selection.isFiltered && ', so others may match the filter'
    }.</p>`;
  return markup`${lacking}${rows.length > 0 && markup`${body}${actions(rows.length, entries.length, selection, urlsOf(table, entries).length)}`}`;
}

export function actions(shown: number, count: number, { isFiltered }: FilteredRows, urls = count): Markup {
  const extent = shown < count ? `${formatNumber(shown)} of ${formatNumber(count)}` : `all ${formatNumber(count)}`;
  const button = (action: string, label: string): Markup =>
    markup`<button type="button" class="scripted" data-action="${action}">${label}</button>`;
  return markup`<div class="actions"><span>${count > 1 && `Showing ${extent}${isFiltered ? ' matching' : ''}`}${
    shown < count && markup`<span class="printed">. The HTML file has the others</span>`
  }</span>${shown < count && button('more', 'Show more')}<i></i>${urls > 0 && button('copy', urls === 1 ? 'Copy the URL' : `Copy ${counted(urls, 'URL')}`)}${button('csv', 'Download CSV')}</div>`;
}

/** The message with "It" for its leading URL, since the row shows that URL already. */
export function entryMessage(table: UrlTable, entry: number): string {
  const [url, message, old] = [table.urlOf(entry), table.message(entry), table.oldUrl(entry)];
  if (old) return readable(table.head.origin, `It ${describeOldUrl(old)}`);
  const rest = url && message.startsWith(`${url} `) ? `It${message.slice(url.length)}` : message;
  return readable(table.head.origin, rest);
}

export function newTag({ since }: EntryView): Content {
  return since === 'new' && markup`<span class="tag accent">New</span> `;
}

function entryRow(table: UrlTable, at: number): Markup {
  const entry = table.entry(at);
  const { url, page, file, line, earlier } = entry;
  const message = entryMessage(table, at);
  const check = earlier && markup` <code>${earlier.check}</code>`;
  const place = file && `${file.label}${line ? `:${line}` : ''}`;
  return markup`<li>${url && markup`<span>${newTag(entry)}${address(table, { ...page, url })}</span>`}${
    message && markup`<span class="message">${!url && newTag(entry)}${message}${check}</span>`
  }${place && markup`<small>${place}</small>`}</li>`;
}

function address({ head }: UrlTable, { url, clicks }: PageView): Markup {
  const tag = clicks ? markup` <span class="tag">${counted(clicks, 'click')}</span>` : false;
  return markup`<span class="url">${link(url, readable(head.origin, url))}</span>${tag}`;
}

/** Under the loss of a section: the most clicked of its URLs, and the way to all of them. */
function lostRows(table: UrlTable, entry: number, limit: number): Content {
  const lost = table.lostPages.get(entry) ?? [];
  if (lost.length === 0) return false;
  const { clicks } = table.pages;
  const first = lost.toSorted((a, b) => (clicks[b] ?? 0) - (clicks[a] ?? 0)).slice(0, Math.min(limit, FIRST_ROWS));
  const isCut = table.head.lists.some(({ change }, id) => change === 'removed' && table.missingFrom(id) > 0);
  const words = `${isCut ? 'At least ' : ''}${counted(lost.length, 'URL')} left the sitemaps there, with no known move`;
  const hash = hashOf('urls', { section: table.head.losses[entry], change: 'lost' });
  return [
    markup`<li class="lost"><span><a href="${hash}">${words}${first.length < lost.length && '. Show them all'}</a></span></li>`,
    first.map((row) => markup`<li class="lost"><span>${address(table, table.page(row))}</span></li>`),
  ];
}
