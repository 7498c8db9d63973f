import { DAY } from '../../model/dates.js';
import { counted } from '../../model/wording.js';
import { DEFAULTS } from '../../options/definitions.js';
import { readKnownDate } from '../../records/dates.js';
import type { GenerateState } from '../state.js';

/** Dates that all lie this close together, and this close to now, are taken for the time of the last build. */
const BUILD_SPAN = 60_000;
const BUILD_AGE = 10 * 60_000;
const MILLISECONDS = /\.(?!000)\d{3}/;

/** Gives pages of which nothing better is known the dates that they had in the previous suite. */
export class KeptDates {
  readonly #offers = new Map<number, { text: string; time: number }>();
  readonly #seen = { count: 0, oldest: Infinity, newest: -Infinity, hasMilliseconds: false };

  /** Undefined when no page could use one, so that a run whose records all have dates reads none. */
  static open(state: GenerateState): KeptDates | undefined {
    const { store, placement, options, pageDates } = state;
    if (!(options.keepDates ?? DEFAULTS.keepDates)) return undefined;
    let isWanted = pageDates !== undefined;
    for (let row = 0; row < store.size && !isWanted; row++)
      isWanted = placement.listed.get(row) === 1 && store.writtenLastmod.get(row) === 0;
    return isWanted ? new KeptDates(state) : undefined;
  }

  private constructor(private readonly state: GenerateState) {}

  /** Considers the `lastmod` that a listed row had in the previous suite. `apply` decides whether it is used. */
  offer(row: number, href: string, lastmod: string): void {
    const { store, now, layout, pageDates } = this.state;
    const own = store.writtenLastmod.get(row);
    if (own !== 0 && !pageDates?.isGuess(href)) return;
    const whole = readKnownDate(lastmod);
    if (!whole || whole.start > now + DAY) return;
    const seen = this.#seen;
    seen.count++;
    seen.oldest = Math.min(seen.oldest, whole.start);
    seen.newest = Math.max(seen.newest, whole.start);
    seen.hasMilliseconds ||= MILLISECONDS.test(whole.text);
    const date = (layout.dateOnly && readKnownDate(whole.text.slice(0, 10))) || whole;
    // A copy, because a slice of the previous file would keep all of that in memory.
    if (date.written.start > own) this.#offers.set(row, { text: structuredClone(date.text), time: date.written.end });
  }

  /** Call once the previous suite has been read. */
  apply(isForeign: boolean): void {
    const { store, remarks, pageDates } = this.state;
    if (this.#offers.size === 0) return;
    if (isForeign && this.#isTimeOfBuild()) {
      remarks.notes.push('The dates of the previous sitemaps are all the time of one build, so they are not kept.');
      return;
    }
    for (const [row, { text, time }] of this.#offers) {
      store.replaceLastmod(row, text, time);
      pageDates?.remember(store.readHref(row), text);
    }
    remarks.notes.push(
      `The previous sitemaps give the date of ${counted(this.#offers.size, 'page')}, as nothing better is known. --no-keep-dates drops those.`,
    );
  }

  /** Many plug-ins stamp every page with `new Date()`. */
  #isTimeOfBuild(): boolean {
    const { count, oldest, newest, hasMilliseconds } = this.#seen;
    const isRecent = Math.abs(this.state.now - newest) <= BUILD_AGE;
    return count > 1 && newest - oldest <= BUILD_SPAN && (isRecent || hasMilliseconds);
  }
}
