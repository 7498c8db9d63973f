export const HOUR = 3_600_000;
export const DAY = 24 * HOUR;
/** A day starts this much earlier in the east than in UTC, and ends this much later in the west. */
export const ZONES = { east: 14 * HOUR, west: 12 * HOUR };

/** A W3C Datetime, as the stretch of time it covers in epoch milliseconds. A date without a time is in UTC. */
export interface W3cDate {
  start: number;
  /** The last millisecond of the year, month or day; equal to `start` when there is a time. */
  end: number;
  /** The sitemap XSD accepts only `day` and `second`. */
  precision: 'year' | 'month' | 'day' | 'minute' | 'second';
}

const W3C = /^\d{4}(?:-\d\d(?:-\d\d(?:T\d\d:\d\d(?::\d\d(?:\.\d+)?)?(?:Z|[+-]\d\d:\d\d))?)?)?$/;
const LEAP_DAYS_BEFORE_1970 = 477;
const DAYS_BEFORE_MONTH = [0, 31, 59, 90, 120, 151, 181, 212, 243, 273, 304, 334, 365];

/** Undefined unless `text` is a W3C Datetime that exists on the calendar. */
export function parseW3cDate(text: string): W3cDate | undefined {
  // Most entries have one. Once the form is known each part has its place, which is far quicker than capturing them.
  if (!W3C.test(text)) return undefined;
  const { length } = text;
  const year = 100 * readTwoDigits(text, 0) + readTwoDigits(text, 2);
  const month = length > 4 ? readTwoDigits(text, 5) : 1;
  const day = length > 7 ? readTwoDigits(text, 8) : 1;
  if (year === 0 || month < 1 || month > 12 || day < 1) return undefined;
  const midnight = utcDay(year, month, day);
  if (day > 28 && midnight >= utcDay(year, month + 1, 1)) return undefined;
  if (length === 4) return { start: midnight, end: utcDay(year + 1, 1, 1) - 1, precision: 'year' };
  if (length === 7) return { start: midnight, end: utcDay(year, month + 1, 1) - 1, precision: 'month' };
  if (length === 10) return { start: midnight, end: midnight + DAY - 1, precision: 'day' };

  const isUtc = text[length - 1] === 'Z';
  const zoneAt = length - (isUtc ? 1 : 6);
  const zoneMinutes = isUtc ? 0 : readTwoDigits(text, zoneAt + 4);
  const zone = isUtc ? 0 : readTwoDigits(text, zoneAt + 1) * 60 + zoneMinutes;
  const hours = readTwoDigits(text, 11);
  const minutes = readTwoDigits(text, 14);
  const second = zoneAt === 19 ? readTwoDigits(text, 17) : Number(text.slice(17, zoneAt));
  if (hours > 23 || minutes > 59 || second >= 60 || zoneMinutes > 59 || zone > 14 * 60) return undefined;
  const minute = hours * 60 + minutes + (text[zoneAt] === '-' ? zone : -zone);
  const start = midnight + minute * 60_000 + Math.round(second * 1000);
  return { start, end: start, precision: zoneAt > 16 ? 'second' : 'minute' };
}

function readTwoDigits(text: string, at: number): number {
  return (text.charCodeAt(at) - 48) * 10 + text.charCodeAt(at + 1) - 48;
}

/** `month` may be 13. `Date.UTC` is slower, and reads the years 0 to 99 as 1900 to 1999. */
function utcDay(year: number, month: number, day: number): number {
  const last = month > 2 ? year : year - 1;
  const leapDays = (last >> 2) - Math.floor(last / 100) + Math.floor(last / 400) - LEAP_DAYS_BEFORE_1970;
  return ((year - 1970) * 365 + leapDays + (DAYS_BEFORE_MONTH[month - 1] ?? 0) + day - 1) * DAY;
}

/** "2026-06-10", in UTC. */
export function formatDay(time: number): string {
  return new Date(time).toISOString().slice(0, 10);
}
