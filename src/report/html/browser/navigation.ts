// The address holds the place and the filter, so Back, reloading and a shared link all keep both.
import type { Filter } from '../data/filter.js';
import { hashOf } from '../parts.js';
import { all, reveal } from './elements.js';
import { type FilterForm, parseHash } from './filter-form.js';
import type { ReportView } from './report-view.js';
import { focusOn, goTo, holdStill, measureBars } from './scrolling.js';

/** What is kept with a step of the browser's history. A step without it is an address that was typed or opened. */
interface Step {
  /** The link by which the reader left. It is kept as a description, since a filter draws many links anew. */
  link?: { within: string; hash: string; top: number };
}

export class Navigation {
  #shown = hashOf('', {});

  constructor(
    private readonly view: ReportView,
    private readonly form: FilterForm,
  ) {
    addEventListener('popstate', ({ state }) => this.arrive(state as Step | null));
  }

  /** Makes the page show what its address says: at the start, after Back or Forward, and for a typed address. */
  arrive(step: Step | null = null): void {
    const link = step?.link;
    const { place, filter } = parseHash(location.hash);
    this.#show(filter);
    history.replaceState({}, '');
    const element = document.getElementById(place);
    if (element) reveal(element);
    // The browser puts back the old position after this event, and knows nothing of what has been unfolded since.
    if (link) requestAnimationFrame(() => returnTo(link));
    else if (element && step) focusOn(element);
    else if (element) goTo(element);
  }

  /** A link without a `?` keeps the filter, unless that hides what the link leads to. */
  follow(link: HTMLAnchorElement): void {
    const { place, filter } = parseHash(link.hash);
    const within = link.closest('[id]')?.id ?? '';
    const step: Step = { link: { within, hash: link.hash, top: link.getBoundingClientRect().top } };
    history.replaceState(step, '');
    // This comes before the page changes, so that the browser remembers the position that the reader left.
    history.pushState({}, '');
    if (link.hash.includes('?')) this.#show(filter);
    const element = document.getElementById(place);
    if (element?.closest('[hidden]')) this.#show({});
    history.replaceState({}, '', hashOf(place, this.view.selection.filter));
    if (element) goTo(element);
  }

  /** For the toolbar. With `replace`, Back does not stop at the present filter. */
  setFilter(filter: Filter, { replace = false } = {}): void {
    if (hashOf('', filter) === this.#shown) return;
    history[replace ? 'replaceState' : 'pushState']({}, '', hashOf('', filter));
    holdStill(() => this.#show(filter));
  }

  #show(filter: Filter): void {
    this.form.show(filter);
    if (hashOf('', filter) === this.#shown) return;
    this.#shown = hashOf('', filter);
    this.view.apply(filter, this.form.describe(filter));
    measureBars();
  }
}

function returnTo({ within, hash, top }: NonNullable<Step['link']>): void {
  const links = all<HTMLAnchorElement>('a', document.getElementById(within) ?? document).filter(
    (link) => link.hash === hash && link.checkVisibility(),
  );
  const distance = (link: HTMLElement): number => link.getBoundingClientRect().top - top;
  const [nearest] = links.sort((a, b) => Math.abs(distance(a)) - Math.abs(distance(b)));
  if (!nearest) return;
  scrollBy(0, distance(nearest));
  focusOn(nearest);
}
