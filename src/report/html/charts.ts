import { STATUS_CODES } from 'node:http';
import { sum } from '../../model/counter.js';
import type { LastmodAges, Result } from '../../model/result.js';
import { counted, formatNumber } from '../../model/wording.js';
import type { CauseWording } from '../causes.js';
import { percent } from '../percent.js';
import { type Content, markup } from '../markup.js';
import { bar, card, type Section, short, type Tone } from './parts.js';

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
  label: string;
  count: number;
  tone: Tone;
}

export function chartsSection(result: Result, wording: CauseWording): Section | undefined {
  const { pages, lastmodAges, templates, totals } = result;
  const statuses = Object.entries(pages?.statuses ?? {}).map(([status, count]): Datum => {
    const tone = status.startsWith('2') ? 'good' : status.startsWith('3') ? 'warning' : 'error';
    return { label: `${status} ${STATUS_CODES[status] ?? ''}`, count, tone };
  });
  const answered = sum(statuses, ({ count }) => count);
  const ages = AGES.map(([age, label, tone]) => ({ label, count: lastmodAges[age], tone })).filter(
    ({ count, tone }) => count > 0 || tone === 'accent',
  );
  const largest = templates
    .slice(0, TEMPLATES)
    .map(({ template, urls }): Datum => ({ label: wording.shorten(template), count: urls, tone: 'accent' }));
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

/** A bar chart that is a table, so that it can be read aloud, searched and printed. */
export function chart(title: string, data: Datum[], caption: string): Content {
  const total = sum(data, ({ count }) => count);
  if (total === 0) return false;
  const most = Math.max(...data.map(({ count }) => count));
  const rows = data.map(
    ({ label, count, tone }) =>
      markup`<tr><th scope="row">${short(label)}</th><td class="plot">${bar(count / most, tone)}</td><td class="number">${formatNumber(count)}</td><td class="number zero">${percent(count / total)}</td></tr>`,
  );
  return card(title, markup`<table class="chart"><caption>${caption}</caption>${rows}</table>`);
}
