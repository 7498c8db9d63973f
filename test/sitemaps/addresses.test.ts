import { describe, expect, test } from 'vitest';
import { index, SITE, url, urlset } from '../../src/checks/example.js';
import { canonical, html } from '../../src/checks/page/page-example.js';
import { audit, lint } from '../support/commands.js';
import { counts, exampleOf } from '../support/findings.js';
import { sandbox } from '../support/sandbox.js';
import { shop } from '../support/shop.js';

const loud = (result) => counts(result, 'error', 'warning');
const robots = (...urls) => urls.map((line) => `Sitemap: ${line}\n`).join('');
const PAGES = {
  'index.html': html(canonical('')),
  'blog/index.html': html(`${canonical('blog/')}<meta name="robots" content="noindex">`),
};
const LISTED = urlset(url(SITE), url(`${SITE}blog/`));

describe.each([{}, { baseUrl: SITE }])('a folder, with %j', (options) => {
  const auditFolder = (files) => audit(sandbox({ ...PAGES, ...files }).dir, options);

  test.each([
    ['http://www.shop.example/', 'robots/sitemap-url'],
    ['https://old-shop.example/', 'robots/sitemap-url'],
    ['http://localhost:4000/', 'url/private-host'],
  ])('whose robots.txt names %s has one finding there, and all else is checked', async (origin, check) => {
    const result = await auditFolder({
      'robots.txt': `User-agent: *\n${robots(`${origin}sitemap.xml`)}`,
      'sitemap.xml': index(`${SITE}pages.xml`),
      'pages.xml': LISTED,
    });
    expect(loud(result)).toEqual({ [check]: 1, 'page/noindex': 1 });
    expect(exampleOf(result, check)).toMatchObject({ sitemap: expect.stringMatching(/robots\.txt$/), line: 2 });
    expect(exampleOf(result, check).remedy).toContain(SITE);
    expect(result).toMatchObject({ incomplete: [], coverage: { pagesChecked: 2 }, sites: [{ baseUrl: SITE }] });
  });

  test('does not take its own file for that of another host with the same path', async () => {
    const other = 'https://blog.shop.example/sitemap.xml';
    for (const lines of [robots(`${SITE}sitemap.xml`, other), robots(`${SITE}sitemap.xml`, `${SITE}a.xml`, other)]) {
      const result = await auditFolder({ 'robots.txt': lines, 'sitemap.xml': LISTED, 'a.xml': urlset(url(SITE)) });
      expect(result.coverage.unreadSitemaps.map(({ location }) => location)).toEqual([other]);
    }
  });

  test('whose robots.txt names a path that the file does not have fails', async () => {
    const result = await auditFolder({ 'robots.txt': robots(`${SITE}pub/sitemap.xml`), 'sitemap.xml': LISTED });
    expect(counts(result, 'error')['file/unreadable']).toBe(1);
    expect(exampleOf(result, 'file/unreadable')).toMatchObject({ line: 1, subject: `${SITE}pub/sitemap.xml` });
  });

  test('whose index names a child without the base path has an error on that entry', async () => {
    const base = `${SITE}docs/`;
    const box = sandbox({
      'sitemap.xml': index(`${SITE}pages.xml`),
      'pages.xml': urlset(url(base), url(`${base}a/`)),
      'index.html': html(),
      'a/index.html': html(),
    });
    const result = await lint(box.dir, options.baseUrl ? { baseUrl: base } : {});
    expect([loud(result), result.incomplete]).toEqual([{ 'file/unreadable': 1 }, []]);
    expect(exampleOf(result, 'file/unreadable')).toMatchObject({
      line: 3,
      remedy: `Name the sitemap as ${base}pages.xml.`,
    });
  });
});

test('a map says that robots.txt means the other host', async () => {
  const box = sandbox({ 'robots.txt': robots('https://cdn.example/sitemap.xml'), 'sitemap.xml': LISTED });
  for (const baseUrl of [SITE, undefined]) {
    expect(loud(await lint(box.dir, { baseUrl, map: { 'https://cdn.example/': box.dir } }))).toEqual({});
  }
});

