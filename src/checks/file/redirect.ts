import { createCheck } from '../check.js';
import { SITE, sitemapsOnly, url, urlset } from '../example.js';

export const fileRedirect = createCheck({
  id: 'file/redirect',
  severity: 'warning',
  requiredBy: 'house',
  title: 'A sitemap redirects',
  why: 'Each redirect is one more request that can fail, and it can move the sitemap out of the scope of its URLs.',
  remedy: 'Name the final address in robots.txt, in the index and in Search Console.',
  needs: ['http'],
  judgesTwins: true,
  file({ http, kind }, report) {
    // An address that gives no sitemap is not one to name, and has an error of its own.
    if (http?.redirectedTo && kind !== 'unknown')
      report({ message: `The sitemap redirects to ${http.redirectedTo}${http.rule ? ` (${http.rule})` : ''}.` });
  },
  failing: sitemapsOnly({
    'sitemap.xml': { status: 301, headers: { location: '/map.xml' } },
    'map.xml': urlset(url(SITE)),
  }),
  passing: sitemapsOnly({ 'sitemap.xml': { status: 200, body: urlset(url(SITE)) } }),
});
