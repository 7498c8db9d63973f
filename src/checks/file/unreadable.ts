import { createCheck } from '../check.js';
import { index, SITE, url, urlset } from '../example.js';

export const fileUnreadable = createCheck({
  id: 'file/unreadable',
  severity: 'error',
  requiredBy: 'protocol',
  source: 'searchConsole',
  title: 'A sitemap is missing or answers with an error',
  why: 'Search engines cannot read the sitemap, so they learn none of its URLs from it. Search Console says "Couldn\'t fetch".',
  remedy: 'Publish the file at the address that is named, or take it out of the index or robots.txt.',
  failing: { files: { 'sitemap.xml': index(`${SITE}products.xml`) } },
  passing: { files: { 'sitemap.xml': index(`${SITE}products.xml`), 'products.xml': urlset(url(SITE)) } },
});
