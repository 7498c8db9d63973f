import { createCheck } from '../check.js';
import { type CheckExample, SITE, sitemapsOnly, url, urlset } from '../example.js';

export const robotsUnreachable = createCheck({
  id: 'robots/unreachable',
  severity: 'error',
  requiredBy: 'google',
  source: 'robots',
  title: 'robots.txt answers with a server error',
  why: 'Google stops crawling the whole site while it cannot tell what is allowed.',
  remedy: 'Make it answer 200, or 404 if there are no rules.',
  needs: ['robots', 'live-robots'],
  site({ robots }, report) {
    if (robots?.state === 'failing')
      report({ sitemap: robots.location, message: `robots.txt answers ${robots.status}.` });
  },
  failing: answering(500),
  passing: answering(404),
});

function answering(status: number): CheckExample {
  return sitemapsOnly({ 'robots.txt': { status }, 'sitemap.xml': urlset(url(SITE)) });
}
