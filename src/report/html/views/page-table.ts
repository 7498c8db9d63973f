import { counted, formatNumber } from '../../../model/wording.js';
import { type Content, type Markup, markup } from '../../markup.js';
import type { State } from '../data/format.js';
import { findAllNaming, findFaultsNaming } from '../data/mentions.js';
import { listRank } from '../data/selection.js';
import type { PageView, UrlTable } from '../data/url-table.js';
import { link, readable, SEVERITY_NAMES, table as tableOf } from '../parts.js';
import { entryMessage, newTag } from './list.js';
import { STATE_NAMES, STATE_TONES } from './states.js';

export const FIRST_PAGES = 10;
const OPEN_FINDINGS = 3;
const FINDINGS = 40;

interface Column {
  heading: string;
  /** A column is left out when no URL has a value for it. */
  isUsed: (table: UrlTable, isLookUp: boolean) => boolean;
  cell: (page: PageView) => Markup;
}

const COLUMNS: Column[] = [
  {
    heading: 'State',
    isUsed: ({ head }) => head.hasPageTable,
    cell: ({ state, status }) =>
      markup`<td><span class="pill ${STATE_TONES[state]}">${STATE_NAMES[state]}</span> ${status !== undefined && markup`<small>${status}</small>`}</td>`,
  },
  {
    heading: 'Language',
    isUsed: ({ head }) => head.parts.length > 1,
    cell: ({ part }) => markup`<td>${part?.label.replace(/.*, /, '') ?? '–'}</td>`,
  },
  {
    heading: '#Clicks',
    isUsed: ({ pages }) => pages.clicks.some((clicks) => clicks >= 0),
    cell: ({ clicks }) => markup`<td class="number">${clicks === undefined ? '–' : formatNumber(clicks)}</td>`,
  },
  {
    heading: 'Lastmod',
    isUsed: ({ pages }, isLookUp) => isLookUp && pages.lastmod.some(Boolean),
    cell: ({ lastmod }) => markup`<td>${lastmod || '–'}</td>`,
  },
  {
    heading: 'Last crawled',
    isUsed: ({ pages }) => pages.lastCrawled.some(Boolean),
    cell: ({ lastCrawled, crawls }) => markup`<td>${lastCrawled || (crawls === 0 ? 'Not in the logs' : '–')}</td>`,
  },
  {
    heading: 'Sitemap',
    isUsed: ({ head }) => head.files.length > 1,
    cell({ files }) {
      const labels = files.slice(0, 3).map(({ label }) => label);
      return markup`<td class="file">${labels.join(', ') || '–'}${files.length > 3 && ' and others'}</td>`;
    },
  },
];

/** The pages of an address that was looked up are shown in full: with their lastmod, and all that names them. */
export function pageTable(table: UrlTable, label: string, rows: readonly number[], { isLookUp = false } = {}): Markup {
  const columns = COLUMNS.filter(({ isUsed }) => isUsed(table, isLookUp));
  const findNaming = isLookUp ? findAllNaming : findFaultsNaming;
  const body = rows.map((row) => {
    const page = table.page(row);
    return markup`<tr><th scope="row">${link(page.url, readable(table.head.origin, page.url))}${findings(table, row, page, findNaming(table, page.url))}</th>${columns.map(({ cell }) => cell(page))}</tr>`;
  });
  return markup`<div class="urls">${tableOf(label, ['URL and findings', ...columns.map(({ heading }) => heading)], body)}</div>`;
}

/** All findings of a URL, whatever the filter. An empty cell would suggest a sound page, so it says why it has none. */
function findings(table: UrlTable, row: number, { state, unchecked }: PageView, mentions: number[]): Markup {
  const entries = table.allEntriesOf(row);
  const others = mentions.filter((entry) => !entries.includes(entry));
  const why = unchecked && `, because ${unchecked.replace(/ \(see --.*/, '')}`;
  const remarks = [
    state === 'unchecked' && (why || entries.length === 0) && `The page was not checked${why}.`,
    describeSilence(table, state, entries, others.length > 0),
  ].filter(Boolean);
  const fixes = new Set(entries.slice(0, FINDINGS).flatMap((entry) => table.entry(entry).fix ?? []));
  return findingList(table, entries, others, [
    [...fixes].map((fix) => markup`<li><b>To fix:</b> ${fix}</li>`),
    remarks.length > 0 && markup`<li>${remarks.join(' ')}</li>`,
  ]);
}

/** The gravest first, and the end of a long list folded away. `mentions` are entries of other URLs. */
export function findingList(table: UrlTable, own: number[], mentions: number[], remarks?: Content): Markup {
  const entries = [...own, ...mentions].sort((a, b) => listRank(table.listOf(a)) - listRank(table.listOf(b)));
  const items = entries.slice(0, FINDINGS).map((entry) => finding(table, entry, own.includes(entry)));
  const open = items.length > OPEN_FINDINGS + 1 ? OPEN_FINDINGS : items.length;
  const others = entries.length - items.length;
  const rest = [items.slice(open), others > 0 && markup`<li>And ${formatNumber(others)} more, in the CSV files.</li>`];
  return markup`<ul class="faults">${items.slice(0, open)}${remarks}</ul>${
    open < items.length &&
    markup`<details><summary>${counted(entries.length - open, 'more finding')}</summary><ul class="faults">${rest}</ul></details>`
  }`;
}

function describeSilence(
  table: UrlTable,
  state: State,
  entries: readonly number[],
  isNamed: boolean,
): string | undefined {
  if (table.lacks.findings > 0) return 'It may have findings that this file does not hold.';
  const hasFinding = entries.some((entry) => table.listOf(entry).kind !== 'history');
  if (hasFinding || state === 'unlisted' || state === 'unknown') return undefined;
  const words = `${state === 'unchecked' ? 'Its sitemap entry has no findings' : 'No findings'}${isNamed ? ' of its own' : ''}`;
  return table.head.hasAccepted ? `${words}, apart from any that the baseline accepts.` : `${words}.`;
}

function finding(table: UrlTable, at: number, isOwn: boolean): Content {
  const entry = table.entry(at);
  const { kind, severity = 'info', title, verdict } = entry.list;
  const name =
    kind === 'cause' ? SEVERITY_NAMES[severity] : kind === 'effect' ? 'Side effect' : verdict ? 'Old URL' : title;
  const message = entryMessage(table, at);
  const place =
    !isOwn && entry.url && markup`${verdict ? '' : ' on'} ${link(entry.url, readable(table.head.origin, entry.url))}`;
  return markup`<li class="${kind === 'cause' ? severity : 'muted'}"><a href="#list-${table.head.entries.list[at]}">${name}</a>${place}${message && ': '}${newTag(entry)}${message}</li>`;
}
