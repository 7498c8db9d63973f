import { createCheck } from '../check.js';
import { index, SITE, url, urlset } from '../example.js';

export const fileUnreferenced = createCheck({
  id: 'file/unreferenced',
  severity: 'warning',
  requiredBy: 'house',
  title: 'Nothing names this sitemap',
  why: 'Engines find only the sitemaps that robots.txt or an index names. This one is either forgotten or left over, and it was not checked.',
  remedy: 'Name it in the index or in robots.txt, or delete it.',
  needs: ['folder', 'unreferenced'],
  site({ unreferenced }, report) {
    for (const sitemap of unreferenced) report({ sitemap, message: 'No index and no robots.txt names this urlset.' });
  },
  failing: {
    files: { 'sitemap.xml': index(`${SITE}a.xml`), 'a.xml': urlset(url(`${SITE}a`)), 'b.xml': urlset(url(`${SITE}b`)) },
  },
  passing: { files: { 'sitemap.xml': index(`${SITE}a.xml`), 'a.xml': urlset(url(`${SITE}a`)) } },
});
