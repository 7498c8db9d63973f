import type { Crawls } from '../model/search.js';
import { Column } from '../store/column.js';

type Answer = Pick<Crawls, 'time' | 'status'>;

/** Googlebot's requests for each of millions of URLs, which the caller numbers. Logs may come in any order. */
export class CrawlTable {
  readonly #counts = new Column(Int32Array);
  readonly #certain = new LatestAnswers();
  readonly #doubtful = new LatestAnswers();
  readonly #served = new Column(Float64Array);

  /** `mayBeUpgrade` is for a redirect that may only have led from http to https. */
  add(row: number, { time, status }: Answer, mayBeUpgrade: boolean): void {
    this.#counts.set(row, this.#counts.get(row) + 1);
    (mayBeUpgrade ? this.#doubtful : this.#certain).add(row, time, status);
    if (isServed(status) && time > this.#served.get(row)) this.#served.set(row, time);
  }

  get(row: number): Crawls | undefined {
    const count = this.#counts.get(row);
    if (count === 0) return undefined;
    const [certain, doubtful] = [this.#certain.get(row), this.#doubtful.get(row)];
    const isRedirectedSince = doubtful.time > certain.time;
    // A redirect that may only have led to https does not show that a failing page has been mended.
    const { time, status } = isRedirectedSince && certain.status < 400 ? doubtful : certain;
    return { count, time, status, lastServed: this.#served.get(row) || undefined, isRedirectedSince };
  }
}

class LatestAnswers {
  readonly #times = new Column(Float64Array);
  readonly #statuses = new Column(Int32Array);

  add(row: number, time: number, status: number): void {
    if (time < this.#times.get(row)) return;
    this.#times.set(row, time);
    this.#statuses.set(row, status);
  }

  get(row: number): Answer {
    return { time: this.#times.get(row), status: this.#statuses.get(row) };
  }
}

function isServed(status: number): boolean {
  return (status >= 200 && status < 300) || status === 304;
}
