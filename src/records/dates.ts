import { DAY } from '../model/dates.js';
import { type DateOrder, type LenientDate, parseLenientDate } from '../model/lenient-date.js';
import { quote } from '../model/wording.js';
import { TimeZone } from './time-zone.js';
import { describeValue, FieldError, readText } from './values.js';

/** The spreadsheet day number of 1970-01-01. */
const SERIAL_EPOCH = 25_569;

const ZERO_DATE = /^\s*000[01]-\d\d-\d\d|(?:[ /]|^\d\d?\.\d\d?\.)0001(?: |$)/;

/** A cache of parsed dates: a catalogue has far fewer distinct days than records. */
const knownDays = new Map<unknown, LenientDate>();
const MAX_KNOWN_DAYS = 20_000;

/** What Go, .NET and MySQL write where they know no date. */
export function isZeroDate(value: unknown): boolean {
  if (typeof value === 'string') return value.includes('000') && ZERO_DATE.test(value);
  return value instanceof Date && value.getUTCFullYear() <= 1;
}

/** `timezone` is that of a time which names none. */
export function readDate(value: unknown, field: string, order?: DateOrder, timezone?: string): LenientDate {
  const isShort = typeof value === 'string' && value.length === 10;
  const known = isShort && knownDays.get(value);
  if (known) return known;
  const date = value instanceof Date ? fromTime(value.getTime()) : fromText(readText(value, field), field, order);
  if (isShort && date?.text === value && knownDays.size < MAX_KNOWN_DAYS) knownDays.set(value, date);
  if (date) return timezone === undefined ? date : inZone(date, timezone);
  const seen = value instanceof Date ? '(an invalid Date)' : describeValue(value);
  throw new FieldError(field, `${seen} is not a date. Write it as 2026-03-25 or 2026-03-25T14:30:00Z`);
}

/** Reads a date that another program wrote. Undefined if it is unreadable, ambiguous or a placeholder. */
export function readKnownDate(text: string): LenientDate | undefined {
  const date = parseLenientDate(text);
  return date && date.guessed !== 'order' && !isStandIn(date) ? date : undefined;
}

/** Site builders write the year 1, or the first day of 1970, for a page whose date they do not know. */
export function isPlaceholderDate(text: string): boolean {
  const date = parseLenientDate(text);
  return date ? isStandIn(date) : isZeroDate(text);
}

function isStandIn({ text, start }: LenientDate): boolean {
  return isZeroDate(text) || Math.abs(start) < DAY;
}

export function formatTime(time: number): string {
  return new Date(time).toISOString().replace('.000Z', 'Z');
}

/** Whether the date was given with a time but no zone. Its `text` then has only the day. */
export function hasLostTime({ start, end, text }: LenientDate): boolean {
  return start === end && text.length === 10;
}

function inZone(date: LenientDate, timezone: string): LenientDate {
  return (hasLostTime(date) ? parseLenientDate(TimeZone.named(timezone).format(date.start)) : undefined) ?? date;
}

function fromTime(time: number): LenientDate | undefined {
  return Number.isNaN(time) ? undefined : parseLenientDate(formatTime(time));
}

function fromText(text: string, field: string, order: DateOrder): LenientDate | undefined {
  const date = fromNumber(text) ?? parseLenientDate(text, order);
  if (!date) return undefined;
  if (date.guessed === 'order') {
    const advice = 'Say which comes first with --date-order dmy or --date-order mdy, or write it as year-month-day';
    throw new FieldError(field, `${quote(text)} can be read in more than one way. ${advice}`);
  }
  // A valid date is published as it was given. One that is rewritten anyway gets Z for UTC.
  if (date.text !== text) date.text = date.text.replace(/[+-]00:00$/, 'Z');
  return date;
}

/** A spreadsheet's day number, or Unix time in seconds or milliseconds. */
function fromNumber(text: string): LenientDate | undefined {
  const digits = /^[\d０-９]{5}/.test(text) ? text.normalize('NFKC').replace(',', '.') : '';
  if (!/^\d{5}(\.\d+)?$|^\d{9,13}$/.test(digits)) return undefined;
  const number = Number(digits);
  if (number >= 100_000) return fromTime(number < 1e11 ? number * 1000 : number);
  const time = formatTime(Math.round(((number - SERIAL_EPOCH) * DAY) / 1000) * 1000);
  // A spreadsheet knows no zone, so the Z goes.
  return parseLenientDate(time.slice(0, Number.isInteger(number) ? 10 : -1));
}
