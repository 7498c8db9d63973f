import { parseW3cDate } from '../model/dates.js';
import { UsageError } from '../model/errors.js';
import type { CheckOptions } from '../model/options.js';

/** The run's "now" in epoch milliseconds. */
export function clockOf({ now = new Date() }: Pick<CheckOptions, 'now'>): number {
  const time = now instanceof Date ? now.getTime() : parseW3cDate(now)?.start;
  if (time === undefined || Number.isNaN(time)) {
    throw new UsageError(`--now "${String(now)}" is not a date. Write it as 2026-06-15 or 2026-06-15T12:00:00Z.`);
  }
  return time;
}
