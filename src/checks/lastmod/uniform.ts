import { BUILD_AGE } from '../../model/build-time.js';
import { formatNumber } from '../../model/wording.js';
import { createCheck } from '../check.js';
import { manyEntries, url } from '../example.js';
import { findStampedSections } from './stamped-sections.js';

const LEAST_ENTRIES = 20;
/** A generator that reads the clock for each entry gives times a few milliseconds apart. */
const SAME_MOMENT = 1000;
/** A section with one older date may have been imported at once, so it counts only if the date is this near. */
const JUST_BUILT = { within: BUILD_AGE, entries: LEAST_ENTRIES, event: 'the build or of the request' };
/** This near to the server's own time of the answer, a few entries leave no doubt. */
const ON_REQUEST = { within: 5000, entries: 5, event: 'the request' };

export const lastmodUniform = createCheck({
  id: 'lastmod/uniform',
  severity: 'warning',
  requiredBy: 'google',
  source: 'build',
  title: 'Every entry of a file or a section has the same lastmod',
  why: 'It is the time of the build or of the request, not of any change. Engines learn to ignore such dates.',
  remedy: "Take each date from the page's content, or leave lastmod out.",
  file(file, report, set) {
    const { dates, kind, http } = file;
    if (kind === 'index' || !dates) return;
    if (dates.count >= LEAST_ENTRIES && dates.newest - dates.oldest < SAME_MOMENT) {
      report({ message: `All ${formatNumber(dates.count)} dated entries say ${dates.newestText}.` });
      return;
    }
    const { madeAt, waited = 0 } = http?.delivery ?? {};
    const moments = [
      ...(madeAt === undefined ? [] : [{ ...ON_REQUEST, at: madeAt, within: ON_REQUEST.within + waited }]),
      { ...JUST_BUILT, at: set.now },
    ];
    for (const { at, within, entries, event } of moments) {
      if (dates.count < entries || dates.newest < at - within) continue;
      const stamped = findStampedSections(set.listingsIn(file), at, within);
      if (!stamped || stamped.count < entries) continue;
      const { count, templates, line, column } = stamped;
      const where = templates.slice(0, 3).join(', ') + (templates.length > 3 ? ' and others' : '');
      const time = new Date(stamped.time).toISOString().replace(/\.\d+/, '');
      const message = `All ${formatNumber(count)} dated entries in ${where} say about ${time}, which is the time of ${event}.`;
      report({ message, line, column });
      return;
    }
  },
  failing: manyEntries(20, '20 entries with one lastmod', (loc) => url(loc, '<lastmod>2026-06-15T03:00:00Z</lastmod>')),
  passing: manyEntries(20, '20 entries without lastmod'),
});
