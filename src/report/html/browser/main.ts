// The script of the HTML report. The address holds the filter, so Back, reloading and a shared link all keep it.
import { type Filter, pagesOf } from '../data/selection.js';
import { hashOf } from '../parts.js';
import { copyUrls, download, entriesCsv, pagesCsv } from './exports.js';
import { FilterForm, parseHash } from './filter-form.js';
import { loadTable } from './load.js';
import { all, ReportView, reveal } from './report-view.js';

/** How long typing must pause before the search runs. */
const PAUSE_MS = 150;

class Controls {
  readonly #form: FilterForm;
  #applied = hashOf('', {});
  #typing: number | undefined;

  constructor(
    private readonly view: ReportView,
    form: HTMLFormElement,
  ) {
    this.#form = new FilterForm(form, view.table);
    form.addEventListener('submit', (event) => event.preventDefault());
    form.addEventListener('input', ({ target }) => {
      clearTimeout(this.#typing);
      if (target instanceof HTMLSelectElement) this.#go('', this.#form.read(this.#filter));
      else this.#typing = setTimeout(() => this.#search(), PAUSE_MS);
    });
    document.addEventListener('click', (event) => this.#click(event));
    addEventListener('popstate', () => this.follow());
  }

  get #filter(): Filter {
    return this.view.selection.filter;
  }

  /** Makes the page show what its address says. */
  follow({ scroll = false } = {}): void {
    const { place, filter } = parseHash(location.hash);
    this.#form.show(filter);
    if (hashOf('', filter) !== this.#applied) this.view.apply(filter, this.#form.describe(filter));
    this.#applied = hashOf('', filter);
    // A target must not scroll to behind the toolbar, whose height changes with the filter.
    document.documentElement.style.setProperty('--toolbar', `${all('#toolbar')[0]?.offsetHeight ?? 0}px`);
    const element = document.getElementById(place);
    if (element) reveal(element);
    if (scroll) element?.scrollIntoView();
  }

  #go(place: string, filter: Filter): void {
    clearTimeout(this.#typing);
    history.pushState(null, '', hashOf(place, filter));
    this.follow({ scroll: true });
  }

  /** A search is one step of the history, however many letters it has. */
  #search(): void {
    const filter = this.#form.read(this.#filter);
    if (this.#filter.query === undefined) history.pushState(null, '', hashOf('', filter));
    else history.replaceState(null, '', hashOf('', filter));
    this.follow();
    if (filter.query) document.getElementById('answer')?.scrollIntoView({ block: 'nearest' });
  }

  #click(event: MouseEvent): void {
    const control = (event.target as Element).closest<HTMLElement>('a[href^="#"], [data-action]');
    if (control instanceof HTMLAnchorElement) {
      if (event.ctrlKey || event.metaKey || event.shiftKey) return;
      event.preventDefault();
      const { place, filter } = parseHash(control.hash);
      this.#go(place, control.hash.includes('?') ? filter : this.#filter);
      // The link may be to a finding that the filter hides.
      if (document.getElementById(place)?.closest('[hidden]')) this.#go(place, {});
    } else if (control) this.#act(control);
  }

  #act(button: HTMLElement): void {
    const { table, selection } = this.view;
    const block = button.closest<HTMLElement>('[data-list]') ?? undefined;
    const id = Number(block?.dataset.list);
    const [list, entries] = [table.head.lists[id], selection.entries[id]];
    const { action } = button.dataset;
    if (action === 'clear') this.#go('', {});
    else if (action === 'more') this.view.showMore(block);
    else if (action === 'copy') void copyUrls(table, entries ? pagesOf(table, entries) : selection.pages, button);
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

/** Opens the folded parts for printing. Side effects and the ends of long tables stay shut, and say how much they hold. */
function unfoldForPrint(): void {
  let shut: HTMLDetailsElement[] = [];
  addEventListener('beforeprint', () => {
    shut = all<HTMLDetailsElement>('details:not([open], .effect, .more)');
    for (const details of shut) details.open = true;
  });
  addEventListener('afterprint', () => {
    for (const details of shut) details.open = false;
  });
}

async function start(): Promise<void> {
  const controls = new Controls(new ReportView(await loadTable()), document.forms[0] as HTMLFormElement);
  document.body.classList.add('is-ready');
  controls.follow({ scroll: true });
}

unfoldForPrint();
start().catch((error: unknown) => {
  const answer = document.getElementById('answer') as HTMLElement;
  answer.className = 'alert warning';
  answer.textContent = `This browser could not unpack the report's URLs, so search, filters and downloads are off. The file may be damaged, or the browser too old. (${String(error)})`;
});
