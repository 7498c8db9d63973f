import { isIndexable, isPage, type Page, trailOf } from '../model/page.js';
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
  /** From the URLs that a page names as its alternates to a number for that group, counted from 1. */
  readonly #groupNumbers = new UrlIndex();
  /** By line: the number of the page's group of alternates. */
  readonly #groups = new Column(Int32Array);

  has(url: string, isPeek = false): boolean {
    return this.#index.has(keyOf(url, isPeek));
  }

  get(url: string): FullVisit | undefined {
    return this.#read(this.#index.get(url));
  }

  getPeek(url: string): FullVisit | undefined {
    return this.#read(this.#index.get(keyOf(url, true)));
  }

  /** Like `get`, but undefined for an indexable page too. Millions of sound alternates are then not read back. */
  getUnlessIndexable(url: string): FullVisit | undefined {
    const line = this.#index.get(url);
    return line < 0 || this.#indexable.get(line) ? undefined : this.#read(line);
  }

  /** Whether both are indexable and name the same alternates. With 30 languages, reading each back adds half to an audit. */
  shareAlternates(a: string, b: string): boolean {
    const [first, second] = [a, b].map((url) => this.#groups.get(this.#index.get(url)));
    return first !== 0 && first === second;
  }

  /** The URLs that a page redirects to, and the file that it ends at. */
  listDestinations(page: Page): string[] {
    const { hops, end } = trailOf(page, (href) => this.get(href));
    return isPage(end) && end.file !== undefined ? [...hops, end.file] : hops;
  }

  /** The first visit of a URL stays. */
  put(visit: FullVisit): void {
    if (!this.#index.add(keyOf(visit.url, visit.isPeek), this.#lines.size)) return;
    const line = this.#lines.push(JSON.stringify(visit));
    if (!isPage(visit) || !isIndexable(visit) || visit.shell === 'shared') return;
    this.#indexable.set(line, 1);
    if (visit.alternates.length === 0) return;
    const group = visit.alternates
      .map(({ href }) => href)
      .sort()
      .join(' ');
    this.#groupNumbers.add(group, this.#groupNumbers.size + 1);
    this.#groups.set(line, this.#groupNumbers.get(group));
  }

  close(): void {
    this.#lines.close();
  }

  #read(line: number): FullVisit | undefined {
    return line < 0 ? undefined : (JSON.parse(this.#lines.at(line)) as FullVisit);
  }
}

/** The first bytes of a player do not show its noindex or its links, so a peek never stands for the page. */
function keyOf(url: string, isPeek = false): string {
  return isPeek ? `peek ${url}` : url;
}
