import { DAY } from '../../model/dates.js';
import { counted } from '../../model/wording.js';
import { createCheck } from '../check.js';
import { type CheckExample, SITE, sitemapsOnly, url, urlset } from '../example.js';

const OLD = 7 * DAY;

export const fileStaleCache = createCheck({
  id: 'file/stale-cache',
  severity: 'warning',
  requiredBy: 'house',
  title: 'A sitemap is a cached copy more than a week old',
  why: 'Search engines get the same old copy, so they miss every page that was added since. The cache can also hide that the sitemap itself now fails. On Vercel and Netlify, where each deploy clears the cache, it is a notice.',
  remedy: 'Purge the sitemap from the cache, and have it expire within a day, such as by Cache-Control: max-age=3600.',
  needs: ['http'],
  judgesTwins: true,
  file({ http }, report) {
    const cached = http?.delivery?.cached;
    if (!cached || cached.age <= OLD) return;
    const message = `The sitemap is a cached copy, ${counted(Math.floor(cached.age / DAY), 'day')} old (${cached.header}).`;
    const remedy = 'If pages were added since then, deploy again, or have the route that makes the sitemap revalidate.';
    report(cached.endsWithDeploy ? { message, remedy, severity: 'info' } : { message });
  },
  failing: cachedFor('3456000'),
  passing: cachedFor('600'),
});

function cachedFor(age: string): CheckExample {
  return sitemapsOnly({ 'sitemap.xml': { status: 200, headers: { age }, body: urlset(url(SITE)) } });
}
