/** Dates that all lie this close together, and this close to now, are taken for the time of the last build. */
const BUILD_SPAN = 60_000;
export const BUILD_AGE = 10 * 60_000;

/** Many plug-ins stamp every page with `new Date()`. Such dates say nothing, so they are neither kept nor missed. */
export class BuildTime {
  #count = 0;
  #oldest = Infinity;
  #newest = -Infinity;
  #hasMilliseconds = false;

  /** For each date of a set of sitemaps, in epoch milliseconds. */
  add(time: number): void {
    this.#count++;
    this.#oldest = Math.min(this.#oldest, time);
    this.#newest = Math.max(this.#newest, time);
    this.#hasMilliseconds ||= time % 1000 !== 0;
  }

  isEveryDate(now: number): boolean {
    const isRecent = Math.abs(now - this.#newest) <= BUILD_AGE;
    return this.#count > 1 && this.#newest - this.#oldest <= BUILD_SPAN && (isRecent || this.#hasMilliseconds);
  }
}
