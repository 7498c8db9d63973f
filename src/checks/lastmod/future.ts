import { DAY } from '../../model/dates.js';
import { createCheck } from '../check.js';
import { listing, SITE, url } from '../example.js';
import { remarkOnCalendar } from './calendar.js';

export const lastmodFuture = createCheck({
  id: 'lastmod/future',
  severity: 'warning',
  requiredBy: 'google',
  source: 'build',
  title: 'lastmod is in the future',
  why: 'Google uses lastmod only while it proves true, and a date that has not come yet cannot be.',
  remedy: 'Give the time of the last real change. Check the clock and the zone of the system that sets it.',
  entry({ lastmod, modified }, report, { now }) {
    if (lastmod && modified && modified.start > now + DAY) {
      const remark = { message: `${lastmod.text} is more than a day ahead.`, reason: 'have a lastmod in the future' };
      report(lastmod, remarkOnCalendar(lastmod.text, now) ?? remark);
    }
  },
  failing: listing(url(SITE, '<lastmod>2027-01-01</lastmod>')),
  passing: listing(url(SITE, '<lastmod>2026-06-15</lastmod>')),
});
