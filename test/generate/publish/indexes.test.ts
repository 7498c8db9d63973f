import { readFileSync, rmSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { audit, lint } from '../../../src/index.js';
import { checksIn, foreignUrlset, many, NOW, TWO_SITES, UK, workshop } from '../../support/suite.js';

const at = (hour) => `2026-06-15T${hour}:00:00Z`;
const watches = (brand, count, more) =>
  many(count, (i) => ({ url: `/${brand}/${i}`, type: 'product', brand, lastmod: `2026-03-${10 + i}`, ...more }));
const BY_BRAND = { groups: [{ file: '{brand}' }] };

describe("a child's date in the index", () => {
  test.each(['shop', BY_BRAND])('is the time of the run that changed its bytes, in %j', async (layout) => {
    const shop = workshop();
    const run = async (hour, ...records) => {
      await shop.generate(records.flat(), { layout, now: at(hour) });
      expect(Object.values(shop.dates('sitemaps.xml'))).toEqual(Object.values(shop.dates()));
      return shop.dates();
    };
    const [halden, tern] = ['/Halden.xml.gz', '/Tern.xml.gz'];
    expect(await run(12, watches('Halden', 5), watches('Tern', 2))).toEqual({
      [halden]: '2026-03-14',
      [tern]: '2026-03-11',
    });
    expect(await run(13, watches('Halden', 4), watches('Tern', 2))).toEqual({ [halden]: at(13), [tern]: '2026-03-11' });
    const pictured = [watches('Halden', 4, { images: ['/a.jpg'] }), watches('Tern', 2), watches('Vik', 1)];
    const last = { [halden]: at(14), [tern]: '2026-03-11', '/Vik.xml.gz': at(14) };
    expect(await run(14, ...pictured)).toEqual(last);
    expect(await run(15, ...pictured)).toEqual(last);
  });

  test('does not move back when the clock does, nor lie before an entry', async () => {
    const shop = workshop();
    const run = async (hour, records) => {
      await shop.generate(records, { layout: BY_BRAND, now: at(hour) });
      return shop.dates()['/Halden.xml.gz'];
    };
    await run(12, watches('Halden', 5));
    expect(await run(14, watches('Halden', 4))).toBe(at(14));
    expect(await run(13, watches('Halden', 3))).toBe('2026-06-15T14:00:01Z');
    expect(await run(15, watches('Halden', 3, { lastmod: at(16) }))).toBe('2026-06-15T16:00:01Z');
  });

  test('is the time of the run when the index has been lost', async () => {
    const shop = workshop();
    await shop.generate(watches('Halden', 5), { layout: BY_BRAND });
    for (const name of ['sitemap.xml', 'sitemaps.xml']) rmSync(shop.path(`out/${name}`));
    await shop.generate(watches('Halden', 5), { layout: BY_BRAND, now: at(14) });
    expect(shop.dates()).toEqual({ '/Halden.xml.gz': at(14) });
  });
});

test.each([
  ['cut short', (bytes) => bytes.subarray(0, bytes.length * 0.7)],
  ['emptied', () => ''],
  ['holed', (bytes) => bytes.fill(0, 1000, 3000)],
])('the whole twin speaks for a plain file that is %s', async (_, spoil) => {
  const shop = workshop();
  const paths = many(60, (i) => `/p/${i}`);
  await shop.generate(paths.map((url, i) => ({ url, lastmod: `2026-03-${10 + (i % 19)}` })));
  const dates = shop.dates();
  shop.write('out/sitemap.xml', spoil(readFileSync(shop.path('out/sitemap.xml'))));
  const { changes } = await shop.generate(
    paths.map((url) => ({ url })),
    { keepDates: true },
  );
  expect([shop.dates(), changes.added]).toEqual([dates, 0]);
});

describe("another program's sitemap", () => {
  const addSitemap = ['/journal/posts.xml'];
  const POSTS = foreignUrlset(Object.fromEntries(many(30, (i) => [`/journal/${i}`, ''])));

  test('is in both indexes, and its pages are no loss', async () => {
    const shop = workshop({ 'out/journal/posts.xml': POSTS });
    expect((await shop.generate([{ url: '/' }], { addSitemap })).published).toBe(true);
    expect(shop.paths()).toEqual(['/sitemap-1.xml.gz', '/journal/posts.xml']);
    expect(shop.paths('sitemaps.xml')).toEqual(['/sitemap-1.xml', '/journal/posts.xml']);
    await shop.generate([{ url: '/' }]);
    expect([shop.paths(), shop.text('journal/posts.xml')]).toEqual([['/'], POSTS]);
  });

  test('is not held to the layout or the catalogue, and a folder may lack it', async () => {
    const shop = workshop({ 'in.txt': '/\n', 'live/journal/posts.xml': POSTS });
    const options = { addSitemap, layout: 'shop', baseUrl: UK, now: NOW };
    for (const out of [shop.out, shop.path('live')]) {
      await shop.generate(shop.path('in.txt'), { ...options, out });
      const checks = { 'lastmod/missing': 'off' };
      expect(checksIn(await lint(out, { ...options, checks, catalog: shop.path('in.txt') }))).toEqual([]);
    }
    const compared = await audit(shop.out, { ...options, sample: 0, against: shop.path('live') });
    expect(compared).toMatchObject({ verdict: 'pass', changes: { removed: 0 } });
    expect(checksIn(await lint(shop.out))).toEqual(['file/unreadable']);
  });

  test('goes to the nearest site above its URL', async () => {
    const shop = workshop();
    const sites = [TWO_SITES[0], { id: 'de', baseUrl: `${UK}de/`, hreflang: 'de-DE' }];
    const records = sites.map(({ id }) => ({ url: '/', site: id }));
    await shop.generate(records, { sites, addSitemap: [`${UK}de/map.php?a=1&b=2`] });
    expect(shop.text('www.shop.example/de/sitemap.xml')).toContain(`<loc>${UK}de/map.php?a=1&amp;b=2</loc>`);
    expect(shop.text('www.shop.example/sitemap.xml')).toContain('<urlset');
  });

  test.each([
    ['https://blog.example/posts.xml', 'robots.txt'],
    ['/sitemap-1.xml', 'writes itself'],
    ['/journal/all.xml', 'is an index'],
  ])('is refused as %s', async (url, words) => {
    const index = `<sitemapindex xmlns="http://www.sitemaps.org/schemas/sitemap/0.9"></sitemapindex>`;
    const shop = workshop({ 'out/journal/all.xml': index });
    await expect(shop.generate([{ url: '/' }], { addSitemap: [url] })).rejects.toThrow(words);
    expect(shop.list()).toEqual(['journal/all.xml']);
  });
});
