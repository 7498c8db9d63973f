import { formatDay } from '../../model/dates.js';
import { createCheck } from '../check.js';
import { ALL_CRAWLED, crawl, SITEMAP_READ, withLog } from './log-example.js';

export const logsStale = createCheck({
  id: 'logs/stale',
  title: 'Googlebot has not fetched a page since it changed',
  severity: 'info',
  requiredBy: 'house',
  why: 'Search results still show the old version of the page. Google acts on lastmod only on sites where it has proved true.',
  remedy: 'Allow some days. If many pages stay behind, see that lastmod moves only when the content does.',
  needs: ['sitemap', 'logs'],
  failing: withLog(crawl(10, '/watches'), SITEMAP_READ),
  passing: ALL_CRAWLED,
  listing({ lastmod }, report, { crawls, period, now }) {
    // A page without a visit, or whose last one failed, has a finding of its own. So has a date in the future.
    if (!crawls || crawls.status >= 400 || lastmod === undefined || lastmod > now || crawls.time >= lastmod) return;
    const dates = `The page changed on ${formatDay(lastmod)}, and Googlebot's last visit in the logs was on ${formatDay(crawls.time)}`;
    if (lastmod <= period.to) report({ message: dates, reason: 'changed after the last visit of Googlebot' });
    else {
      report({
        message: `${dates}. They end before the change, so it may have been back`,
        reason: 'changed after the logs end',
        remedy: 'Give newer logs, to see whether Googlebot has been back.',
      });
    }
  },
});
