import { Buckets } from './buckets.js';
import { folderOf, type Place } from './place.js';
import { countWords, isGeneric, withoutSeparators } from './words.js';

/**
 * A page may keep its whole address but for the start, or only its name, or only its id. A form spells a place by one
 * of these, as `host/folder/last`, so that what it kept is the end of the text.
 */
const FORMS = ['whole', 'name', 'id'] as const;

export type Form = (typeof FORMS)[number];

/** Undefined where the place lacks the form, or where `whole` would be no more than `name`. */
export function spell(place: Place, form: Form): string | undefined {
  const { host, path, date, id } = place;
  if (form === 'name') return host + path;
  if (form === 'whole') return date || id ? `${host}${path} ${date} ${id}` : undefined;
  return id ? `${folderOf(place)}/${id}` : undefined;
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

  /** Those that both sides have. No others are worth a look. */
  readonly forms: Form[];

  constructor(items: readonly Item[], others: readonly Place[]) {
    this.forms = FORMS.filter((form) => [items, others].every((side) => side.some((place) => spell(place, form))));
    for (const form of this.forms) {
      for (const item of items) {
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

/** The segments of the end of a spelling that tell one page from another: not `overview`, and not `page/2`. */
export function listTellingNames(end: string): string[] {
  return end
    .replace(/\/page\/\d+| .*/g, '')
    .split('/')
    .filter((name) => name !== '' && !isGeneric(name));
}

/** How many words those segments have, numbers aside. */
export function countTellingWords(end: string): number {
  const names = listTellingNames(end).filter((name) => /[^\d-]/.test(name));
  return countWords(names.join('-'));
}
