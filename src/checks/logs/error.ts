import { formatDay } from '../../model/dates.js';
import { createCheck } from '../check.js';
import { crawl, SITEMAP_READ, withLog } from './log-example.js';

export const logsError = createCheck({
  id: 'logs/error',
  title: 'A listed page failed at the latest visit of Googlebot',
  severity: 'warning',
  requiredBy: 'house',
  source: 'statuses',
  why: 'Google indexes what Googlebot got, even if the page works for everyone else, or works again now.',
  remedy:
    'Restore the page or unlist it. If it works for you, look for a firewall or a rate limit that turns Googlebot away.',
  needs: ['sitemap', 'logs'],
  failing: withLog(SITEMAP_READ, crawl(12, '/watches'), crawl(13, '/watches', 503)),
  passing: withLog(SITEMAP_READ, crawl(12, '/watches', 503), crawl(13, '/watches')),
  listing(_listing, report, { crawls }) {
    if (!crawls || crawls.status < 400) return;
    const { status, time, isRedirectedSince } = crawls;
    report({
      message: isRedirectedSince
        ? `Googlebot got ${status} on ${formatDay(time)}, and since then only a redirect, which may be that from http to https`
        : `Googlebot got ${status} at its latest visit, on ${formatDay(time)}`,
      reason: `answered Googlebot with ${status}`,
      value: `${Math.floor(status / 100)}xx`,
    });
  },
});
