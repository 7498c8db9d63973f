import { lastmodNotUpdated } from '../../checks/change/lastmod-not-updated.js';
import { placeOfFinding } from '../../findings/fixed.js';
import type { Lastmod } from '../../model/changes.js';
import { DAY } from '../../model/dates.js';
import type { KeptRuns } from '../../model/history.js';
import { UrlIndex } from '../../store/url-list.js';
import type { PreviousSet } from '../previous.js';

/**
 * Whoever mends a date that stood still moves it without a further edit, and is not to be warned again for that. The
 * test takes a URL in normal form, its new date, and when the page was last seen.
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
  // An earlier run of the history may have seen an edit of that time.
  return (href, { time, dateOnly }, seen = -Infinity) =>
    reported.has(href) || (time <= seen && time + (dateOnly ? DAY : 0) >= watchedFrom);
}
