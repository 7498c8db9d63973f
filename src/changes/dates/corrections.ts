import { lastmodNotUpdated } from '../../checks/change/lastmod-not-updated.js';
import { placeOfFinding } from '../../findings/fixed.js';
import type { Lastmod } from '../../model/changes.js';
import { DAY } from '../../model/dates.js';
import type { KeptRuns } from '../../model/history.js';
import { UrlIndex } from '../../store/url-list.js';
import type { PreviousSet } from '../previous.js';

/**
 * A user who corrects a date that was reported as not updated moves it without editing the page again, and must not get
 * a second warning for that. The returned test takes a URL in normal form, its new date, and when the page was last read.
 */
export function createCorrectionTest(
  previous: readonly PreviousSet[],
  history: KeptRuns | undefined,
): (href: string, date: Lastmod, seen: number | undefined) => boolean {
  const reported = new UrlIndex();
  const sql = `SELECT id, url FROM run.occurrences WHERE "check" = '${lastmodNotUpdated.id}'`;
  for (const { run } of previous)
    for (const { url } of run?.file.database.each<{ url: string }>(sql) ?? []) reported.add(placeOfFinding(url));
  const watchedFrom = Date.parse(history?.runs[0]?.point.now ?? '');
  // A date from the time that the history covers may be that of an edit which an older run has reported.
  return (href, { time, dateOnly }, seen = -Infinity) =>
    reported.has(href) || (time <= seen && time + (dateOnly ? DAY : 0) >= watchedFrom);
}
