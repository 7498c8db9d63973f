import { createCheck } from '../check.js';
import { changing, type ExampleFile, SITE, url, urlset } from '../example.js';
import { withRemedy } from './loss.js';

const pages = (folder: string, count: number): string[] =>
  Array.from({ length: count }, (_, n) => url(`${SITE}${folder}/${n + 1}`));
const shop = (description: string, products: number, help: number): ExampleFile => ({
  description,
  make: () => urlset(...pages('products', products), ...pages('help', help)),
});
const previous = shop('a sitemap of 20 pages under /products/ and 12 under /help/', 20, 12);

export const urlDrop = createCheck({
  id: 'change/url-drop',
  title: 'A site or a section lost many URLs',
  severity: 'error',
  requiredBy: 'house',
  inProtocol: true,
  why: 'A failed export or a broken route takes whole sections out of the sitemaps, and the files stay valid. The loss shows weeks later, as lost traffic.',
  remedy:
    'Find out why the URLs are missing. If they were removed on purpose, accept that with the --allow-drop that the finding gives.',
  needs: ['previous', 'moves'],
  change(change, report) {
    if (change.kind !== 'totals') return;
    for (const loss of change.guard.urls.drops()) report(withRemedy(loss, change.advice));
  },
  failing: changing(previous, shop('the same without /help/', 20, 0)),
  passing: changing(previous, shop('the same without two products', 18, 12)),
});
