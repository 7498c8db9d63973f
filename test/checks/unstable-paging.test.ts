import { gzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { image, index, news, SITE, url, urlset } from '../../src/checks/example.js';
import { audit } from '../support/commands.js';
import { counts, exampleOf } from '../support/findings.js';
import { lintFolder, NOW } from '../support/lint.js';
import { serve } from '../support/server.js';

const OPTIONS = { now: NOW, checks: { 'lastmod/missing': 'off' } };

const entries = (from, to, rest = () => []) =>
  Array.from({ length: to - from }, (_, n) => url(`${SITE}p/${from + n}`, ...rest(from + n)));
const pages = (...range) => urlset(...entries(...range));

/** Audits the sitemaps of a site whose index names these files. */
async function auditFiles(files) {
  const server = await serve({
    '/robots.txt': `Sitemap: ${SITE}all.xml\n`,
    '/all.xml': index(...Object.keys(files).map((name) => SITE + name.replaceAll('&', '&amp;'))),
    ...Object.fromEntries(Object.entries(files).map(([name, content]) => [`/${name}`, content])),
  });
  return audit(SITE, { map: { [SITE]: server.url }, sample: 0, ...OPTIONS });
}

/** Each file has 10 URLs of the one before it. */
const overlapping = (names) => Object.fromEntries(names.map((name, n) => [name, pages(n * 20, n * 20 + 30)]));

test.each([
  'items-0.xml items-1.xml items-2.xml',
  'items-02.xml items-01.xml',
  'sitemap.xml sitemap2.xml',
  'post-sitemap.xml post-sitemap1.xml post-sitemap2.xml',
  'sitemap.xml?page=1 sitemap.xml?page=2',
  'sitemap.xml sitemap.xml?p=2',
  'sitemap.xml?cat=7&offset=0 sitemap.xml?cat=7&offset=30',
  'sitemap.xml 2/sitemap.xml',
  'items/page/4/sitemap.xml items/page/5/sitemap.xml',
  'sitemap-1-1.xml sitemap-1-2.xml',
  's3/items.xml s3/items_2.xml',
  'items-1-of-2.xml items-2-of-2.xml',
  'items-0.xml items-500.xml items-1000.xml',
  '2025/posts-1.xml 2025/posts-2.xml',
  'sitemap_products_1.xml?from=11&to=40 sitemap_products_2.xml?from=41&to=70',
  'sitemap.xml?page=1&cHash=0a1b2c3d4e sitemap.xml?page=2&cHash=9f8e7d6c5b',
])('%s are a series, and their repeats one finding', async (list) => {
  const names = list.split(' ');
  const result = await auditFiles(overlapping(names));
  expect(counts(result)).toEqual({ 'url/unstable-paging': 1 });
  expect(exampleOf(result, 'url/unstable-paging').message).toContain(
    `${10 * (names.length - 1)} of ${30 * names.length} entries`,
  );
});

test.each([
  'posts-2024.xml posts-2025.xml',
  'posts.xml posts-2025.xml',
  'posts-2025-01.xml posts-2025-02.xml',
  'posts-2025-01-01.xml posts-2025-01-02.xml',
  '2025/1/sitemap.xml 2025/2/sitemap.xml',
  'sitemap.xml?yyyy=2025&mm=01 sitemap.xml?yyyy=2025&mm=02',
  'category-1.xml category-2.xml',
  'sitemap.xml?cat=1 sitemap.xml?cat=2',
  'watches-12.xml watches-57.xml',
  'watches-1.xml watches-57.xml',
  'v1/sitemap.xml v2/sitemap.xml',
  'sitemap-1-1.xml sitemap-2-1.xml',
  'image-sitemap-1.xml image-sitemap-2.xml',
  'news/1.xml news/2.xml',
  'new-1.xml items-2.xml',
])('%s may overlap', async (list) => {
  expect(counts(await auditFiles(overlapping(list.split(' '))))).toEqual({ 'url/multiple-sitemaps': 10 });
});

test('a server that ignores the number is told so', async () => {
  const result = await auditFiles(Object.fromEntries([1, 2, 3].map((n) => [`sitemap.xml?page=${n}`, pages(0, 2)])));
  expect(counts(result)).toEqual({ 'url/unstable-paging': 1 });
  expect(exampleOf(result, 'url/unstable-paging')).toMatchObject({
    sitemap: `${SITE}sitemap.xml?page=1`,
    message: expect.stringContaining('all list the same 2 URLs'),
    remedy: expect.stringContaining('ignores the number'),
  });
});

const withHome = (from) => urlset(...entries(900, 904), ...entries(from, from + 20));

test.each([
  ['one stray repeat', { 'a1.xml': pages(0, 30), 'a2.xml': pages(29, 60) }],
  ['a few pages at the top of every file', { 'a1.xml': withHome(0), 'a2.xml': withHome(20), 'a3.xml': withHome(40) }],
  ['the whole list beside its parts', { 'a.xml': pages(0, 60), 'a1.xml': pages(0, 30), 'a2.xml': pages(30, 60) }],
  ['news of the same pages', { 'a1.xml': pages(0, 30), 'a2.xml': pages(0, 30, () => [news(NOW)]) }],
  ['images of the same pages', { 'a1.xml': pages(0, 30), 'a2.xml': pages(0, 30, (n) => [image(`${SITE}${n}.jpg`)]) }],
  ['gzipped twins', { 'a1.xml': pages(0, 30), 'a1.xml.gz': gzipSync(pages(0, 30)), 'a2.xml': pages(30, 60) }],
])('%s is no unstable paging', async (_, files) => {
  expect(counts(await auditFiles(files), 'error', 'warning')).toEqual({});
});

test('in a folder, a repeat from outside the series stays a notice', async () => {
  const files = { 'new.xml': pages(25, 27), 'items.xml': pages(0, 30), 'items2.xml.gz': gzipSync(pages(0, 30)) };
  const result = await lintFolder(
    { 'sitemap.xml': index(...Object.keys(files).map((name) => SITE + name)), ...files },
    OPTIONS,
  );
  expect(counts(result)).toEqual({ 'url/unstable-paging': 1, 'url/multiple-sitemaps': 2 });
});

test("a news entry that is also in its section's sitemap is no repeat", async () => {
  expect(counts(await auditFiles({ 'posts.xml': pages(0, 5), 'news.xml': pages(0, 2, () => [news(NOW)]) }))).toEqual(
    {},
  );
});
