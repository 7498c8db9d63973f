import { sum } from '../model/counter.js';
import { isSiteWide } from '../model/setting.js';
import { type Diagnosis, type Evidence, faultsOf, publicUrlOf } from './evidence.js';

/** A build reads the clock for each page, so its dates may lie this far apart. */
const ONE_BUILD = 10 * 60_000;

/**
 * Most pages have the time of the build as their lastmod. A single section with one date is not blamed on a setting.
 */
export function diagnoseBuildDates(evidence: Evidence): Diagnosis | undefined {
  const dates = evidence.files.flatMap(({ kind, twinOf, dates }) => (kind === 'index' || twinOf ? [] : (dates ?? [])));
  const stamped = sum(dates, ({ count, oldest, newest }) => (newest - oldest < ONE_BUILD ? count : 0));
  const dated = sum(dates, ({ count }) => count);
  if (!isSiteWide('build-dates', stamped, dated)) return undefined;
  const faults = faultsOf(evidence, 'lastmod/uniform', 'change/lastmod-churn');
  if (faults.length === 0) return undefined;
  return {
    title: 'Every page is dated by the build',
    symptom: { siteUrl: publicUrlOf(evidence.site), paths: [] },
    faults,
  };
}
