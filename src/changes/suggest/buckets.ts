import { HashTable } from '../../store/hash-table.js';
import { hashOf } from '../../store/hash.js';

/** A key with this many items is too common to identify a page. No more are kept, which limits the work for each URL. */
export const FULL_BUCKET = 9;

/** Items by key. Only the hashes of the keys are held, since there may be millions. */
export class Buckets<Item extends object> {
  readonly #slots = new HashTable();
  /** Most keys have one item, which then needs no array. */
  readonly #items: (Item | Item[])[] = [];

  add(key: string, item: Item): void {
    const slot = this.#slots.add(...hashOf(key), this.#items.length);
    const held = this.#items[slot];
    if (!held) this.#items.push(item);
    else if (!Array.isArray(held)) this.#items[slot] = held === item ? held : [held, item];
    else if (held.length < FULL_BUCKET && held.at(-1) !== item) held.push(item);
  }

  /** At most `FULL_BUCKET` of them. */
  get(key: string): readonly Item[] {
    const slot = this.#slots.get(...hashOf(key));
    const held = slot < 0 ? undefined : this.#items[slot];
    if (!held) return [];
    return Array.isArray(held) ? held : [held];
  }

  /** The item of a key that has exactly one. */
  only(key: string): Item | undefined {
    const items = this.get(key);
    return items.length === 1 ? items[0] : undefined;
  }
}
