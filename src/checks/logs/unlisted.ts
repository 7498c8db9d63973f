import { formatDay } from '../../model/dates.js';
import { counted } from '../../model/wording.js';
import { createCheck } from '../check.js';
import { crawl, SITEMAP_READ, withLog } from './log-example.js';

export const logsUnlisted = createCheck({
  id: 'logs/unlisted',
  title: 'Googlebot fetches a page that is in no sitemap',
  severity: 'info',
  requiredBy: 'house',
  why: 'Either the sitemaps lack a page, or Googlebot spends its visits on URLs that are not meant for search.',
  remedy: 'List the page if it should be found. Otherwise stop linking to it, or disallow it in robots.txt.',
  needs: ['sitemap', 'logs'],
  failing: withLog(SITEMAP_READ, crawl(12, '/watches'), crawl(12, '/straps')),
  passing: withLog(SITEMAP_READ, crawl(12, '/watches'), crawl(12, '/app.css'), crawl(12, '/old', 301)),
  unlisted(_url, report, { count, time, lastServed }) {
    // A URL that redirects or is gone is right not to be listed.
    if (lastServed !== time) return;
    report({
      message: `Googlebot asked for the page ${count === 1 ? 'once,' : `${counted(count, 'time')}, last`} on ${formatDay(time)}, and no sitemap lists it`,
      reason: 'are crawled but not listed',
    });
  },
});
