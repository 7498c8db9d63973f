import { describePeriod } from '../../model/search.js';
import { createCheck } from '../check.js';
import { ALL_CRAWLED, SITEMAP_READ, withLog } from './log-example.js';

export const logsNeverCrawled = createCheck({
  id: 'logs/never-crawled',
  title: 'Googlebot did not ask for a listed page',
  severity: 'info',
  requiredBy: 'house',
  why: 'Google cannot index a page, or a change to it, before it fetches it. It visits most pages only every few weeks.',
  remedy:
    'Give logs of a month or more, from every server and cache. If pages are still missing then, link to them from pages that Googlebot does visit.',
  needs: ['sitemap', 'logs'],
  failing: withLog(SITEMAP_READ),
  passing: ALL_CRAWLED,
  listing(_listing, report, { crawls, period }) {
    if (crawls) return;
    report({
      message: `Googlebot did not ask for the page ${describePeriod(period)}`,
      reason: 'had no visit from Googlebot',
    });
  },
});
