import { sum } from '../../../model/counter.js';
import { capitalize, counted } from '../../../model/wording.js';
import { type Markup, markup } from '../../markup.js';
import { LOSS_CHECKS } from '../data/losses.js';
import { pagesOf, listRank, type FilteredRows } from '../data/selection.js';
import type { UrlTable } from '../data/url-table.js';
import { badge } from '../parts.js';
import { headline, isShown, shareCell } from './list.js';

const PRIORITIES = 6;

/** The largest causes, errors first. With Search Console's data, those with the most clicks lead. */
export function priorities(table: UrlTable, selection: FilteredRows): Markup {
  const { lists } = table.head;
  const { isFiltered, entries } = selection;
  const causes = lists
    .flatMap((list, id) => {
      if (list.weight === undefined || list.severity === 'info' || !isShown(table, selection, id)) return [];
      // The run counts no clicks for a loss, since that finding has no URLs of its own.
      const isLoss = LOSS_CHECKS.includes(list.check ?? '');
      if (!isFiltered && !isLoss) return { id, list, weight: list.weight, clicks: list.clicks ?? 0 };
      const pages = pagesOf(table, entries[id] ?? []);
      const clicks = sum(pages, (row) => Math.max(0, table.pages.clicks[row] ?? 0));
      return { id, list, weight: isFiltered ? pages.length || (entries[id]?.length ?? 0) : list.weight, clicks };
    })
    .sort((a, b) => listRank(a.list) - listRank(b.list) || b.clicks - a.clicks || b.weight - a.weight);
  if (causes.length === 0) {
    return markup`<p class="card padded">No cause of an error or a warning${isFiltered && ' matches the filter'}.</p>`;
  }

  const rows = causes.slice(0, PRIORITIES).map(({ id, list }) => {
    const effects = isFiltered ? 0 : sum(lists, ({ parent, total }) => (parent === id ? total : 0));
    const words = headline(table, selection, id);
    // Any other headline is a message, whose numbers do not count the rows that the link opens.
    const [label, aside] = list.urls === undefined ? [list.title, words] : [words, list.title];
    const details = [aside, !isFiltered && list.spread].flatMap((detail) => {
      const rest = detail && detail.startsWith(`${label} (`) ? capitalize(detail.slice(label.length + 2, -1)) : detail;
      return rest ? `${rest.replace(/\.$/, '')}. ` : [];
    });
    const fixes = list.fixes?.map(({ text }) => markup`<small><b>To fix:</b> ${text}</small>`);
    return markup`<li>${badge(list.severity ?? 'info')}<div><a href="#list-${id}">${label}</a><small>${details}</small>${fixes}${
      effects > 0 && markup`<small class="gain">Fixing this also clears ${counted(effects, 'side effect')}.</small>`
    }</div>${shareCell(list)}</li>`;
  });
  const more = causes.length - rows.length;
  return markup`<div class="card"><ol class="priorities">${rows}</ol>${
    more > 0 && markup`<p class="more">${counted(more, 'more cause')} under <a href="#findings">Findings</a></p>`
  }</div>`;
}
