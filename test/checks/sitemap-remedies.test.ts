import { readFileSync } from 'node:fs';
import { gzipSync } from 'node:zlib';
import { describe, expect, test } from 'vitest';
import { index, news, SITE, url, urlset } from '../../src/checks/example.js';
import { html } from '../../src/checks/page/page-example.js';
import { PlainTwins } from '../../src/report/plain-twins.js';
import { audit, lint } from '../support/commands.js';
import { counts, exampleOf } from '../support/findings.js';
import { lintFolder, lintText } from '../support/lint.js';
import { sandbox } from '../support/sandbox.js';
import { serve } from '../support/server.js';

const ROBOTS = `Sitemap: ${SITE}sitemap.xml\n`;
const many = (count, inner = '') => Array.from({ length: count }, (_, i) => url(`${SITE}p/${i}`, inner));

describe('a sitemap that is not served', () => {
  const moved = (location) => ({ status: 302, headers: { location } });
  test.each([
    [moved('/password'), html(), 'file/not-a-sitemap', /^The site is locked/],
    [moved('/password'), { status: 401 }, 'file/unreadable', /^The site is locked/],
    [moved('/login'), html(), 'file/not-a-sitemap', /^Serve the sitemap without a login/],
    [moved('/en/'), html(), 'file/not-a-sitemap', /exempt it from the rule/],
    [{ status: 503, body: urlset() }, '', 'file/unreadable', /^Build the sitemap ahead/],
    [{ status: 404, body: urlset() }, '', 'file/unreadable', /^Find out why it lists nothing/],
    [{ status: 404, body: urlset(url(SITE)) }, '', 'file/unreadable', /send status 200/],
  ])(
    '%j',
    async (answer, end, check, remedy) => {
      const server = await serve({ '/robots.txt': ROBOTS, '/sitemap.xml': answer, '*': end });
      const result = await audit(SITE, { map: { [SITE]: server.url }, sample: 0 });
      expect(counts(result)).toEqual({ [check]: 1 });
      expect(exampleOf(result, check).remedy).toMatch(remedy);
    },
    30_000,
  );
});

