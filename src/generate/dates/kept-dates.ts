import { existsSync, realpathSync } from 'node:fs';
import { DAY } from '../../model/dates.js';
import { liesIn } from '../../model/lies-in.js';
import { counted } from '../../model/wording.js';
import { readKnownDate } from '../../records/dates.js';
import type { Inputs } from '../sources/source.js';
import type { GenerateState } from '../state.js';

/**
 * Gives a page without a date of its own the one that it had in the previous sitemaps. Unless `keepDates` is set, that is
 * done only if the page cannot have changed since: its content is as the last run saw it, or the sitemap with that date
 * is part of the same build as the page.
 */
export class KeptDates {
  readonly #offers = new Map<number, { text: string; time: number }>();

  /** Undefined when no page could use one, so that a run whose records all have dates reads none. */
  static open(state: GenerateState, inputs: Inputs, out: string): KeptDates | undefined {
    const { store, placement, options, pageDates } = state;
    if (!(options.keepDates ?? pageDates)) return undefined;
    let isWanted = pageDates !== undefined;
    for (let row = 0; row < store.size && !isWanted; row++)
      isWanted = placement.listed.get(row) === 1 && store.writtenLastmod.get(row) === 0;
    return isWanted ? new KeptDates(state, options.from === 'html' && isInBuild(out, inputs)) : undefined;
  }

  private constructor(
    private readonly state: GenerateState,
    private readonly isOutInBuild: boolean,
  ) {}

  /** Considers the `lastmod` that a listed row had in the previous suite. `apply` decides whether it is used. */
  offer(row: number, href: string, lastmod: string, isForeign = false): void {
    const { store, now, layout, pageDates, options } = this.state;
    const own = store.writtenLastmod.get(row);
    if (own !== 0 && !pageDates?.isGuess(href)) return;
    if (!(options.keepDates ?? (isForeign ? this.isOutInBuild : pageDates?.isUnchanged(href)))) return;
    const whole = readKnownDate(lastmod);
    if (!whole || whole.start > now + DAY) return;
    const date = (layout.dateOnly && readKnownDate(whole.text.slice(0, 10))) || whole;
    // A copy, because a slice of the previous file would keep all of that in memory.
    if (date.written.start > own) this.#offers.set(row, { text: structuredClone(date.text), time: date.written.end });
  }

  /** Call once the previous suite has been read. */
  apply(isTimeOfBuild: boolean): void {
    const { store, remarks, pageDates } = this.state;
    if (this.#offers.size === 0) return;
    if (isTimeOfBuild) {
      remarks.notes.push('The dates of the previous sitemaps are all the time of one build, so they are not kept.');
      return;
    }
    for (const [row, { text, time }] of this.#offers) {
      store.replaceLastmod(row, text, time);
      pageDates?.remember(store.readHref(row), text);
    }
    remarks.notes.push(
      `The previous sitemaps give the date of ${counted(this.#offers.size, 'page')}, as nothing better is known.`,
    );
  }
}

function isInBuild(out: string, inputs: Inputs): boolean {
  const folders = [inputs].flat().filter((input) => typeof input === 'string');
  // Only the native call also settles the letter case, on a disk that ignores it.
  return existsSync(out) && folders.some((folder) => liesIn(realpathSync.native(out), realpathSync.native(folder)));
}
