import { isSameDate, type Lastmod } from '../../model/changes.js';
import { DAY, HOUR, ZONES } from '../../model/dates.js';

/** The most time that is assumed to pass between reading the sitemaps and reading a page. */
const LONG_RUN = 3 * HOUR;
/** For how long a cache that sends no `Age` header is assumed to hold an answer. */
const SILENT_CACHE = DAY;

/** When the earlier run and this one read a page, in epoch milliseconds. */
export interface ReadingTimes {
  /** Absent for a previous folder. */
  then?: number;
  now: number;
  /** The page is a file, which no cache holds back and nobody edits while it is read. */
  inFolder: boolean;
  /** For how many milliseconds a cache had held each of the two answers. */
  cachedThen: number;
  cachedNow: number;
}

/**
 * Undefined when the date went back, or only gained or lost its time of day. Neither says whether the page was edited.
 */
export function findDateMove(before: Lastmod, after: Lastmod): 'same' | 'later' | undefined {
  if (isSameDate(before, after)) return before.dateOnly === after.dateOnly ? 'same' : undefined;
  return after.time > before.time ? 'later' : undefined;
}

/** Whether an unchanged date is so recent that it may be that of an edit which the earlier run did not see yet. */
export function mayCoverEdit({ time, dateOnly }: Lastmod, { then, now, inFolder, cachedThen }: ReadingTimes): boolean {
  if (then === undefined && !dateOnly) return false;
  const lag = inFolder || then === undefined ? (dateOnly ? ZONES.west : 0) : Math.max(SILENT_CACHE, cachedThen);
  return time + (dateOnly ? DAY : 0) + lag > (then ?? now);
}

/** Whether a new date may be that of an edit which the earlier run saw already, or which a cache still hides. */
export function mayBeOutOfStep({ time, dateOnly }: Lastmod, { then, now, inFolder, cachedNow }: ReadingTimes): boolean {
  if (inFolder) return false;
  const end = time + (dateOnly ? DAY : 0);
  if (cachedNow > 0 && end > now - cachedNow) return true;
  // The earlier run read the sitemaps just before the edit, or from a cache, and the page after it.
  return then !== undefined && time <= then + LONG_RUN && end > then - SILENT_CACHE;
}
