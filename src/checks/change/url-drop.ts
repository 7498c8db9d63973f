import { createCheck } from '../check.js';
import { SITE, url, urlset } from '../example.js';

const pages = (folder: string, count: number): string[] =>
  Array.from({ length: count }, (_, n) => url(`${SITE}${folder}/${n + 1}`));
const previous = {
  description: 'a sitemap of 20 pages under /products/ and 12 under /help/',
  make: () => urlset(...pages('products', 20), ...pages('help', 12)),
};

export const urlDrop = createCheck({
  id: 'change/url-drop',
  title: 'A site or a section lost many URLs',
  severity: 'error',
  requiredBy: 'house',
  why: 'A failed export or a broken route takes whole sections out of the sitemaps, and the files stay valid. The loss shows weeks later, as lost traffic.',
  remedy:
    'Find out why the URLs are missing. If they were removed on purpose, accept that with --allow-drop and their path.',
  needs: ['previous', 'moves'],
  change(change, report) {
    if (change.kind === 'totals') for (const drop of change.losses.drops()) report(drop);
  },
  failing: {
    files: {
      '../old/sitemap.xml': previous,
      'sitemap.xml': { description: 'the same without /help/', make: () => urlset(...pages('products', 20)) },
    },
    options: { against: '../old' },
  },
  passing: {
    files: {
      '../old/sitemap.xml': previous,
      'sitemap.xml': {
        description: 'the same without two products',
        make: () => urlset(...pages('products', 18), ...pages('help', 12)),
      },
    },
    options: { against: '../old' },
  },
});
