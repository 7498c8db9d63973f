import { Counter } from '../../model/counter.js';
import type { Rotation } from '../../model/rotation.js';
import { capitalize, formatNumber } from '../../model/wording.js';
import { countChanged, countFalse, rankProofs, trueShare } from '../date-proofs.js';
import { type Content, type Markup, markup } from '../markup.js';
import { percent } from '../percent.js';
import { rotationLine } from '../rotation.js';
import type { Context } from './context.js';
import { pagesOf } from './data/selection.js';
import {
  bar,
  card,
  figure,
  hashOf,
  hashOfList,
  linkedCell,
  linkedCount,
  longTable,
  numberCell,
  readable,
  short,
} from './parts.js';

// The parts of "Since last time" that are about the site itself, and not about its findings.

const SITEMAPS = 200;
const FILES = 20;

/** The URLs that came and went. Each number leads to its list under "Changes". */
export function urlFigures({ result: { changes }, lists }: Context): Content {
  if (!changes) return false;
  const count = (kind: 'added' | 'removed' | 'modified'): Content => {
    const id = lists.history[kind];
    return linkedCount(lists.all[id]?.total ?? 0, hashOfList(id));
  };
  const moved = lists.all[lists.history.moved]?.total;
  return markup`<dl class="figures">
${figure('URLs before', formatNumber(changes.before), 'in the previous sitemaps')}
${figure('URLs added', count('added'), 'new in the sitemaps')}
${figure('URLs removed', count('removed'), moved ? `besides ${formatNumber(moved)} that moved` : 'no longer in the sitemaps')}
${figure('New dates', count('modified'), 'with another lastmod')}</dl>`;
}

/** What the checks on robots.txt and on whole sitemaps found, with a link to each finding's advice. */
export function fileCards({ lists, wording }: Context): Markup[] {
  const titles = new Map([
    ['change/robots', 'robots.txt has changed'],
    ['change/sitemap-gone', 'Sitemaps that have gone'],
  ]);
  return lists.findings.flatMap(({ finding: { check, examples, count } }, at) => {
    const title = titles.get(check);
    if (title === undefined) return [];
    const items = examples
      .slice(0, FILES)
      .map(({ message }) => markup`<li>${withQuotesMarked(message, wording.origin)}</li>`);
    const label = count > items.length ? 'The others, and what to do' : 'What to do';
    return card(
      title,
      markup`<ul class="bullets">${items}</ul><p class="fact"><a href="#finding-${at}">${label}</a></p>`,
    );
  });
}

/** What a message quotes, such as a line of robots.txt, stands out as code. */
function withQuotesMarked(message: string, origin: string | undefined): Content {
  return message
    .split(/"([^"]*)"/)
    .map((piece, at) => (at % 2 ? markup`<code class="quoted">${short(piece)}</code>` : readable(origin, piece)));
}

export function datesCard(context: Context): Content {
  const { result, wording } = context;
  const proofs = rankProofs(result.dateProofs);
  if (proofs.length === 0) return false;
  const notUpdatedCell = createDateCell(context, 'change/lastmod-not-updated');
  const withoutChangeCell = createDateCell(context, 'change/lastmod-without-change');
  const rows = proofs.slice(0, SITEMAPS).map((proof) => {
    const { sitemap, compared, updated, notUpdated, withoutChange } = proof;
    const changed = countChanged(proof);
    const tone = countFalse(proof) > 0 ? 'warning' : 'good';
    const ofChanged = changed > 0 ? markup`<span class="pill ${tone}">${percent(updated / changed)}</span>` : '–';
    return markup`<tr><th scope="row">${short(wording.shorten(sitemap))}</th>${numberCell(compared)}<td class="number">${percent(trueShare(proof))}</td><td class="number">${ofChanged}</td>${numberCell(updated)}${notUpdatedCell(sitemap, notUpdated)}${withoutChangeCell(sitemap, withoutChange)}</tr>`;
  });
  const headings = [
    'Sitemap',
    '#Compared',
    '#True',
    '#True, if changed',
    '#Edited, new date',
    '#Edited, old date',
    '#New date only',
  ];
  const cut = proofs.length > SITEMAPS && ` The JSON result has all ${formatNumber(proofs.length)} sitemaps.`;
  return markup`<div class="card dates"><div class="padded"><h3>Are the dates true?</h3><p class="fact">A lastmod date is true when it moves with the content of its page. A page that nobody touched passes in any sitemap, so “True, if changed” counts only the pages whose content or date changed.${cut}</p></div>${longTable(headings, rows, 'sitemap')}</div>`;
}

/** A count of false dates leads to its pages, unless a baseline or the check's level keeps some out of the report. */
function createDateCell({ table, selection }: Context, check: string): (sitemap: string, count: number) => Markup {
  const entries = table.head.lists.flatMap((list, id) => (list.check === check ? (selection.entries[id] ?? []) : []));
  const held = new Counter();
  for (const row of pagesOf(table, entries)) for (const { location } of table.page(row).files) held.add(location);
  return (sitemap, count) =>
    held.get(sitemap) === count ? linkedCell(count, hashOf('urls', { sitemap, check })) : numberCell(count);
}

export function rotationCard(rotation: Rotation): Markup {
  const { checked, urls } = rotation;
  return card(
    'How far the samples have got',
    markup`${bar(checked / urls, checked < urls ? 'accent' : 'good')}<p>${capitalize(rotationLine(rotation))}.</p>`,
  );
}
