import { expect, test } from 'vitest';
import { alternate, url, urlset } from '../../src/checks/example.js';
import { mergeResults } from '../../src/results/merge.js';
import { audit, lint } from '../support/commands.js';
import { counts, exampleOf } from '../support/findings.js';
import { sandbox } from '../support/sandbox.js';
import { alternateTo, auditShop, canonicalTo, FR, html, ownPage, redirectTo, shop, UK } from '../support/shop.js';

const [EN, DE] = [`${UK}en/`, `${UK}de/`];
const BOTH = alternateTo('en', EN) + alternateTo('de', DE);
const LISTED = [alternate('en', EN), alternate('de', DE)];

const pair = (en, de, routes = {}, options = {}) =>
  auditShop({ '/en/': ownPage('en/', en), '/de/': ownPage('de/', de), ...routes }, options);
const loud = (result) => counts(result, 'error', 'warning');

test.each([
  [BOTH, BOTH, {}],
  [BOTH.replace('"en"', '"en-UK"'), BOTH, { 'hreflang/code': 1 }],
  [BOTH.replace('alternate', 'alterante'), BOTH, { 'hreflang/rel': 1 }],
  [BOTH.replaceAll('rel="alternate"', ''), BOTH.replaceAll('alternate', 'alternative'), { 'hreflang/rel': 4 }],
  [BOTH + alternateTo('fr', '/terms').replace('alternate', 'license'), BOTH, {}],
  [BOTH, '', { 'hreflang/return-link': 1 }],
  [alternateTo('en', EN) + alternateTo('de', '/de/'), BOTH, { 'hreflang/url': 1 }],
  [alternateTo('en', EN) + alternateTo('de', DE.slice('https:'.length)), BOTH, { 'hreflang/url': 1 }],
  [BOTH + alternateTo('fr', ''), BOTH, { 'hreflang/url': 1 }],
  [BOTH + alternateTo('DE', EN), BOTH, { 'hreflang/conflict': 1 }],
  [alternateTo('de', DE), BOTH, { 'hreflang/self': 1 }],
  [
    BOTH,
    '<meta name="robots" content="noindex">' + alternateTo('german', '/en/'),
    { 'page/noindex': 1, 'hreflang/target-broken': 1 },
  ],
])('holds the head %s, beside %s, to the rules of sitemaps', async (en, de, expected) => {
  expect(loud(await pair(en, de))).toEqual(expected);
});

test('reads Link headers in the same way', async () => {
  const link = (code) => `<${EN}>; rel=alternate; hreflang=en, <${DE}>; rel=alternate; hreflang=${code}`;
  const withHeader = (code) => pair(BOTH, '', { '/de/': { headers: { link: link(code) }, body: ownPage('de/') } });
  expect(loud(await withHeader('de'))).toEqual({});
  expect(exampleOf(await withHeader('german'), 'hreflang/code')).toMatchObject({ url: DE, subject: 'german' });
});

test('the link back may come by any method', async () => {
  const half = { '/sitemap.xml': urlset(url(EN, ...LISTED), url(DE)) };
  expect(loud(await pair('', BOTH, half))).toEqual({});
  expect(loud(await pair('', '', half))).toEqual({ 'hreflang/return-link': 1 });
  expect(loud(await pair('', BOTH, half, { sample: 0 }))).toEqual({ 'hreflang/return-link': 1 });
  const unlisted = { '/sitemap.xml': urlset(url(EN, ...LISTED)) };
  expect(loud(await pair('', BOTH, unlisted))).toEqual({});
  expect(loud(await pair('', '', unlisted))).toEqual({ 'hreflang/target-missing': 1 });
});

test('a fault that the sitemap and the page share is reported once', async () => {
  const entries = [url(EN, alternate('en-UK', EN), alternate('de', DE)), url(DE)];
  const result = await pair(BOTH.replace('"en"', '"en-UK"'), '', { '/sitemap.xml': urlset(...entries) });
  expect(loud(result)).toEqual({ 'hreflang/code': 1, 'hreflang/return-link': 1 });
});

test('a link back in the body does not count, and is named', async () => {
  const result = await pair(BOTH, '', { '/de/': ownPage('de/', '', `<h1>Stiefel</h1>${BOTH}`) });
  expect(loud(result)).toEqual({ 'hreflang/return-link': 1, 'hreflang/in-body': 1 });
  expect(exampleOf(result, 'hreflang/return-link').message).toContain('only after its head');
});