describe('robots.txt and the sitemap on two hosts', () => {
  const OLD = 'https://old.example/';
  const REBUILD = /^Build the sitemap with https:\/\/www.shop.example as/;
  const home = (site) => ({ 'index.html': html(`<link rel="canonical" href="${site}">`) });
  test.each([
    [OLD, {}, /^One of the two is out of date/],
    [OLD, home(OLD), /^One of the two is out of date/],
    [OLD, home(SITE), REBUILD],
    [OLD, { CNAME: 'www.shop.example\r\n' }, REBUILD],
    [OLD, { CNAME: 'old.example', ...home(SITE) }, /^Write "Sitemap: https:\/\/old.example/],
    ['https://example.com/', {}, REBUILD],
    ['http://www.shop.example/', {}, REBUILD],
  ])('%s with %j', async (listed, files, remedy) => {
    const result = await lintFolder({ 'robots.txt': ROBOTS, 'sitemap.xml': urlset(url(listed)), ...files });
    expect(exampleOf(result, 'robots/sitemap-url').remedy).toMatch(remedy);
  });

  test('a base URL that the user gave decides', async () => {
    const result = await lintFolder({ 'robots.txt': ROBOTS, 'sitemap.xml': urlset(url(OLD)) }, { baseUrl: OLD });
    expect(exampleOf(result, 'robots/sitemap-url').remedy).toBe(`Write "Sitemap: ${OLD}sitemap.xml".`);
  });
});

describe('groups of robots.txt', () => {
  const lintWith = (lines) => lintFolder({ 'robots.txt': lines.join('\r\n'), 'sitemap.xml': urlset(url(SITE)) });
  test.each([[[ROBOTS.trim()]], [['']], [['Crawl-delay: 5', '', '# Scrapers']]])(
    'run together over %j',
    async (between) => {
      const lines = ['User-agent: *', ...between, 'User-agent: BadBot', 'User-agent: WorseBot', 'Disallow: /'];
      const { message, remedy } = exampleOf(await lintWith(lines), 'robots/blocked');
      expect(message).toContain('run together');
      const [, added, after] = /^Add the line "(.*)" after line (\d+)/.exec(remedy);
      expect(counts(await lintWith(lines.toSpliced(Number(after), 0, added)), 'error')).toEqual({});
    },
  );

  test.each([
    [['User-agent: *', 'User-agent: BadBot', 'Disallow: /']],
    [['User-agent: BadBot', '', 'User-agent: *', '', 'Disallow: /']],
  ])('%j mean what they say', async (lines) => {
    expect(exampleOf(await lintWith(lines), 'robots/blocked').message).not.toContain('run together');
  });
});

test.each([
  ['<lastmod>1405-03-10</lastmod>', 'lastmod/implausible', 'Persian calendar, where it means 2026-05-31'],
  [
    '<lastmod>1403-10-12T08:00:00+03:30</lastmod>',
    'lastmod/implausible',
    'Persian calendar, where it means 2025-01-01',
  ],
  ['<lastmod>1405-02-31</lastmod>', 'lastmod/invalid', 'Persian calendar, where it means 2026-05-21'],
  ['<lastmod>1405/3/10</lastmod>', 'lastmod/invalid', 'Persian calendar'],
  ['<lastmod>1447-12-14</lastmod>', 'lastmod/implausible', 'Islamic calendar'],
  ['<lastmod>2569-05-31</lastmod>', 'lastmod/future', 'Buddhist calendar, where it means 2026-05-31'],
  [news('2569-06-15'), 'news/fields', 'Buddhist calendar'],
  [news('1405-03-25'), 'news/stale', 'Persian calendar'],
  ['<lastmod>2699-05-31</lastmod>', 'lastmod/future', 'a day ahead'],
  ['<lastmod>1300-01-01</lastmod>', 'lastmod/implausible', 'before the web'],
])('a date of another calendar: %s', async (inner, check, words) => {
  const result = await lintText(urlset(url(SITE, inner)));
  expect(counts(result)).toEqual({ [check]: 1 });
  expect(exampleOf(result, check).message).toContain(words);
});

describe('no lastmod at all', () => {
  test('is one notice for a site', async () => {
    const entries = many(120);
    const files = { 'a.xml': urlset(...entries.slice(0, 60)), 'b.xml': urlset(...entries.slice(60)) };
    const result = await lintFolder({ 'sitemap.xml': index(`${SITE}a.xml`, `${SITE}b.xml`), ...files });
    expect(counts(result)).toEqual({ 'lastmod/missing': 1 });
  });

  test.each([
    ['a small site', urlset(...many(99))],
    ['dates that are invalid', urlset(...many(120, '<lastmod>soon</lastmod>'))],
    ['news', urlset(...many(120, news('2026-06-15')))],
    ['a text sitemap', Array.from({ length: 120 }, (_, i) => `${SITE}p/${i}\n`).join('')],
  ])('is not said of %s', async (_, content) => {
    expect(counts(await lintText(content))).not.toHaveProperty(['lastmod/missing']);
  });
});

test("a news entry may also be in its section's sitemap", async () => {
  const story = `${SITE}story`;
  const result = await lintFolder({
    'journal.xml': urlset(url(story)),
    'news.xml': urlset(url(story, news('2026-06-15'))),
  });
  expect(counts(result)).toEqual({});
});

test('dated permalinks have templates of their own', async () => {
  const paths = ['about/', '2026/12/27/slug/', '2026/1/other.html', 'de/2025/03/x/', '2026/reviews', 'blog/2026/12/a'];
  const { templates } = await lintText(urlset(...paths.map((path) => url(SITE + path))));
  expect(Object.fromEntries(templates.map(({ template, urls }) => [template.slice(SITE.length), urls]))).toEqual({
    '*': 2,
    '2026/*': 2,
    'de/2025/*': 1,
    'blog/*': 1,
  });
});

describe('a finding in a gzipped sitemap', () => {
  const faulty = urlset(url(`${SITE}a#top`)).replace('<urlset', '\n<!-- by hand --><urlset');
  const build = (plain) =>
    sandbox({
      'sitemap.xml': index(`${SITE}a.xml.gz`),
      'a.xml.gz': gzipSync(faulty),
      ...(plain && { 'a.xml': plain }),
    });
  const placeIn = async (target) => exampleOf(new PlainTwins().moveAll(await lint(target)), 'url/fragment');

  test.each(['', 'sitemap.xml', 'a.xml.gz'])('is shown in its plain twin, for the target "%s"', async (target) => {
    const box = build(faulty);
    const { sitemap, line } = await placeIn(box.path(target));
    expect(sitemap).toBe(box.path('a.xml'));
    expect(readFileSync(sitemap, 'utf8').split('\n')[line - 1]).toContain('#top');
  });

  test.each([undefined, urlset(url(SITE))])('stays where it is without an equal twin', async (plain) => {
    const box = build(plain);
    expect((await placeIn(box.dir)).sitemap).toBe(box.path('a.xml.gz'));
  });
});
