import { allChecks } from '../../checks/registry.js';
import type { Since } from '../../model/history.js';
import { capitalize, counted, formatNumber } from '../../model/wording.js';
import { type Markup, markup } from '../markup.js';
import { sinceLines } from '../since.js';
import { type Context, listBlock } from './context.js';
import { badge, figure, hashOf, hashOfList, linkedCell, linkedCount, longTable, type Section } from './parts.js';
import { trendCard } from './trend.js';
import { datesCard, fileCards, rotationCard, urlFigures } from './watched.js';

export function historySection(context: Context): Section | undefined {
  const { result, lists } = context;
  const { since, rotation, trend = [] } = result;
  const [files, dates] = [fileCards(context), datesCard(context)];
  if (!since && !rotation && !dates && files.length === 0) return undefined;
  const lines = since ? sinceLines(since, { namesFile: false }) : [];
  if (!since && trend.length === 1) lines.push('this is the first run of its history');
  return {
    id: 'since',
    title: 'Since last time',
    lead: lines.length > 0 && lines.map((line) => `${capitalize(line)}. `),
    body: [
      since && findingFigures(context, since),
      trend.length > 1 && trendCard(trend),
      since && since.checks.length > 0 && countsTable(context, since),
      [lists.history.fixed, lists.history.unchecked].map((id) => listBlock(context, id)),
      urlFigures(context),
      files.length > 0 && markup`<div class="grid">${files}</div>`,
      dates,
      rotation && rotationCard(rotation),
    ],
  };
}

function findingFigures({ lists }: Context, since: Since): Markup {
  const { fixed, unchecked } = lists.history;
  const { newErrors, accepted } = since;
  const ofAge = (age: string): string => hashOf('findings', { since: age });
  const news = newErrors > 0 ? `not found last time, including ${counted(newErrors, 'error')}` : 'not found last time';
  const besides = accepted > 0 ? `, besides ${formatNumber(accepted)} that the baseline accepts` : '';
  return markup`<dl class="figures">
${figure('New', linkedCount(since.new, ofAge('new')), news, since.new > 0 && (newErrors > 0 ? 'error' : 'warning'))}
${figure('Fixed', linkedCount(since.fixed, hashOfList(fixed)), 'looked for again, and gone', since.fixed > 0 && 'good')}
${figure('Persisting', linkedCount(since.persisting - accepted, ofAge('persisting')), `found both times${besides}`)}
${figure('Unchecked', linkedCount(since.unchecked, hashOfList(unchecked)), 'found last time, and not looked at again')}</dl>`;
}

function countsTable({ result: { checks, findings }, lists }: Context, since: Since): Markup {
  // A check whose findings are all fixed is not among those of the result.
  const titleOf = (id: string): string => (checks[id] ?? allChecks.find((check) => check.id === id))?.title ?? id;
  const kindsOf = (id: string): string[] => lists.all.flatMap(({ check, kind }) => (check === id ? kind : []));
  const effects = since.checks.filter(
    ({ check }) => kindsOf(check).includes('effect') && !kindsOf(check).includes('cause'),
  );
  const rows = [...since.checks.filter((row) => !effects.includes(row)), ...effects].map((row) => {
    const { check, severity } = row;
    // The row's own count includes what the baseline accepts, which the report does not list.
    const persisting = findings.find((one) => one.check === check && one.severity === severity)?.since?.persisting;
    const cell = (count: number, place: string, age: string): Markup =>
      linkedCell(count, hashOf(place, { check, severity, since: age }));
    const cells = [
      cell(row.new, 'findings', 'new'),
      cell(row.fixed, `list-${lists.history.fixed}`, 'fixed'),
      cell(persisting ?? 0, 'findings', 'persisting'),
      cell(row.unchecked, `list-${lists.history.unchecked}`, 'unchecked'),
    ];
    return markup`<tr><th scope="row">${badge(severity)} ${titleOf(check)}${effects.includes(row) && markup` <span class="tag">Side effect</span>`}</th>${cells}</tr>`;
  });
  return markup`<div class="card">${longTable(['Problem', '#New', '#Fixed', '#Persisting', '#Unchecked'], rows, 'problem')}</div>`;
}
