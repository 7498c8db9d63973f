import type { TrendPoint } from '../../model/history.js';
import { counted, formatNumber } from '../../model/wording.js';
import { type Markup, markup } from '../markup.js';
import { describeTime } from '../since.js';
import { card, numberCell, table } from './parts.js';

const RUNS = 30;
const TALLEST_REM = 5.5;
const HEADINGS = ['Run', '#Listed URLs', '#Pages checked', '#Errors', '#Warnings'];

/** Errors and warnings each have a chart with its own scale, so that many warnings cannot hide a rise in errors. */
export function trendCard(trend: readonly TrendPoint[]): Markup {
  const runs = trend.slice(-RUNS);
  const rows = runs.map(
    ({ now, incomplete, urls, pagesChecked, errors, warnings }) =>
      markup`<tr><th scope="row">${describeTime(now)}${incomplete && ' (incomplete)'}</th>${[urls, pagesChecked, errors, warnings].map(numberCell)}</tr>`,
  );
  const hasGaps = runs.some(({ incomplete }) => incomplete);
  return card(
    `The last ${counted(runs.length, 'run')}`,
    markup`<div class="grid trends">${chart(runs, 'error', 'Errors')}${chart(runs, 'warning', 'Warnings')}</div>
<p class="fact">These counts include side effects.${hasGaps && ' A + marks a run that was incomplete, so it may have missed some.'}</p>
<details class="runs-table"><summary>The figures of each run</summary>${table('Trend', HEADINGS, rows)}</details>`,
  );
}

function chart(runs: readonly TrendPoint[], level: 'error' | 'warning', title: string): Markup {
  const countOf = (run: TrendPoint): number => run[`${level}s`];
  const labelOf = (run: TrendPoint, format = formatNumber): string =>
    format(countOf(run)) + (run.incomplete ? '+' : '');
  const most = Math.max(...runs.map(countOf));
  if (most === 0)
    return markup`<div class="trend"><p><strong>${title}:</strong> none found in any of these runs</p></div>`;
  const [before, now] = runs.slice(-2).map((run) => labelOf(run));
  const columns = runs.map((run) => {
    const height = ((countOf(run) / most) * TALLEST_REM).toFixed(2);
    return markup`<div title="${describeTime(run.now)}: ${labelOf(run)}"><b>${labelOf(run, abbreviate)}</b>${countOf(run) > 0 && markup`<i style="height:${height}rem"></i>`}</div>`;
  });
  const days = [runs[0], runs.at(-1)].map((run) => run && markup`<span>${dayAndMonth(run.now)}</span>`);
  return markup`<div class="trend ${level}"><p><strong>${title}:</strong> ${now} now, ${before} last time</p>
<div aria-hidden="true"><div class="runs">${columns}</div><p class="days">${days}</p></div></div>`;
}

/** "12K" for 12,345, to fit above a column. */
function abbreviate(count: number): string {
  return count.toLocaleString('en', { notation: 'compact' });
}

function dayAndMonth(time: string): string {
  return new Date(time).toLocaleDateString('en-GB', { day: 'numeric', month: 'short', timeZone: 'UTC' });
}
