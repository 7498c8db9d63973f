import { Buckets } from './buckets.js';
import type { Place } from './place.js';
import { withoutSeparators } from './words.js';

/**
 * A page may keep its whole address but for the start, or only its name, or only its id. A form spells a place by one
 * of these, as `host/folder/last`, so that what it kept is the end of the text.
 */
export const FORMS = ['whole', 'name', 'id'] as const;

export type Form = (typeof FORMS)[number];

/** Undefined where the place lacks the form, or where `whole` would be no more than `name`. */
export function spell({ host, path, date, id }: Place, form: Form): string | undefined {
  if (form === 'name') return host + path;
  if (form === 'whole') return date || id ? `${host}${path} ${date} ${id}` : undefined;
  return id ? `${host}${path.slice(0, Math.max(0, path.lastIndexOf('/')))}/${id}` : undefined;
}

/** Where its segments start, from the last to the first. */
export function listCuts(spelling: string): number[] {
  const cuts: number[] = [];
  for (let at = spelling.indexOf('/'); at >= 0; at = spelling.indexOf('/', at + 1)) cuts.unshift(at);
  return cuts;
}

/** Finds places of one language by their spelling in a form, or by the end of it. */
export class FormIndex<Item extends Place & { language: string }> {
  readonly #buckets = new Buckets<Item>();

  constructor(items: Iterable<Item>) {
    for (const item of items) {
      for (const form of FORMS) {
        const spelling = spell(item, form);
        if (spelling === undefined) continue;
        for (const cut of [...listCuts(spelling), 0])
          this.#buckets.add(keyOf(item.language, form, spelling.slice(cut)), item);
      }
    }
  }

  /** `text` is a whole spelling, or starts at a slash of one. */
  find(language: string, form: Form, text: string): readonly Item[] {
    return this.#buckets.get(keyOf(language, form, text));
  }

  /** The items that share the longest end with a spelling, and that end. */
  findNearest(language: string, form: Form, spelling: string): { items: readonly Item[]; end: string } {
    let nearest: { items: readonly Item[]; end: string } = { items: [], end: '' };
    for (const cut of listCuts(spelling)) {
      const end = spelling.slice(cut);
      const items = this.find(language, form, end);
      if (items.length === 0) break;
      nearest = { items, end };
    }
    return nearest;
  }
}

function keyOf(language: string, form: Form, text: string): string {
  const slash = text.indexOf('/');
  if (slash < 0) return `${language} ${form} ${text}`;
  return `${language} ${form} ${text.slice(0, slash)} ${withoutSeparators(text.slice(slash))}`;
}
