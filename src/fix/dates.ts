import { findOrderSign, type OrderSigns, refuseDoubtfulOrder } from '../model/date-order.js';
import { type DateOrder, repairDate } from '../model/lenient-date.js';

/** Repairs the dates of one file, with one order of day and month. */
export class FileDates {
  readonly #signs: OrderSigns = {};
  /** How a date such as 03.04.2026 is read when the options give no order. Undefined means day first. */
  #dottedOrder: DateOrder;

  constructor(private readonly given: DateOrder) {}

  /** Call it for every date, even one whose check is off (`isWanted`): each is evidence of the file's order. */
  repair(text: string, isWanted: () => boolean, findPlace: () => string): string | undefined {
    const sign = this.given ? undefined : findOrderSign(text);
    const repaired = repairDate(text, sign === 'either' ? this.#dottedOrder : this.given);
    if (sign && (sign !== 'either' || (repaired && isWanted()))) this.#signs[sign] ??= { text, place: findPlace() };
    return repaired;
  }

  /** Call it after a pass. If true, the file puts the month first: discard that pass, and the next will read it so. */
  turnToMonthFirst(): boolean {
    const { either, mdy, dmy } = this.#signs;
    if (this.#dottedOrder || !either || !mdy) return false;
    if (dmy) refuseDoubtfulOrder(this.#signs);
    this.#dottedOrder = 'mdy';
    return true;
  }
}
