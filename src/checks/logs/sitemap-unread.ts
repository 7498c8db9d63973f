import { formatDay } from '../../model/dates.js';
import { describePeriod } from '../../model/search.js';
import { createCheck } from '../check.js';
import { ALL_CRAWLED, crawl, withLog } from './log-example.js';

export const logsSitemapUnread = createCheck({
  id: 'logs/sitemap-unread',
  title: 'Googlebot did not read a sitemap',
  severity: 'info',
  requiredBy: 'house',
  why: 'A sitemap that Google does not fetch tells it nothing, however sound it is.',
  remedy: 'Name the sitemap in robots.txt or submit it in Search Console, and give it a true lastmod in its index.',
  needs: ['sitemap', 'logs'],
  failing: withLog(crawl(12, '/watches')),
  passing: ALL_CRAWLED,
  file(_file, report, { crawls, period }) {
    if (!crawls) report({ message: `Googlebot did not ask for the sitemap ${describePeriod(period)}` });
    else if (crawls.status >= 400) {
      report({
        message: `Googlebot got ${crawls.status} when it last asked for the sitemap, on ${formatDay(crawls.time)}`,
        remedy: 'See that the server, and any firewall before it, gives the sitemap to Googlebot.',
      });
    }
  },
});
