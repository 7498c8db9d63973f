import { type Filter, FILTER_KEYS } from '../data/filter.js';
import type { ReportHead } from '../data/format.js';
import { describeChoice } from '../views/filter-words.js';

/** `#list-3?locale=fr` is a place in the report, and a filter. */
export function parseHash(hash: string): { place: string; filter: Filter } {
  const [place = '', query] = hash.slice(1).split(/\?(.*)/s);
  const values = new URLSearchParams(query);
  return { place, filter: withoutBlanks((key) => values.get(key)) };
}

function withoutBlanks(valueOf: (key: keyof Filter) => string | null | undefined): Filter {
  return Object.fromEntries(FILTER_KEYS.flatMap((key) => (valueOf(key)?.trim() ? [[key, valueOf(key)]] : [])));
}

/** The search box and the menus. */
export class FilterForm {
  constructor(
    private readonly form: HTMLFormElement,
    private readonly head: ReportHead,
  ) {
    const byName = new Intl.Collator('en', { numeric: true });
    const files = head.files.filter(({ isCurrent }) => isCurrent).sort((a, b) => byName.compare(a.label, b.label));
    for (const { code, label } of head.parts) this.#field('locale')?.append(new Option(label, code));
    for (const { location, label } of files) this.#field('sitemap')?.append(new Option(label, location));
  }

  /** A key that has no field in the form, such as `target`, keeps its value from `present`. */
  read(present: Filter): Filter {
    return withoutBlanks((key) => this.#field(key)?.value ?? present[key]);
  }

  show(filter: Filter): void {
    for (const key of FILTER_KEYS) {
      const [field, value = ''] = [this.#field(key), filter[key]];
      // Setting the same text would move the caret.
      if (!field || field.value.trim() === value.trim()) continue;
      // A link may ask for what a menu does not offer, such as all checked pages.
      if (field instanceof HTMLSelectElement && ![...field.options].some((option) => option.value === value))
        field.append(new Option(this.#nameOf(key, value), value));
      field.value = value;
    }
  }

  /** In the words of the menus. Call `show` first. */
  describe(filter: Filter): string {
    const words = FILTER_KEYS.flatMap((key) => {
      const [value, field] = [filter[key], this.#field(key)];
      if (value === undefined) return [];
      if (key === 'query') return `“${value.trim()}”`;
      return (field instanceof HTMLSelectElement && field.selectedOptions[0]?.text) || this.#nameOf(key, value);
    });
    return words.join(' · ');
  }

  #nameOf(key: keyof Filter, value: string): string {
    const title = key === 'check' ? this.head.lists.find(({ check }) => check === value)?.title : undefined;
    return title ?? describeChoice(key, value);
  }

  #field(key: keyof Filter): HTMLInputElement | HTMLSelectElement | null {
    return this.form.querySelector(`[name=${key}]`);
  }
}
