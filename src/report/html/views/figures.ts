import { Counter, sum } from '../../../model/counter.js';
import type { Severity } from '../../../model/finding.js';
import { counted, formatNumber } from '../../../model/wording.js';
import { type Content, type Markup, markup } from '../../markup.js';
import { percent } from '../../percent.js';
import type { Filter } from '../data/filter.js';
import { type List, LISTED_STATES } from '../data/format.js';
import type { FilteredRows } from '../data/selection.js';
import type { UrlTable } from '../data/url-table.js';
import { bar, figure, hashOf, linkedCount } from '../parts.js';
import { STATE_NAMES, STATE_TONES } from './states.js';

/** The listed URLs of the site, or of the part of it that a filter leaves. */
export interface PageTotals {
  listed: number;
  checked: number;
  /** Such as "in 12 sitemaps". */
  where: string;
  byState: ReadonlyMap<string, number> | undefined;
}

export function countSelected(table: UrlTable, selection: FilteredRows): PageTotals | undefined {
  if (!table.head.hasPageTable) return undefined;
  const byState = new Counter();
  for (const row of selection.pages) byState.add(table.stateOf(row));
  const listed = sum(LISTED_STATES, (state) => byState.get(state));
  const where = `of the site's ${formatNumber(table.head.listed)}`;
  return { listed, checked: listed - (byState.get('unchecked') ?? 0), where, byState };
}

export function figures(table: UrlTable, selection: FilteredRows, totals: PageTotals | undefined): Markup {
  const { isFiltered, entries, filter } = selection;
  const sizes = (kind: List['kind'], severity: Severity): number[] =>
    table.head.lists.flatMap((list, id) =>
      list.kind === kind && list.severity === severity ? (isFiltered ? (entries[id]?.length ?? 0) : list.total) : [],
    );
  const isShort = isFiltered && table.lacks.findings > 0;
  const faults = (label: string, severity: Severity): Markup => {
    const causes = sizes('cause', severity).filter(Boolean);
    const [count = 0, effects = 0] = [causes, sizes('effect', severity)].map((all) => sum(all, (size) => size));
    const details = [
      count > 0 && `from ${counted(causes.length, 'cause')}`,
      effects > 0 && `plus ${counted(effects, 'side effect')}`,
    ];
    const detail =
      details.filter(Boolean).join(', ') ||
      (isShort ? 'none in this file' : isFiltered ? 'none match the filter' : 'none found');
    return figure(label, `${formatNumber(count)}${isShort ? '+' : ''}`, detail, count > 0 && severity);
  };
  return markup`<dl class="figures">${faults('Errors to fix', 'error')}${faults('Warnings', 'warning')}${
    totals && pageFigures(totals, filter, isFiltered && table.lacks.urls > 0)
  }</dl>${totals && health(totals, filter)}`;
}

function pageFigures({ listed, checked, where, byState }: PageTotals, filter: Filter, isShort: boolean): Content {
  const share = listed > 0 ? checked / listed : 0;
  // These states stand for several, so they would widen a filter that has one already.
  const count = (value: number, state: string): Content =>
    byState && !filter.state ? linkedCount(value, hashOf('urls', { ...filter, state })) : formatNumber(value);
  const extent = [bar(share, 'accent'), count(checked, 'checked'), ` of ${formatNumber(listed)}`];
  return [
    figure('Listed URLs', [count(listed, 'listed'), isShort && '+'], where),
    checked > 0
      ? figure('Pages checked', percent(share), extent)
      : figure('Pages checked', 'None', listed > 0 ? 'no page was opened' : 'there is no listed URL'),
  ];
}

function health({ checked, byState }: PageTotals, filter: Filter): Content {
  if (!byState || checked === 0) return false;
  const legend = LISTED_STATES.map((state) => {
    const count = byState.get(state) ?? 0;
    const label = markup`<b>${formatNumber(count)}</b> ${STATE_NAMES[state].toLowerCase()}`;
    return (
      count > 0 && markup`<a class="${STATE_TONES[state]}" href="${hashOf('urls', { ...filter, state })}">${label}</a>`
    );
  });
  return markup`<div class="card padded health">${stackedBar(byState)}<p class="legend">${legend}</p></div>`;
}

/** It repeats the figures beside it, so it is hidden from screen readers. */
export function stackedBar(byState: ReadonlyMap<string, number>): Markup {
  const parts = LISTED_STATES.map((state) => {
    const count = byState.get(state) ?? 0;
    return count > 0 && markup`<i class="${STATE_TONES[state]}" style="flex:${count}"></i>`;
  });
  return markup`<span class="stack" aria-hidden="true">${parts}</span>`;
}
