import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { url, urlset } from '../../../src/checks/example.js';
import { crawl } from '../../../src/checks/logs/log-example.js';
import { audit } from '../../../src/index.js';
import { largeShop, SHOP } from '../../support/large-shop.js';
import { sandbox } from '../../support/sandbox.js';
import { serve } from '../../support/server.js';
import { numbered, redirectTo } from '../../support/shop.js';

export const AXE = readFileSync(createRequire(import.meta.url).resolve('axe-core/axe.min.js'), 'utf8');
export const GONE_SITEMAP = '/sitemaps/outlet.xml';
export const SCREENS = {
  phone: { width: 390, height: 844 },
  'phone on its side': { width: 844, height: 390 },
  tablet: { width: 768, height: 1024 },
  laptop: { width: 1280, height: 720 },
};

let made;

/** The second night of a shop with ten locales, with every section and every column that a report can have. */
export function crowdedReport() {
  return (made ??= make());
}

async function make() {
  const shape = { locales: 10, items: 14, removed: 0 };
  const [before, after] = [
    { missing: 1, noindex: 0 },
    { missing: 12, noindex: 2 },
  ].map((faults) => largeShop({ ...shape, ...faults }));
  const { urlOf } = after;
  const pathOf = (address) => address.slice(SHOP.length);
  const outlet = numbered(`${SHOP}/outlet/an-offer-with-a-rather-long-name-`, 6);
  before.routes['/robots.txt'] += `Sitemap: ${SHOP}${GONE_SITEMAP}\n`;
  before.routes[GONE_SITEMAP] = urlset(...outlet.map((address) => url(address, '<lastmod>soon</lastmod>')));
  after.routes['/robots.txt'] = `User-agent: *\nDisallow: ${pathOf(urlOf(3, 0))}\n${after.routes['/robots.txt']}`;
  after.routes[pathOf(urlOf(4, 0))] = redirectTo(urlOf(5, 0));
  after.routes[pathOf(urlOf(6, 0))] = { status: 410 };
  after.routes[pathOf(outlet[0])] = redirectTo(urlOf(7, 0), 302);

  const clicks = [urlOf(1, 1), urlOf(2, 2), urlOf(8, 0), urlOf(12, 2), outlet[0]].map((one) => `${one},1234567\n`);
  const box = sandbox({
    'Pages.csv': `Top pages,Clicks\n${clicks.join('')}${urlOf(9, 0)},0\n`,
    'indexing/Table.csv': `URL,Last crawled\n${urlOf(8, 1)},2026-06-01\n${urlOf(9, 1)},2026-06-01\n`,
    'indexing/Metadata.csv': 'Property,Value\nIssue,Crawled - currently not indexed\n',
    'access.log': [0, 1, 2].map((item) => crawl(12, urlOf(item, 5))).join(''),
  });
  const night = async ({ routes }, options) =>
    audit(SHOP, { map: { [SHOP]: (await serve(routes)).url }, history: box.path('runs'), ...options });
  await night(before, { now: '2026-06-14T12:00:00Z' });
  const result = await night(after, {
    now: '2026-06-15T12:00:00Z',
    searchConsole: [box.path('Pages.csv'), box.path('indexing')],
    logs: [box.path('access.log')],
    format: `html=${box.path('report.html')}`,
  });
  return { html: box.read('report.html'), result, urlOf };
}