test('a folder of sitemaps alone may be published further down than its pages', async () => {
  const box = sandbox({ 'sitemap.xml': index(`${SITE}maps/a.xml`), 'a.xml': LISTED });
  expect(counts(await lint(box.dir), 'error')).toEqual({});
});

test('one stray URL does not move the base of a project page', async () => {
  const base = `${SITE}project/`;
  const box = sandbox({
    'robots.txt': robots(`${base}sitemap.xml`),
    'sitemap.xml': urlset(url(`${base}a/`), url(`${base}b/`), url(`${SITE}elsewhere`)),
    'a/index.html': html(),
    'b/index.html': html(),
  });
  const result = await lint(box.dir);
  expect([result.sites[0].baseUrl, counts(result, 'error')]).toEqual([base, {}]);
});

test('a whole build for a preview host is out of the scope of the base URL', async () => {
  const preview = 'https://shop-git-fix-team.vercel.app/';
  const box = sandbox({
    'robots.txt': robots(`${preview}sitemap.xml`),
    'sitemap.xml': index(`${preview}pages.xml`),
    'pages.xml': urlset(url(preview), url(`${preview}a`)),
  });
  const result = await audit(box.dir, { baseUrl: SITE });
  expect([counts(result, 'error'), result.coverage.unreadSitemaps]).toEqual([{ 'url/scope': 2 }, []]);
  expect(exampleOf(result, 'url/scope').remedy).toContain('build with https://www.shop.example');
  expect(result.incomplete.join()).not.toContain('--map');
});

test.each([
  ['http://localhost:4000/', 'url/private-host'],
  ['http://www.shop.example/', 'robots/sitemap-url'],
])('a served robots.txt that names %s has one finding, and the pages are checked', async (origin, check) => {
  const site = await shop(['a', 'b'], SITE);
  site.routes['/robots.txt'] = robots(`${origin}sitemap.xml`);
  const result = await audit(SITE, { map: { [SITE]: site.url } });
  expect([loud(result), result.incomplete, result.coverage.pagesChecked]).toEqual([{ [check]: 1 }, [], 2]);
});

test.each([
  ['http://www.shop.example/a', 'use http'],
  ['https://www.shop.example:8443/a', 'use port 8443'],
  ['https://shop.example/a', 'lack www'],
])('%s is a slip in the address, and no other site', async (loc, reason) => {
  const result = await lint(sandbox().write('sitemap.xml', urlset(url(SITE), url(loc))), { baseUrl: SITE });
  const [cause] = result.findings[0].causes;
  expect(cause.reason).toBe(reason);
  expect(cause.example.remedy).toMatch(`Write https://www.shop.example in place of ${new URL(loc).origin}.`);
});

describe("URLs above their sitemap's folder", () => {
  const files = {
    'sitemap.xml': index(`${SITE}en/sitemap.xml`),
    'en/sitemap.xml': urlset(url(`${SITE}en/`), url(`${SITE}a`), url(`${SITE}b`), url(`${SITE}tags/c`)),
  };

  test('are one finding for the file', async () => {
    const result = await lint(sandbox(files).dir);
    expect(loud(result)).toEqual({ 'url/directory': 1 });
    expect(exampleOf(result, 'url/directory')).toMatchObject({
      line: 4,
      message: `${SITE}a is outside ${SITE}en/, where the sitemap is. The same holds for 2 more URLs of this file.`,
    });
  });

  test('still follow overrides', async () => {
    const overrides = [{ urls: ['/a', '/b'], checks: { 'url/directory': 'off' } }];
    expect(exampleOf(await lint(sandbox(files).dir, { overrides }), 'url/directory')).toMatchObject({ line: 6 });
  });
});

test('a faulty URL counts once, however many files list it and whatever its faults', async () => {
  const listing = urlset(url(`${SITE}x?a=1`), url(`${SITE}y?a=1`), url('/relative'));
  const result = await lint(sandbox({ 'a.xml': listing, 'b.xml': listing }).dir);
  const summary = result.findings.map(({ check, count, urls, causes }) => [check, count, urls, causes[0].urls]);
  expect(summary).toEqual([
    ['url/query-string', 4, 2, 2],
    ['url/absolute', 2, 1, 1],
    ['url/multiple-sitemaps', 2, 2, 2],
  ]);
});
