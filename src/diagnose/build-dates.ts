import { sum } from '../model/counter.js';
import { isSiteWide } from '../model/setting.js';
import { type Diagnosis, type Evidence, faultsOf, publicUrlOf } from './evidence.js';

/** A build reads the clock for each page, so its dates may lie this far apart. */
const ONE_BUILD = 10 * 60_000;

/** The dates are those of the build. One section with a single date is a matter of its content. */
export function diagnoseBuildDates(evidence: Evidence): Diagnosis | undefined {
  const dates = evidence.files.flatMap(({ kind, twinOf, dates }) => (kind === 'index' || twinOf ? [] : (dates ?? [])));
  const stamped = sum(dates, ({ count, oldest, newest }) => (newest - oldest < ONE_BUILD ? count : 0));
  if (
    !isSiteWide(
      'build-dates',
      stamped,
      sum(dates, ({ count }) => count),
    )
  )
    return undefined;
  return {
    title: 'Every page is dated by the build',
    symptom: { siteUrl: publicUrlOf(evidence.site), paths: [] },
    faults: faultsOf(evidence, 'lastmod/uniform', 'change/lastmod-churn'),
  };
}
