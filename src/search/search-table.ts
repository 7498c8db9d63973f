import type { SearchFacts } from '../model/search.js';
import { Column } from '../store/column.js';
import { UrlList } from '../store/url-list.js';
import type { IndexState } from './index-state.js';

/** What Search Console exports say of each of a million URLs, in rows that are numbered from 0. */
export class SearchTable {
  readonly #urls = new UrlList();
  /** The sums of the sheet that has the most clicks on the URL, and of the latest sheet that has the URL. */
  readonly #best = new Sums();
  readonly #latest = new Sums();
  readonly #days = new RepeatedValues<string>();
  readonly #states = new RepeatedValues<IndexState>();

  get size(): number {
    return this.#urls.size;
  }

  urlAt(row: number): string {
    return this.#urls.at(row);
  }

  factsAt(row: number): SearchFacts {
    const { sheet, clicks, impressions } = this.#best.get(row);
    const { indexState, indexed } = this.#states.get(row) ?? {};
    return {
      clicks: sheet > 0 ? clicks : undefined,
      impressions: sheet > 0 ? impressions : undefined,
      indexState,
      indexed,
      lastCrawled: this.#days.get(row),
    };
  }

  /**
   * Within a sheet, the rows for `/page#a` and `/page#b` are added up. Sheets are not, because their periods may overlap:
   * the one with the most clicks counts. Number the sheets from 1, and add them one after the other.
   */
  addPerformance(href: string, sheet: number, { clicks = 0, impressions }: SearchFacts): void {
    const row = this.#urls.add(href);
    const [latest, best] = [this.#latest.get(row), this.#best.get(row)];
    const sum = { sheet, clicks, impressions };
    if (latest.sheet === sheet) {
      sum.clicks += latest.clicks;
      if (latest.impressions !== undefined) sum.impressions = (impressions ?? 0) + latest.impressions;
    }
    this.#latest.set(row, sum);
    if (best.sheet === 0 || best.sheet === sheet || sum.clicks > best.clicks) this.#best.set(row, sum);
  }

  /** Of two exports that have a URL, the one with the later crawl knows better. */
  addIndexing(href: string, lastCrawled: string | undefined, state: IndexState | undefined): void {
    const row = this.#urls.add(href);
    const [before = '', after = ''] = [this.#days.get(row), lastCrawled];
    if (after < before || (after === before && rank(state) < rank(this.#states.get(row)))) return;
    this.#days.set(row, lastCrawled);
    this.#states.set(row, state);
  }

  close(): void {
    this.#urls.close();
  }
}

/**
 * For two exports with the same crawl date. "Not indexed" wins: a page can pass one validation and fail for another
 * reason.
 */
function rank(state: IndexState | undefined): number {
  return state ? [undefined, true, false].indexOf(state.indexed) : -1;
}

interface Sum {
  /** 0 for a URL that no sheet has. */
  sheet: number;
  clicks: number;
  impressions: number | undefined;
}

class Sums {
  readonly #sheets = new Column(Int32Array);
  readonly #clicks = new Column(Float64Array);
  /** -1 for none. */
  readonly #impressions = new Column(Float64Array);

  get(row: number): Sum {
    const impressions = this.#impressions.get(row);
    return {
      sheet: this.#sheets.get(row),
      clicks: this.#clicks.get(row),
      impressions: impressions < 0 ? undefined : impressions,
    };
  }

  set(row: number, { sheet, clicks, impressions = -1 }: Sum): void {
    this.#sheets.set(row, sheet);
    this.#clicks.set(row, clicks);
    this.#impressions.set(row, impressions);
  }
}

/** A column of values that many rows share. */
class RepeatedValues<T> {
  readonly #ids = new Column(Int32Array);
  readonly #values: (T | undefined)[] = [undefined];
  readonly #known = new Map<T | undefined, number>([[undefined, 0]]);

  get(row: number): T | undefined {
    return this.#values[this.#ids.get(row)];
  }

  set(row: number, value: T | undefined): void {
    let id = this.#known.get(value);
    if (id === undefined) this.#known.set(value, (id = this.#values.push(value) - 1));
    this.#ids.set(row, id);
  }
}