test('a target that was not fetched is unchecked, in the coverage and in the matrix', async () => {
  const result = await pair(BOTH + alternateTo('fr', FR), alternateTo('de', DE));
  expect(loud(result)).toEqual({ 'hreflang/return-link': 1 });
  expect(result.coverage.skippedChecks).toContainEqual({
    check: 'hreflang/return-link',
    reason: '1 alternate on pages, whose target was not read',
    partly: true,
  });
  expect(result.hreflang.map(({ from, to, oneWay, unchecked }) => [from, to, oneWay, unchecked])).toEqual([
    ['de', 'de', 0, 0],
    ['en', 'de', 1, 0],
    ['en', 'en', 0, 0],
    ['en', 'fr', 0, 1],
  ]);
});

test('a page without hreflang on a site whose sitemaps were not read is only a warning', async () => {
  const [uk, fr] = [await shop(['a'], UK), await shop(['a'], FR)];
  uk.routes['/a'] = ownPage('a', alternateTo('en', `${UK}a`) + alternateTo('fr', `${FR}a`));
  const map = { [UK]: uk.url, [FR]: fr.url };
  expect(counts(await audit(UK, { map }), 'warning')).toEqual({ 'hreflang/return-link': 1 });
  expect(counts(await audit([UK, FR], { map }), 'error')).toEqual({ 'hreflang/return-link': 1 });
});

test.each([
  ['in the sitemap', false],
  ['in the sitemap', true],
  ['on the pages', false],
  ['on the pages', true],
])('an x-default %s may redirect by language (listed: %s)', async (place, isListed) => {
  const inSitemap = place === 'in the sitemap' ? [...LISTED, alternate('x-default', UK)] : [];
  const head = inSitemap.length > 0 ? '' : BOTH + alternateTo('x-default', UK);
  const sitemap = urlset(url(EN, ...inSitemap), url(DE, ...inSitemap), ...(isListed ? [url(UK)] : []));
  const run = (root) => pair(head, head, { '/sitemap.xml': sitemap, '/': root });
  expect(loud(await run(redirectTo('/en/', 302)))).toEqual({});
  expect(loud(await run(redirectTo('/en/', 301)))).toHaveProperty(['hreflang/target-broken'], 2);
});

test('a listed root that redirects and is nobody’s x-default stays an error', async () => {
  expect(loud(await pair(BOTH, BOTH, { '/': redirectTo('/en/', 302) }))).toEqual({ 'page/redirect': 1 });
});

test.each([
  ['en-US', 'de-AT', 1],
  ['DE_de', 'de-AT', 0],
  ['nb', 'no', 0],
  ['iw', 'he', 0],
  ['{{ lang }}', 'de', 0],
  ['en', 'x-default', 0],
])('lang="%s" beside the hreflang %s gives %i notices', async (lang, code, expected) => {
  const page = ownPage('de/', alternateTo(code, DE)).replace('<html>', `<html lang="${lang}">`);
  expect(counts(await auditShop({ '/de/': page }))['hreflang/html-lang'] ?? 0).toBe(expected);
});

const MIXED = {
  'robots.txt': `Sitemap: ${UK}sitemap.xml\n`,
  'sitemap.xml': urlset(
    url(`${UK}a.html`, alternate('en-UK', `${UK}a.html`)),
    ...['b', 'c', 'd'].map((name) => url(`${UK}${name}.html`)),
  ),
  'a.html': html(canonicalTo('a.html')),
  ...Object.fromEntries(
    ['b', 'c', 'd'].map((name) => [`${name}.html`, html(alternateTo('german', `${UK}${name}.html`))]),
  ),
};

test('shards count a fault of the sitemap once, and those of all their pages', async () => {
  const { dir } = sandbox(MIXED);
  const merged = mergeResults(await Promise.all([1, 2, 3].map((index) => audit(dir, { shard: `${index}/3` }))));
  const whole = await audit(dir);
  expect(counts(whole, 'error')).toEqual({ 'hreflang/code': 4 });
  expect([counts(merged), merged.hreflang]).toEqual([counts(whole), whole.hreflang]);
});

test('lint leaves the accepted faults of pages in a baseline, and removes those of the sitemap', async () => {
  const box = sandbox(MIXED);
  const options = { baseline: box.path('baseline.json'), checks: { '*': 'off', 'hreflang/code': 'error' } };
  await audit(box.dir, { ...options, updateBaseline: true });
  box.write('sitemap.xml', MIXED['sitemap.xml'].replace('en-UK', 'en-GB'));
  box.write('b.html', html());
  expect((await lint(box.dir, { ...options, updateBaseline: true })).baseline.fixed).toBe(1);
  expect((await audit(box.dir, options)).baseline).toMatchObject({ accepted: 2, fixed: 1 });
});
