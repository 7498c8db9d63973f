import { hashOf } from './hash.js';
import { HashTable } from './hash-table.js';
import { TextSpool } from './text-spool.js';

/** Maps URLs to whole numbers by their hashes, without keeping them. */
export class UrlIndex {
  readonly #table = new HashTable();

  get size(): number {
    return this.#table.size;
  }

  /** The value, or -1. */
  get(url: string): number {
    return this.#table.get(...hashOf(url));
  }

  has(url: string): boolean {
    return this.get(url) >= 0;
  }

  /** The first value given for a URL stays. Returns whether the URL is new. */
  add(url: string, value = 0): boolean {
    const before = this.#table.size;
    this.#table.add(...hashOf(url), value);
    return this.#table.size > before;
  }
}

/** Distinct URLs in the order they were added, at about 25 bytes of memory each. */
export class UrlList {
  readonly #index = new UrlIndex();
  readonly #urls = new TextSpool();

  get size(): number {
    return this.#urls.size;
  }

  has(url: string): boolean {
    return this.#index.has(url);
  }

  /** Returns the number of the URL, whether it is new or not. The first is 0. */
  add(url: string): number {
    return this.#index.add(url, this.size) ? this.#urls.push(url) : this.#index.get(url);
  }

  /** The number of the URL, or -1. */
  indexOf(url: string): number {
    return this.#index.get(url);
  }

  at(index: number): string {
    return this.#urls.at(index);
  }

  /** Also yields what is added meanwhile, unless `end` is given. */
  *values(start = 0, end = Infinity): Generator<string> {
    for (let at = start; at < Math.min(end, this.size); at++) yield this.#urls.at(at);
  }

  close(): void {
    this.#urls.close();
  }
}
