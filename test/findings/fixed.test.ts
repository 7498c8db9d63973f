import { expect, test } from 'vitest';
import { url, urlset } from '../../src/checks/example.js';
import { CHROMIUM } from '../support/browser.js';
import { shopRuns } from '../support/runs.js';
import { alternateTo, FR, ownPage, shop, UK } from '../support/shop.js';

/** Accepts and saves what a run finds with `options`. Gives a way to ask what the baseline and --since call fixed. */
async function remember(runs, options) {
  const baseline = runs.path('known.json');
  const { baseline: first } = await runs.audit({ ...options, baseline, updateBaseline: true, ...runs.saveAs('a.db') });
  expect(first.accepted).toBe(1);
  return async (later) => {
    const result = await runs.audit({ ...later, baseline, since: runs.path('a.db') });
    return [result.baseline.fixed, result.since.fixed];
  };
}

test('what a phrase found is fixed only in a run that has the phrase', async () => {
  const runs = await shopRuns(3);
  const notFoundPhrases = ['sold out'];
  runs.server.routes['/p/1'] = ownPage('p/1', '', '<h1>Boots</h1><p>Sold out</p>');
  const countFixed = await remember(runs, { notFoundPhrases });
  expect(await countFixed({})).toEqual([0, 0]);
  runs.lose();
  expect(await countFixed({ notFoundPhrases })).toEqual([1, 1]);
});

test.skipIf(!CHROMIUM)('what scripts showed is fixed only in a run that runs them', { timeout: 120_000 }, async () => {
  const runs = await shopRuns(2);
  const render = { render: true, browser: CHROMIUM };
  const hiding = `document.head.insertAdjacentHTML('beforeend', '<meta name="robots" content="noindex">')`;
  runs.server.routes['/p/1'] = ownPage('p/1', `<script>${hiding}</script>`);
  const countFixed = await remember(runs, render);
  expect(await countFixed({})).toEqual([0, 0]);
  runs.lose();
  expect(await countFixed(render)).toEqual([1, 1]);
});

test.skipIf(!CHROMIUM).each([
  [
    'an alternate',
    `document.head.insertAdjacentHTML('beforeend', '${alternateTo('en', `${UK}p/1`) + alternateTo('de', `${UK}p/0`)}')`,
    {},
  ],
  [
    'a link',
    `onload = () => document.body.insertAdjacentHTML('beforeend', '<a href="/sale">Sale</a>')`,
    { followLinks: true },
  ],
])('what %s that scripts wrote led to is not fixed without them', { timeout: 120_000 }, async (_, script, options) => {
  const runs = await shopRuns(2);
  Object.assign(runs.server.routes, { '/p/1': ownPage('p/1', `<script>${script}</script>`), '/sale': ownPage('sale') });
  const settings = { ...options, checks: { '*': 'off', 'hreflang/return-link': 'error', 'page/unlisted': 'warning' } };
  const countFixed = await remember(runs, { ...settings, render: true, browser: CHROMIUM });
  expect(await countFixed(settings)).toEqual([0, 0]);
});

test('a finding stays the same when its URL is spelled in another way', async () => {
  const runs = await shopRuns(1);
  runs.server.routes['/sitemap.xml'] = urlset(url(`${UK}p/0`), url(`${UK}caf%C3%A9`));
  const countFixed = await remember(runs, {});
  runs.server.routes['/sitemap.xml'] = urlset(url(`${UK}p/0`), url(`${UK}caf%c3%a9`));
  expect(await countFixed({})).toEqual([0, 0]);
  expect((await runs.audit({ baseline: runs.path('known.json') })).totals.errors).toBe(0);
});

test.each([
  ['fails', { status: 503 }],
  ['is gone', { status: 404 }],
  ['redirects to a login', { status: 302, headers: { location: '/login' } }],
  ['shows an error page', ownPage('p/1', '', '<h1>Page not found</h1>')],
])('a noindex is not fixed while its page %s', async (_, answer) => {
  const runs = await shopRuns(3);
  runs.server.routes['/p/1'] = ownPage('p/1', '<meta name="robots" content="noindex">');
  const countFixed = await remember(runs, {});
  runs.server.routes['/p/1'] = answer;
  expect(await countFixed({})).toEqual([0, 0]);
  runs.lose();
  expect(await countFixed({})).toEqual([1, 1]);
});

test("a finding is not fixed by a robots.txt that leads only to a sister site's pages", async () => {
  const [runs, french] = [await shopRuns(3), await shop(['a'], FR)];
  runs.lose(1);
  const countFixed = await remember(runs, {});
  runs.server.routes['/robots.txt'] = `Sitemap: ${FR}sitemap.xml`;
  expect(await countFixed({ map: { [UK]: runs.server.url, [FR]: french.url } })).toEqual([0, 0]);
});

test('an unlisted page is not fixed by leaving it out', async () => {
  const runs = await shopRuns(0);
  Object.assign(runs.server.routes, {
    '/sitemap.xml': urlset(url(UK)),
    '/': ownPage('', '', '<a href="/sale">Sale</a>'),
    '/sale': ownPage('sale'),
  });
  const countFixed = await remember(runs, { followLinks: true });
  expect(await countFixed({ followLinks: true, exclude: ['/sale'] })).toEqual([0, 0]);
  runs.server.routes['/sale'] = ownPage('sale', '<meta name="robots" content="noindex">');
  expect(await countFixed({ followLinks: true })).toEqual([1, 1]);
});
