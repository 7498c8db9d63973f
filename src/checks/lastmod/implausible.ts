import { createCheck } from '../check.js';
import { listing, SITE, url } from '../example.js';
import { remarkOnCalendar } from './calendar.js';

const END_OF_1970 = Date.UTC(1971, 0, 1);

export const lastmodImplausible = createCheck({
  id: 'lastmod/implausible',
  severity: 'warning',
  requiredBy: 'google',
  source: 'build',
  title: 'lastmod is 1970 or earlier',
  why: 'A missing date is often written as 1970-01-01. Such dates teach search engines to distrust the others.',
  remedy: 'Leave lastmod out where the date is unknown.',
  entry({ lastmod, modified }, report, { now }) {
    if (lastmod && modified && modified.start < END_OF_1970) {
      const remark = {
        message: `${lastmod.text} is before the web existed.`,
        reason: 'have a lastmod of 1970 or earlier',
      };
      report(lastmod, remarkOnCalendar(lastmod.text, now) ?? remark);
    }
  },
  failing: listing(url(SITE, '<lastmod>1970-01-01T00:00:00Z</lastmod>')),
  passing: listing(url(SITE, '<lastmod>2019-03-01</lastmod>')),
});
