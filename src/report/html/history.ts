import { allChecks } from '../../checks/registry.js';
import type { Since } from '../../model/history.js';
import { capitalize, formatNumber } from '../../model/wording.js';
import { type Content, type Markup, markup } from '../markup.js';
import { sinceLines } from '../since.js';
import { type Context, listBlock } from './context.js';
import { badge, figure, hashOf, hashOfList, longTable, numberCell, type Section } from './parts.js';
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
  const count = (value: number, hash: string): Content =>
    value > 0 ? markup`<a href="${hash}">${formatNumber(value)}</a>` : 0;
  const { fixed, unchecked } = lists.history;
  return markup`<dl class="figures">
${figure('New', count(since.new, hashOf('findings', { since: 'new' })), 'not found last time', since.new > 0 && (since.newErrors > 0 ? 'error' : 'warning'))}
${figure('Fixed', count(since.fixed, hashOfList(fixed)), 'looked for again, and gone', since.fixed > 0 && 'good')}
${figure('Persisting', count(since.persisting, hashOf('findings', { since: 'persisting' })), 'found both times')}
${figure('Unchecked', count(since.unchecked, hashOfList(unchecked)), 'not looked at again')}</dl>`;
}

function countsTable({ result: { checks }, lists }: Context, since: Since): Markup {
  // A check whose findings are all fixed is not among those of the result.
  const titleOf = (id: string): string => (checks[id] ?? allChecks.find((check) => check.id === id))?.title ?? id;
  const kindsOf = (id: string): string[] => lists.all.flatMap(({ check, kind }) => (check === id ? kind : []));
  const effects = since.checks.filter(
    ({ check }) => kindsOf(check).includes('effect') && !kindsOf(check).includes('cause'),
  );
  const rows = [...since.checks.filter((row) => !effects.includes(row)), ...effects].map(
    (row) =>
      markup`<tr><th scope="row">${badge(row.severity)} ${titleOf(row.check)}${effects.includes(row) && markup` <span class="tag">Side effect</span>`}</th>${[row.new, row.fixed, row.persisting, row.unchecked].map(numberCell)}</tr>`,
  );
  return markup`<div class="card">${longTable(['Problem', '#New', '#Fixed', '#Persisting', '#Unchecked'], rows, 'problem')}</div>`;
}
