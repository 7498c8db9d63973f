import { looksMissing } from '../model/error-page.js';
import { isIndexable, isPage } from '../model/page.js';
import { Column } from '../store/column.js';
import { TextSpool } from '../store/text-spool.js';
import { UrlIndex } from '../store/url-list.js';
import type { FullVisit } from './page-reader.js';

/** What each URL of a run answered. It is why no URL is fetched twice, and why judging can wait for the fetching. */
export class PageLog {
  /** From a URL to the number of the line that holds its visit. */
  readonly #index = new UrlIndex();
  readonly #lines = new TextSpool();
  /** By line: 1 for an indexable page, unless it is a shared script shell. */
  readonly #indexable = new Column(Uint8Array);
  /** By line: 1 for such a page that stands alone. */
  readonly #alone = new Column(Uint8Array);
  /** From the URLs that a page names as its alternates to a number for that group, counted from 1. */
  readonly #groupNumbers = new UrlIndex();
  /** By line: the number of the page's group of alternates. */
  readonly #groups = new Column(Int32Array);
  /** From a page's `textDigest` to a number for it, counted from 1. */
  readonly #textNumbers = new UrlIndex();
  /** By line: that number, for an indexable page that does not look missing. */
  readonly #texts = new Column(Int32Array);

  has(url: string): boolean {
    return this.#index.has(url);
  }

  get(url: string): FullVisit | undefined {
    return this.#read(this.#index.get(url));
  }

  /** Like `get`, but undefined for an indexable page too. Millions of sound alternates are then not read back. */
  getUnlessIndexable(url: string): FullVisit | undefined {
    const line = this.#index.get(url);
    return line < 0 || this.#indexable.get(line) ? undefined : this.#read(line);
  }

  /** Whether it is an indexable page that names no other URL as its canonical or as an alternate. This reads nothing back. */
  standsAlone(url: string): boolean {
    return this.#alone.get(this.#index.get(url)) === 1;
  }

  /** Whether both are indexable and name the same alternates. Most versions of a page do, and this reads neither back. */
  shareAlternates(a: string, b: string): boolean {
    const [first, second] = [a, b].map((url) => this.#groups.get(this.#index.get(url)));
    return first !== 0 && first === second;
  }

  /** The number that all pages with this `textDigest` share. */
  numberText(digest: string): number {
    return numberIn(this.#textNumbers, digest);
  }

  /** That number for an indexable page that does not look missing, or else 0. This reads nothing back. */
  textOf(url: string): number {
    return this.#texts.get(this.#index.get(url));
  }

  /** The first visit of a URL stays. */
  put(visit: FullVisit): void {
    if (!this.#index.add(visit.url, this.#lines.size)) return;
    const line = this.#lines.push(JSON.stringify(visit));
    if (!isPage(visit) || !isIndexable(visit) || visit.shell === 'shared') return;
    this.#indexable.set(line, 1);
    if (visit.textDigest && !looksMissing(visit)) this.#texts.set(line, this.numberText(visit.textDigest));
    if (visit.alternates.length === 0) {
      if (visit.canonicals.every(({ href }) => href === visit.url)) this.#alone.set(line, 1);
      return;
    }
    const group = visit.alternates
      .map(({ href }) => href)
      .sort()
      .join(' ');
    this.#groups.set(line, numberIn(this.#groupNumbers, group));
  }

  close(): void {
    this.#lines.close();
  }

  #read(line: number): FullVisit | undefined {
    return line < 0 ? undefined : (JSON.parse(this.#lines.at(line)) as FullVisit);
  }
}

/** A new key gets the next number, counted from 1. */
function numberIn(index: UrlIndex, key: string): number {
  const known = index.get(key);
  if (known >= 0) return known;
  index.add(key, index.size + 1);
  return index.size;
}
