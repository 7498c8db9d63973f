import { type Filter, FILTER_KEYS } from '../data/selection.js';
import type { UrlTable } from '../data/url-table.js';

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
    { head }: UrlTable,
  ) {
    const byName = new Intl.Collator('en', { numeric: true });
    const files = head.files.toSorted((a, b) => byName.compare(a.label, b.label));
    for (const { code, label } of head.parts) this.#field('locale')?.append(new Option(label, code));
    for (const { location, label } of files) this.#field('sitemap')?.append(new Option(label, location));
  }

  /** A key that has no field in the form, such as `target`, keeps its value from `present`. */
  read(present: Filter): Filter {
    return withoutBlanks((key) => this.#field(key)?.value ?? present[key]);
  }

  show(filter: Filter): void {
    for (const key of FILTER_KEYS) {
      const field = this.#field(key);
      // Setting the same text would move the caret.
      if (field && field.value.trim() !== (filter[key] ?? '').trim()) field.value = filter[key] ?? '';
    }
  }

  /** In the words of the menus. */
  describe(filter: Filter): string {
    const words = FILTER_KEYS.flatMap((key) => {
      const [value, field] = [filter[key], this.#field(key)];
      if (value === undefined) return [];
      if (key === 'query') return `“${value.trim()}”`;
      if (key === 'target') return `links to ${value}`;
      return (field instanceof HTMLSelectElement && field.selectedOptions[0]?.text) || value;
    });
    return words.join(' · ');
  }

  #field(key: keyof Filter): HTMLInputElement | HTMLSelectElement | null {
    return this.form.querySelector(`[name=${key}]`);
  }
}
