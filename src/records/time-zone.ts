import { DAY } from '../model/dates.js';
import { UsageError } from '../model/errors.js';
import { memoize } from '../model/memoize.js';
import { quote } from '../model/wording.js';

const MINUTE = 60_000;

/** Turns the local times of one zone into instants. */
export class TimeZone {
  readonly #format: Intl.DateTimeFormat;
  /** Asking `Intl` is slow, and on most days the offset does not change. */
  readonly #offsetsByDay = new Map<number, number>();

  /** Throws for a name that is no zone. */
  static readonly named = memoize((name) => new TimeZone(name));

  private constructor(name: string) {
    try {
      this.#format = new Intl.DateTimeFormat('en', { timeZone: name, timeZoneName: 'longOffset' });
    } catch {
      throw new UsageError(`There is no time zone ${quote(name)}. Give --timezone a name such as Europe/Berlin.`);
    }
  }

  /**
   * A W3C Datetime with the zone's offset. `clock` is the local time, counted as if it were UTC. A time that the clocks
   * skip or show twice has the offset from before they change.
   */
  format(clock: number): string {
    const day = Math.floor(clock / DAY);
    const [before, after] = [this.#offsetOnDay(day - 1), this.#offsetOnDay(day + 2)];
    const fits = (offset: number): boolean => this.#offsetAt(clock - offset * MINUTE) === offset;
    const offset = before === after || fits(before) || !fits(after) ? before : after;
    const zone = (offset < 0 ? '-' : '+') + new Date(Math.abs(offset) * MINUTE).toISOString().slice(11, 16);
    return new Date(clock).toISOString().replace(/(\.000)?Z$/, offset === 0 ? 'Z' : zone);
  }

  #offsetOnDay(day: number): number {
    let offset = this.#offsetsByDay.get(day);
    if (offset === undefined) this.#offsetsByDay.set(day, (offset = this.#offsetAt(day * DAY)));
    return offset;
  }

  /** In minutes ahead of UTC. */
  #offsetAt(time: number): number {
    const [, sign, hours = 0, minutes = 0] = /GMT([+-])(\d\d):(\d\d)/.exec(this.#format.format(time)) ?? [];
    return (sign === '-' ? -1 : 1) * (Number(hours) * 60 + Number(minutes));
  }
}
