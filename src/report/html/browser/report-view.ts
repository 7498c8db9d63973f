import { counted } from '../../../model/wording.js';
import { type Content, markup } from '../../markup.js';
import type { Filter } from '../data/filter.js';
import { type FilteredRows, RowFilter, urlsOf } from '../data/selection.js';
import type { UrlTable } from '../data/url-table.js';
import { countSelected, figures } from '../views/figures.js';
import { FIRST_ROWS, headline, isShown, listRows } from '../views/list.js';
import { FIRST_PAGES } from '../views/page-table.js';
import { priorities } from '../views/priorities.js';
import { pageRows, searchAnswer } from '../views/search-results.js';
import { all, reveal } from './elements.js';
import { focusOn } from './scrolling.js';

const MORE_ROWS = 100;
/** A filter that leaves no more findings than this opens them. */
const FEW_FINDINGS = 3;

/** The only place that writes markup. The template escapes every text, as it does for the page itself. */
function fill(selector: string, content: Content, within: ParentNode = document): void {
  const element = within.querySelector(selector);
  if (element) element.innerHTML = markup`${content}`.source;
}

/** Shows the part of the report that a filter leaves. */
export class ReportView {
  selection: FilteredRows;
  readonly #selector: RowFilter;
  /** Kept for when the filter is cleared: they count URLs that the file may not hold, so they cannot be drawn again. */
  readonly #siteTotals = all('#totals > *');

  constructor(readonly table: UrlTable) {
    this.#selector = new RowFilter(table);
    this.selection = this.#selector.select({});
  }

  apply(filter: Filter, description: string): void {
    const { table } = this;
    const selection = (this.selection = this.#selector.select(filter));
    document.body.classList.toggle('is-filtered', selection.isFiltered);
    const caveat = table.lacks.urls + table.lacks.findings > 0 ? ', of those that this file holds' : '';
    const urls = counted(selection.pages.length, 'URL');
    const count = selection.pages.length > 0 ? markup`<a href="#urls">${urls}</a>` : urls;
    fill('#filter-note output', markup`${description} (${count}${caveat})`);
    fill('#answer', searchAnswer(table, selection));
    if (selection.isFiltered) fill('#totals', figures(table, selection, countSelected(table, selection)));
    else document.getElementById('totals')?.replaceChildren(...this.#siteTotals);
    fill('#priority-rows', priorities(table, selection));
    fill('#page-rows', pageRows(table, selection, FIRST_PAGES));
    this.#applyToLists();
    this.#applyToFindings();
  }

  /** `block` is a list, or undefined for the table of URLs. */
  showMore(block: HTMLElement | undefined): void {
    const { table, selection } = this;
    const rows = (): HTMLElement[] =>
      block ? all(':scope > .inner > .held :is(li, tbody tr)', block) : all('#page-rows tbody tr');
    const shown = rows().length;
    if (block) fill('.held', listRows(table, selection, Number(block.dataset.list), shown + MORE_ROWS), block);
    else fill('#page-rows', pageRows(table, selection, shown + MORE_ROWS));
    // The first new row stands where the button was.
    const next = rows()[shown];
    if (next) focusOn(next);
  }

  #applyToLists(): void {
    const { table, selection } = this;
    // Last first, since a cause stays for the sake of a side effect that matches.
    for (const block of all('[data-list]').reverse()) {
      const id = Number(block.dataset.list);
      const isOwn = isShown(table, selection, id);
      const effects = all<HTMLDetailsElement>('[data-list]:not([hidden])', block);
      block.hidden = !isOwn && effects.length === 0;
      fill(
        '.headline',
        isOwn ? headline(table, selection, id) : 'Side effects of pages that the filter leaves out',
        block,
      );
      fill('.held', isOwn && listRows(table, selection, id, FIRST_ROWS), block);
      if (!isOwn) for (const effect of effects) reveal(effect, block);
    }
  }

  #applyToFindings(): void {
    const { table, selection } = this;
    const findings = all<HTMLDetailsElement>('.finding');
    for (const finding of findings) {
      const count = (kind: string, noun: string): string | false => {
        const blocks = all(`.${kind}[data-list]`, finding);
        const entries = blocks.flatMap(({ dataset }) => selection.entries[Number(dataset.list)] ?? []);
        const urls = kind === 'cause' ? urlsOf(table, entries).length : 0;
        return entries.length > 0 && (urls > 0 ? counted(urls, 'matching URL') : counted(entries.length, noun));
      };
      finding.hidden = all('[data-list]:not([hidden])', finding).length === 0;
      const counts = [count('cause', 'matching finding'), count('effect', 'matching side effect')].filter(Boolean);
      fill('.matching', counts.join(', ') || 'No match among the rows in this file', finding);
    }
    const shown = findings.filter(({ hidden }) => !hidden);
    for (const note of all('#no-finding')) note.hidden = shown.length > 0;
    if (!selection.isFiltered || shown.length > FEW_FINDINGS) return;
    for (const finding of shown)
      for (const first of all('[data-list]:not([hidden])', finding).slice(0, 1)) reveal(first);
  }
}
