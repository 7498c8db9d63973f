// The script of the HTML report.
import type { Filter } from '../data/filter.js';
import { all } from './elements.js';
import { copyRows, download, entriesCsv, pagesCsv } from './exports.js';
import { FilterForm } from './filter-form.js';
import { loadTable } from './load.js';
import { Navigation } from './navigation.js';
import { ReportView } from './report-view.js';
import { focusOn, goTo, watchBars } from './scrolling.js';

/** How long typing must pause before the search runs. */
const PAUSE_MS = 150;

/** What the links, the buttons and the toolbar do. */
class Controls {
  readonly navigation: Navigation;
  readonly #fields: FilterForm;
  #typing: number | undefined;

  constructor(
    private readonly view: ReportView,
    private readonly form: HTMLFormElement,
  ) {
    this.#fields = new FilterForm(form, view.table.head);
    this.navigation = new Navigation(view, this.#fields);
    form.addEventListener('input', ({ target }) => {
      clearTimeout(this.#typing);
      if (target instanceof HTMLSelectElement) this.navigation.setFilter(this.#fields.read(this.#filter));
      else this.#typing = setTimeout(() => this.#search(), PAUSE_MS);
    });
    form.addEventListener('submit', (event) => {
      event.preventDefault();
      this.#search();
      if (this.#filter.query) goTo(document.getElementById('answer') as HTMLElement);
    });
    document.addEventListener('click', (event) => this.#click(event));
  }

  get #filter(): Filter {
    return this.view.selection.filter;
  }

  /** A search is one step of the history, however many letters it has. */
  #search(): void {
    this.navigation.setFilter(this.#fields.read(this.#filter), { replace: this.#filter.query !== undefined });
  }

  #click(event: MouseEvent): void {
    const control = (event.target as Element).closest<HTMLElement>('a[href^="#"], [data-action]');
    if (control instanceof HTMLAnchorElement) {
      if (event.ctrlKey || event.metaKey || event.shiftKey) return;
      event.preventDefault();
      this.navigation.follow(control);
    } else if (control) this.#act(control);
  }

  #clear(): void {
    this.navigation.setFilter({});
    // The button has gone with the filter. The search box would bring up a phone's keyboard.
    focusOn(this.form);
  }

  #act(button: HTMLElement): void {
    const { table, selection } = this.view;
    const block = button.closest<HTMLElement>('[data-list]') ?? undefined;
    const id = Number(block?.dataset.list);
    const [list, entries] = [table.head.lists[id], selection.entries[id]];
    const { action } = button.dataset;
    if (action === 'clear') this.#clear();
    else if (action === 'more') this.view.showMore(block);
    else if (action === 'copy') void copyRows(table, selection, id, button);
    else if (action === 'expand') toggleFindings(button);
    else if (action === 'csv') {
      const isPartial = list ? table.missingFrom(id) > 0 : table.lacks.urls > 0;
      const subject = list ? `${list.check ?? list.title} ${list.reason ?? ''}` : 'urls';
      const name = `${isPartial ? 'partial' : ''} ${selection.isFiltered ? 'filtered' : ''} ${subject}`;
      download(list && entries ? entriesCsv(table, list, entries) : pagesCsv(table, selection.pages), name);
    }
  }
}

function toggleFindings(button: HTMLElement): void {
  const open = button.textContent === 'Expand all';
  for (const details of all<HTMLDetailsElement>('.finding, .finding .cause')) details.open = open;
  button.textContent = open ? 'Collapse all' : 'Expand all';
}

/** Opens the findings and lists for printing. Side effects and other details stay shut, and say how much they hold. */
function unfoldForPrint(): void {
  let shut: HTMLDetailsElement[] = [];
  addEventListener('beforeprint', () => {
    shut = all<HTMLDetailsElement>(':is(.finding, .list, .runs-table):not([open], .effect)');
    for (const details of shut) details.open = true;
  });
  addEventListener('afterprint', () => {
    for (const details of shut) details.open = false;
  });
}

async function start(): Promise<void> {
  const controls = new Controls(new ReportView(await loadTable()), document.forms[0] as HTMLFormElement);
  document.body.classList.add('is-ready');
  watchBars();
  controls.navigation.arrive();
}

unfoldForPrint();
start().catch((error: unknown) => {
  const answer = document.getElementById('answer') as HTMLElement;
  answer.className = 'alert warning';
  answer.textContent = `This browser could not unpack the report's URLs, so search, filters and downloads are off. The file may be damaged, or the browser too old. (${String(error)})`;
});
