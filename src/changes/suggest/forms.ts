import { Buckets } from './buckets.js';
import { folderKeyOf, type Place } from './place.js';
import { countWords, isGeneric, withoutSeparators } from './words.js';

/**
 * What a moved page may keep of its address: all but the start (`whole`), only its slug (`name`), or only its id (`id`).
 * For each of these forms, a URL is spelled so that the kept part comes last. `/blog/2024/05/boots-1234` is spelled as
 * `host/blog/boots 2024-05 1234`, as `host/blog/boots` and as `host/blog/1234`.
 */
const FORMS = ['whole', 'name', 'id'] as const;

export type Form = (typeof FORMS)[number];

/** Undefined for `id` if the URL has no id, and for `whole` if it has neither a date nor an id. */
export function spell(place: Place, form: Form): string | undefined {
  const { host, path, date, id } = place;
  if (form === 'name') return host + path;
  if (form === 'whole') return date || id ? `${host}${path} ${date} ${id}` : undefined;
  return id ? `${folderKeyOf(place)}/${id}` : undefined;
}

/** The positions of its slashes, from the last to the first. */
export function listCuts(spelling: string): number[] {
  const cuts: number[] = [];
  for (let at = spelling.indexOf('/'); at >= 0; at = spelling.indexOf('/', at + 1)) cuts.unshift(at);
  return cuts;
}

/** Finds places of one language by their spelling in a form, or by the end of it. */
export class FormIndex<Item extends Place & { language: string }> {
  readonly #buckets = new Buckets<Item>();

  /** The forms that occur both among the items and among the URLs that will be looked up. */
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
export function listSpecificNames(end: string): string[] {
  return end
    .replace(/\/page\/\d+| .*/g, '')
    .split('/')
    .filter((name) => name !== '' && !isGeneric(name));
}

/** How many words those segments have, numbers aside. */
export function countSpecificWords(end: string): number {
  const names = listSpecificNames(end).filter((name) => /[^\d-]/.test(name));
  return countWords(names.join('-'));
}
