import { DAY, ZONES } from './dates.js';
import { formatNumber } from './wording.js';

/** One URL that differs between two sets of sitemaps. `modified` means that its `lastmod` differs. */
export interface Change {
  change: 'added' | 'removed' | 'modified';
  url: string;
  /** Its previous `lastmod`. */
  before?: string;
  /** Its present `lastmod`. */
  after?: string;
}

/** The changes in one part of a site, such as `https://shop.example/fr/aide/*`. */
export interface SectionChanges {
  section: string;
  /** How many URLs it had. */
  before: number;
  added: number;
  removed: number;
  modified: number;
}

/** How many of a kind of data the sitemaps have gained and lost, with their pages or on pages that stay. */
export interface GainsAndLosses {
  gained: number;
  lost: number;
}

/** What has changed beside the list of URLs. Results of earlier releases lack it. */
export interface DataChanges {
  /** URLs that were live, and are now in an archive. */
  archived?: number;
  images?: GainsAndLosses;
  videos?: GainsAndLosses;
  alternates?: GainsAndLosses;
}

/** Such as "20 archived" and "images: 3 gained, 2 lost", for what has changed. */
export function describeDataChanges({ archived, ...kinds }: DataChanges): string[] {
  const data = (['images', 'videos', 'alternates'] as const).flatMap((kind) => {
    const { gained = 0, lost = 0 } = kinds[kind] ?? {};
    return gained + lost > 0 ? `${kind}: ${formatNumber(gained)} gained, ${formatNumber(lost)} lost` : [];
  });
  return archived ? [`${formatNumber(archived)} archived`, ...data] : data;
}

/** How the URLs differ from those of the previous sitemaps. The counts are exact; the lists are bounded. */
export interface Changes extends DataChanges {
  added: number;
  removed: number;
  modified: number;
  /** Of the removed, those that redirect for good to a sound listed page of their own, or as planned. Only an audit of pages can tell. */
  moved?: number;
  /** How many URLs the previous sitemaps list. */
  before: number;
  /** Those that changed, the largest loss first. */
  sections: SectionChanges[];
  examples: Change[];
}

/** A `lastmod`: epoch milliseconds, and whether it is a date without a time. */
export interface Lastmod {
  time: number;
  dateOnly: boolean;
}

/** A time on a day, in any zone, is the same as that day without a time. Run files keep whole seconds. */
export function isSameDate(before: Lastmod, after: Lastmod): boolean {
  if (before.dateOnly === after.dateOnly) return Math.floor(before.time / 1000) === Math.floor(after.time / 1000);
  const offset = before.dateOnly ? after.time - before.time : before.time - after.time;
  return offset >= -ZONES.east && offset < DAY + ZONES.east;
}

export function formatLastmod({ time, dateOnly }: Lastmod): string {
  return new Date(time).toISOString().replace(dateOnly ? /T.*/ : /\.000/, '');
}
