import type { Lastmod } from '../../model/changes.js';
import { DAY, HOUR, ZONES } from '../../model/dates.js';

/** Between reading the sitemaps and reading a page. */
const LONG_RUN = 3 * HOUR;
/** Not every cache says that it is one. */
const SILENT_CACHE = DAY;

/** When the two looks at a page were taken, in epoch milliseconds, and how far behind each answer may have been. */
export interface Looks {
  /** Absent for a previous folder. */
  then?: number;
  now: number;
  /** The page is a file, which no cache holds back and nobody edits while it is read. */
  inFolder: boolean;
  cachedThen: number;
  cachedNow: number;
}

/** Undefined when it went back, or changed only in precision. A run file keeps whole seconds. */
export function findDateMove(before: Lastmod, after: Lastmod): 'same' | 'later' | undefined {
  const step = (Math.floor(after.time / 1000) - Math.floor(before.time / 1000)) * 1000;
  if (before.dateOnly !== after.dateOnly) return step > DAY + ZONES.east ? 'later' : undefined;
  return step === 0 ? 'same' : step > 0 ? 'later' : undefined;
}

/** Whether a date that stood still may be the true one of an edit that the earlier look did not see yet. */
export function mayCoverEdit({ time, dateOnly }: Lastmod, { then, now, inFolder, cachedThen }: Looks): boolean {
  if (then === undefined && !dateOnly) return false;
  const lag = inFolder || then === undefined ? (dateOnly ? ZONES.west : 0) : Math.max(SILENT_CACHE, cachedThen);
  return time + (dateOnly ? DAY : 0) + lag > (then ?? now);
}

/** Whether a date that moved may be that of an edit which both looks saw, or neither. */
export function mayBeOutOfStep({ time, dateOnly }: Lastmod, { then, now, inFolder, cachedNow }: Looks): boolean {
  if (inFolder) return false;
  const end = time + (dateOnly ? DAY : 0);
  if (cachedNow > 0 && end > now - cachedNow) return true;
  // The earlier run read the sitemaps just before the edit, or from a cache, and the page after it.
  return then !== undefined && time <= then + LONG_RUN && end > then - SILENT_CACHE;
}
