import { findOrderSign } from '../../model/date-order.js';
import { repairDate } from '../../model/lenient-date.js';
import { quote } from '../../model/wording.js';
import { createCheck } from '../check.js';
import { listing, SITE, url } from '../example.js';
import { remarkOnCalendar } from './calendar.js';

export const lastmodInvalid = createCheck({
  id: 'lastmod/invalid',
  severity: 'error',
  requiredBy: 'protocol',
  source: 'protocol',
  title: 'lastmod is not a valid date',
  why: 'Search Console reports "Invalid date" and the date is lost. A date that is valid W3C but that the sitemap schema rejects, such as a time without seconds, is only a warning.',
  remedy:
    'Use YYYY-MM-DD, or YYYY-MM-DDThh:mm:ss with Z or an offset such as +02:00. "sitemapctl lint --fix" repairs dates that have one reading.',
  replacesXsd: true,
  entry({ lastmod, modified }, report, { now }) {
    if (!lastmod || modified?.precision === 'day' || modified?.precision === 'second') return;
    const { text } = lastmod;
    const inOtherCalendar = remarkOnCalendar(text, now);
    if (inOtherCalendar) {
      report(lastmod, { ...inOtherCalendar, severity: modified && 'warning' });
      return;
    }
    const repaired = repairDate(text);
    const doubt = repaired && findOrderSign(text) === 'either' ? ' if the day comes first' : '';
    const [problem, reason] = modified
      ? ['is a W3C date, but the schema wants a day, or a time with seconds', 'have a lastmod that the schema rejects']
      : diagnose(text);
    report(lastmod, {
      message: `${quote(text)} ${problem}.${repaired ? ` Write ${repaired}${doubt}.` : ''}`,
      reason,
      severity: modified && 'warning',
    });
  },
  failing: listing(url(SITE, '<lastmod>2026-01-25 15:35:12</lastmod>')),
  passing: listing(url(SITE, '<lastmod>2026-01-25T15:35:12Z</lastmod>')),
});

function diagnose(text: string): [problem: string, reason: string] {
  if (text === '') return ['is empty; leave the element out when the date is unknown', 'have an empty lastmod'];
  if (/^\d{4}-\d\d-\d\d[T ]\d\d:\d\d(:[\d.]+)?$/.test(text))
    return ['has a time without a zone', 'have a lastmod without a time zone'];
  if (/^\d{4}-\d\d-\d\d(T\d\d:\d\d:[\d.]+(Z|[+-]\d\d:\d\d))?$/.test(text))
    return ['is not on the calendar or the clock', 'have an impossible lastmod'];
  return ['is not a W3C date', 'have a lastmod in another format'];
}
