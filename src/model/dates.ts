export const HOUR = 3_600_000;
export const DAY = 24 * HOUR;

/** A W3C Datetime, as the stretch of time it covers in epoch milliseconds. A date without a time is in UTC. */
export interface W3cDate {
  start: number;
  /** The last millisecond of the year, month or day; equal to `start` when there is a time. */
  end: number;
  /** The sitemap XSD accepts only `day` and `second`. */
  precision: 'year' | 'month' | 'day' | 'minute' | 'second';
}

const W3C = /^(\d{4})(?:-(\d\d)(?:-(\d\d)(?:T(\d\d):(\d\d)(?::(\d\d(?:\.\d+)?))?(?:Z|([+-])(\d\d):(\d\d)))?)?)?$/;

/** Undefined unless `text` is a W3C Datetime that exists on the calendar. */
export function parseW3cDate(text: string): W3cDate | undefined {
  const match = W3C.exec(text);
  if (!match) return undefined;
  const [, yearText, monthText, dayText, hours, minutes, seconds, sign, zoneHours = 0, zoneMinutes = 0] = match;
  const year = Number(yearText);
  const month = Number(monthText ?? 1);
  const day = Number(dayText ?? 1);
  if (year === 0 || month < 1 || month > 12 || day < 1) return undefined;
  const midnight = utcDay(year, month, day);
  if (day > 28 && midnight >= utcDay(year, month + 1, 1)) return undefined;
  if (!monthText) return { start: midnight, end: utcDay(year + 1, 1, 1) - 1, precision: 'year' };
  if (!dayText) return { start: midnight, end: utcDay(year, month + 1, 1) - 1, precision: 'month' };
  if (!hours) return { start: midnight, end: midnight + DAY - 1, precision: 'day' };

  const zone = Number(zoneHours) * 60 + Number(zoneMinutes);
  const second = Number(seconds ?? 0);
  if (Number(hours) > 23 || Number(minutes) > 59 || second >= 60 || Number(zoneMinutes) > 59 || zone > 14 * 60) {
    return undefined;
  }
  const minute = Number(hours) * 60 + Number(minutes) + (sign === '-' ? zone : -zone);
  const start = midnight + minute * 60_000 + Math.round(second * 1000);
  return { start, end: start, precision: seconds ? 'second' : 'minute' };
}

function utcDay(year: number, month: number, day: number): number {
  // Date.UTC reads the years 0 to 99 as 1900 to 1999.
  return year < 100 ? new Date(0).setUTCFullYear(year, month - 1, day) : Date.UTC(year, month - 1, day);
}
