import { STATUS_CODES } from 'node:http';
import { Counter, sum } from '../../model/counter.js';
import type { LastmodAges } from '../../model/result.js';
import { counted, formatNumber } from '../../model/wording.js';
import { percent } from '../percent.js';
import { type Content, markup } from '../markup.js';
import type { Context } from './context.js';
import type { Filter } from './data/filter.js';
import { LISTED_STATES } from './data/format.js';
import type { UrlTable } from './data/url-table.js';
import { bar, card, hashOf, linkedCount, type Section, short, type Tone } from './parts.js';

const TEMPLATES = 10;
const AGES: [keyof LastmodAges, string, Tone][] = [
  ['future', 'In the future', 'warning'],
  ['day', 'Under a day', 'accent'],
  ['week', '1 to 7 days', 'accent'],
  ['month', '7 to 30 days', 'accent'],
  ['quarter', '1 to 3 months', 'accent'],
  ['year', '3 to 12 months', 'accent'],
  ['older', 'Over a year', 'accent'],
  ['none', 'No date', 'muted'],
];

export interface Datum {
  label: Content;
  count: number;
  tone: Tone;
  /** Set where a filter leaves exactly the URLs that are counted. */
  filter?: Filter;
}

export function chartsSection({ result, wording, table }: Context): Section | undefined {
  const { pages, lastmodAges, templates, totals } = result;
  const held = countStatuses(table);
  const statuses = Object.entries(pages?.statuses ?? {}).map(([status, count]): Datum => {
    const tone = status.startsWith('2') ? 'good' : status.startsWith('3') ? 'warning' : 'error';
    const filter = held.get(status) === count ? { status } : undefined;
    return { label: `${status} ${STATUS_CODES[status] ?? ''}`, count, tone, filter };
  });
  const answered = sum(statuses, ({ count }) => count);
  // Empty ages keep their rows, as the steps of a scale, unless no URL has a date.
  const isDated = AGES.some(([age]) => age !== 'none' && lastmodAges[age] > 0);
  const ages = AGES.map(([age, label, tone]) => ({ label, count: lastmodAges[age], tone })).filter(
    ({ count, tone }) => count > 0 || (isDated && tone === 'accent'),
  );
  const largest = templates
    .slice(0, TEMPLATES)
    .map(({ template, urls }): Datum => ({ label: short(wording.shorten(template)), count: urls, tone: 'accent' }));
  const others = totals.urls - sum(largest, ({ count }) => count);
  if (others > 0 && largest.length > 0) largest.push({ label: 'All others', count: others, tone: 'muted' });

  const charts = [
    chart('What the pages answered', statuses, `HTTP status of the ${counted(answered, 'page')} that answered.`),
    chart('Time since the last change', ages, 'By the lastmod date in the sitemaps.'),
    chart('Largest sections', largest, 'Listed URLs by the folder in their address.'),
  ].filter(Boolean);
  return charts.length > 0
    ? { id: 'profile', title: 'The site in figures', tab: 'Figures', body: markup`<div class="grid">${charts}</div>` }
    : undefined;
}

/** Of the listed URLs that the file holds. */
function countStatuses(table: UrlTable): Counter {
  const counts = new Counter();
  for (const [row, status] of table.pages.status.entries())
    if (LISTED_STATES.some((state) => state === table.stateOf(row))) counts.add(String(status));
  return counts;
}

/** A bar chart that is a table, so that it can be read aloud, searched and printed. */
export function chart(title: string, data: Datum[], caption: string): Content {
  const total = sum(data, ({ count }) => count);
  if (total === 0) return false;
  const most = Math.max(...data.map(({ count }) => count));
  const rows = data.map(
    ({ label, count, tone, filter }) =>
      markup`<tr><th scope="row">${label}</th><td class="plot">${bar(count / most, tone)}</td><td class="number">${filter ? linkedCount(count, hashOf('urls', filter)) : formatNumber(count)}</td><td class="number zero">${percent(count / total)}</td></tr>`,
  );
  return card(title, markup`<table class="chart"><caption>${caption}</caption>${rows}</table>`);
}
