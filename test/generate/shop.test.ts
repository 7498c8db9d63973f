import { describe, expect, it } from 'vitest';
import { lint } from '../support/commands.js';
import { counts } from '../support/findings.js';
import { ROOT } from '../support/sandbox.js';
import { FR, hoursAgo, many, NOW, TWO_SITES, UK, workshop } from '../support/suite.js';

const LICENCE = `${UK}info/Licensed-Images`;
const MEDIA = {
  title: 'Diver & Co',
  description: 'Steel <300 m>',
  code: 'D300',
  images: [{ url: '/i/1.jpg', angle: 'front' }],
  videos: [{ youtubeId: 'abcdefghijk' }],
};
const product = (url, more = {}) => ({ url, type: 'product', brand: 'Rolex', ...more });

async function shopOf(records, options = {}) {
  const shop = workshop();
  const settings = { layout: 'shop', publication: 'Journal', imageLicense: LICENCE, lang: 'en', ...options };
  const result = await shop.generate(records, settings);
  return { ...shop, result, again: (next, more = {}) => shop.generate(next, { ...settings, ...more }) };
}

describe('what is listed', () => {
  it('lists a page once it is published, and not before', async () => {
    const records = [{ url: '/now' }, { url: '/soon', publishedAt: hoursAgo(-1) }];
    const shop = await shopOf(records);
    expect([shop.paths('Website.xml'), shop.result.skipped]).toEqual([['/now'], { scheduled: 1 }]);
    await shop.again(records, { now: hoursAgo(-1) });
    expect(shop.paths('Website.xml')).toEqual(['/now', '/soon']);
  });

  it('lists only canonical URLs', async () => {
    const shop = await shopOf([
      { url: '/a?ref=mail', canonical: '/a' },
      { url: '/copy', canonical: '/b' },
      { url: '/b' },
    ]);
    expect([shop.paths('Website.xml'), shop.result.skipped]).toEqual([['/a', '/b'], { canonical: 1 }]);
  });

  it('leaves out a URL with a query string, and names it so that it can get a clean address', async () => {
    const shop = await shopOf([{ url: '/' }, { url: '/list?page=2' }]);
    expect(shop.paths('Website.xml')).toEqual(['/']);
    expect(shop.result.findings).toMatchObject([
      { check: 'url/query-string', severity: 'warning', examples: [{ url: `${UK}list?page=2` }] },
    ]);
  });

  it('removes an unpublished or deleted page, with its media, from every file', async () => {
    const records = [
      { url: '/' },
      product('/p', { ...MEDIA, publishedAt: hoursAgo(1) }),
      { ...MEDIA, url: '/n', type: 'news', publishedAt: hoursAgo(1) },
    ];
    const shop = await shopOf(records);
    await shop.again([records[0], { ...records[1], status: 'unpublished' }, { ...records[2], status: 'deleted' }]);
    expect(shop.list().filter((name) => /^[A-Z]/.test(name))).toEqual(['Website.xml', 'Website.xml.gz']);
    expect(shop.entries('Website.xml')).toEqual([{ loc: UK, changefreq: 'weekly', priority: '0.5' }]);
  });
});

describe('which file holds what', () => {
  it('gives each category its own file, in its own format', async () => {
    const shop = await shopOf([
      product('/p'),
      { url: '/s', type: 'service' },
      { url: '/n', type: 'news', title: 'N', publishedAt: hoursAgo(1) },
    ]);
    expect(shop.children()).toEqual(['Rolex.xml', 'Servicing.xml', 'Articles.xml', 'News.xml']);
    expect(shop.children().filter((name) => shop.text(name).includes('<news:news>'))).toEqual(['News.xml']);
  });

  it("puts a brand's root, series, model and product pages, with media, in a file named after it", async () => {
    const pages = ['brand', 'series', 'model'].map((type) => product(`/${type}`, { type }));
    const shop = await shopOf([...pages, product('/p', MEDIA), product('/o', { brand: 'Omega' })]);
    expect([shop.paths('Rolex.xml'), shop.paths('Omega.xml')]).toEqual([['/brand', '/series', '/model', '/p'], ['/o']]);
    expect(shop.entries('Rolex.xml')[3]).toMatchObject({ 'image:loc': `${UK}i/1.jpg`, 'video:title': 'Diver & Co' });
  });

  it("puts a brand's selling pages in Sell<Brand>.xml without images or videos", async () => {
    const shop = await shopOf([product('/sell', { ...MEDIA, type: 'sell' })]);
    expect(shop.entries('SellRolex.xml')).toEqual([{ loc: `${UK}sell`, changefreq: 'monthly', priority: '0.5' }]);
  });

  it('also lists the 100 newest products in NewArrivals.xml, without media, and drops older ones', async () => {
    const records = many(101, (i) => product(`/${i}`, { ...MEDIA, publishedAt: hoursAgo(200 - i) }));
    const shop = await shopOf(records.slice(0, 100));
    expect(shop.paths('NewArrivals.xml')).toContain('/0');
    await shop.again(records);
    expect(shop.paths('NewArrivals.xml')).toEqual(many(100, (i) => `/${100 - i}`));
    expect(shop.paths('Rolex.xml')).toHaveLength(101);
    expect(shop.text('NewArrivals.xml')).not.toMatch(/image|video/);
  });

  it('puts servicing pages in Servicing.xml with images and videos', async () => {
    const shop = await shopOf([{ ...MEDIA, url: '/service', type: 'service' }]);
    expect(shop.entries('Servicing.xml')).toMatchObject([{ 'image:loc': `${UK}i/1.jpg`, 'video:title': 'Diver & Co' }]);
  });

  it('puts articles and news in Articles.xml with media, and in News.xml for their first 48 hours', async () => {
    const records = [
      { ...MEDIA, url: '/a', type: 'article', publishedAt: hoursAgo(47) },
      { ...MEDIA, url: '/n', type: 'news', publishedAt: hoursAgo(2) },
    ];
    const shop = await shopOf(records);
    expect(shop.entries('News.xml')[0]).toEqual({
      loc: `${UK}a`,
      changefreq: 'hourly',
      priority: '0.5',
      'news:name': 'Journal',
      'news:language': 'en',
      'news:publication_date': hoursAgo(47),
      'news:title': 'Diver & Co',
    });
    expect(shop.result.nextRunBy).toBe('2026-06-15T13:00:00Z');
    await shop.again(records, { now: shop.result.nextRunBy });
    expect(shop.paths('News.xml')).toEqual(['/n']);
    expect(shop.entries('Articles.xml').map((entry) => entry['image:loc'])).toEqual([`${UK}i/1.jpg`, `${UK}i/1.jpg`]);
  });

  it('mops up every other page in Website.xml', async () => {
    const shop = await shopOf([
      { url: '/' },
      { url: '/sale', type: 'promo' },
      { url: '/awards', type: 'award' },
      { url: '/unbranded', type: 'product' },
    ]);
    expect(shop.paths('Website.xml')).toEqual(['/', '/sale', '/awards', '/unbranded']);
  });

  it('moves an archived page, with its media, off every list into archive.xml at priority 0.0', async () => {
    const watch = product('/p', { ...MEDIA, publishedAt: hoursAgo(1), priority: 0.9, changefreq: 'daily' });
    const shop = await shopOf([watch], { text: true });
    await shop.again([{ ...watch, status: 'archived' }]);
    expect([shop.children(), shop.list().includes('sitemap.txt')]).toEqual([['archive.xml'], false]);
    expect(shop.entries('archive.xml')).toMatchObject([
      { priority: '0.0', changefreq: 'never', 'image:loc': `${UK}i/1.jpg`, 'video:title': 'Diver & Co' },
    ]);
  });

  it('continues an archive of over 50,000 pages in archive2.xml', async () => {
    const shop = await shopOf(many(50_001, (i) => ({ url: `/${i}`, status: 'archived' })));
    expect(shop.children()).toEqual(['archive.xml', 'archive2.xml']);
    expect(new Set(shop.children().flatMap(shop.paths)).size).toBe(50_001);
  });

  it('splits an overflowing brand by series, and then by number', async () => {
    const series = (name, count) => many(count, (i) => product(`/${name}/${i}`, { series: name }));
    const shop = await shopOf(
      [product('/', { type: 'brand' }), ...series('Sea Dweller', 11), ...series('Daytona', 2)],
      { maxEntries: 10 },
    );
    expect(shop.children()).toEqual([
      'Rolex.xml',
      'Rolex--Daytona.xml',
      'Rolex--Sea-Dweller.xml',
      'Rolex--Sea-Dweller_2.xml',
    ]);
    expect(shop.children().flatMap(shop.paths)).toHaveLength(14);
  });
});

describe('the XML', () => {
  it('starts each file with the declaration, and encodes it as UTF-8', async () => {
    const shop = await shopOf([product('/p', { ...MEDIA, title: 'Söhne 精工 \u0000\ud800' })]);
    for (const name of ['Rolex.xml', 'sitemap.xml', 'sitemaps.xml'])
      expect(shop.text(name)).toMatch(/^<\?xml version="1.0" encoding="UTF-8"\?>\n/);
    expect(shop.entries('Rolex.xml')[0]['video:title']).toBe('Söhne 精工');
  });

  it('declares the page, image and video schemas on the urlset', async () => {
    const shop = await shopOf([product('/p', MEDIA)]);
    expect(shop.text('Rolex.xml')).toContain(
      '<urlset xmlns="http://www.sitemaps.org/schemas/sitemap/0.9" xmlns:image="http://www.google.com/schemas/sitemap-image/1.1" xmlns:video="http://www.google.com/schemas/sitemap-video/1.1">',
    );
  });

  it("wraps a page's location in loc, inside url", async () => {
    expect((await shopOf([{ url: '/r&d' }])).text('Website.xml')).toMatch(
      /<url>\s*<loc>https:\/\/www.shop.example\/r&amp;d<\/loc>/,
    );
  });

  it('groups a page with its images and videos in one url element, the page first', async () => {
    const tags = (await shopOf([product('/p', MEDIA)]))
      .text('Rolex.xml')
      .match(/<\/?url>|<loc>|<image:image>|<video:video>/g);
    expect(tags).toEqual(['<url>', '<loc>', '<image:image>', '<video:video>', '</url>']);
  });

  it("titles a product's image with the H1, the angle and the code, and licenses every image", async () => {
    const shop = await shopOf([
      product('/p', { ...MEDIA, images: [...MEDIA.images, { url: '/i/2.jpg', title: 'Own' }] }),
    ]);
    expect(shop.entries('Rolex.xml')[0]).toMatchObject({
      'image:title': ['Diver & Co - front - D300', 'Own'],
      'image:license': [LICENCE, LICENCE],
    });
  });

  it("describes a YouTube video with its thumbnail, its player and the page's title and description", async () => {
    const embed = 'https://www.youtube.com/embed/abcdefghijk';
    const shop = await shopOf([product('/p', MEDIA)]);
    expect(shop.entries('Rolex.xml')[0]).toMatchObject({
      'video:thumbnail_loc': 'https://img.youtube.com/vi/abcdefghijk/hqdefault.jpg',
      'video:title': 'Diver & Co',
      'video:description': 'Steel <300 m>',
      'video:player_loc': embed,
    });
    await shop.again([product('/p', MEDIA)], { youtubeLocation: 'content_loc' });
    expect(shop.entries('Rolex.xml')[0]['video:content_loc']).toBe(embed);
  });

  it('writes lastmod without its time, a change frequency, and the priority of each kind of page', async () => {
    const shop = await shopOf([
      product('/new', { publishedAt: hoursAgo(1), lastmod: '2026-06-14T23:10:00Z' }),
      product('/old'),
      product('/own', { priority: 0.3, changefreq: 'yearly' }),
      { url: '/sale', type: 'promo' },
      { url: '/about' },
    ]);
    const hints = (name) =>
      shop.entries(name).map(({ lastmod, changefreq, priority }) => [lastmod, changefreq, priority]);
    expect(hints('NewArrivals.xml')).toEqual([['2026-06-14', 'daily', '1.0']]);
    expect(hints('Rolex.xml')).toEqual([
      ['2026-06-14', 'weekly', '1.0'],
      [undefined, 'weekly', '0.8'],
      [undefined, 'yearly', '0.3'],
    ]);
    expect(hints('Website.xml')).toEqual([
      [undefined, 'daily', '0.9'],
      [undefined, 'weekly', '0.5'],
    ]);
  });

  it('publishes gzip twins, indexed by sitemap.xml and named in robots.txt, and indexes the plain files in sitemaps.xml', async () => {
    const shop = await shopOf([
      { url: '/', lastmod: '2026-05-01' },
      { url: '/b', lastmod: '2026-06-01' },
    ]);
    expect(shop.text('Website.xml.gz')).toBe(shop.text('Website.xml'));
    expect(shop.entries('sitemap.xml')).toEqual([{ loc: `${UK}Website.xml.gz`, lastmod: '2026-06-01' }]);
    expect(shop.paths('sitemaps.xml')).toEqual(['/Website.xml']);
    expect(shop.text('robots.txt')).toBe(`Sitemap: ${UK}sitemap.xml\n`);
  });
});

describe('countries', () => {
  const records = ['uk', 'fr'].flatMap((site) => [
    { site, url: `/${site}-home`, key: 'home' },
    { site, url: '/service', key: 'service', type: 'service' },
  ]);

  it('gives each country its own suite, without the services that it lacks', async () => {
    const shop = await shopOf(records, { sites: TWO_SITES });
    expect([shop.children('www.shop.example/'), shop.children('fr.shop.example/')]).toEqual([
      ['Servicing.xml', 'Website.xml'],
      ['Website.xml'],
    ]);
    expect(shop.text('fr.shop.example/robots.txt')).toBe(`Sitemap: ${FR}sitemap.xml\n`);
  });

  it('gives each page its hreflang alternates, and none that does not exist', async () => {
    const shop = await shopOf(records, { sites: TWO_SITES });
    expect(shop.entries('fr.shop.example/Website.xml')[0].alternates).toEqual({
      'en-GB': `${UK}uk-home`,
      'fr-FR': `${FR}fr-home`,
    });
    expect(shop.entries('www.shop.example/Servicing.xml')[0].alternates).toBeUndefined();
  });

  it('exports the same alternates for page templates, so that no page names one that does not exist', async () => {
    const shop = workshop();
    await shop.generate(records, { sites: TWO_SITES, hreflangMap: shop.path('data/hreflang.json') });
    const cluster = { 'en-GB': `${UK}uk-home`, 'fr-FR': `${FR}fr-home` };
    expect(JSON.parse(shop.read('data/hreflang.json'))).toEqual({
      [`${UK}uk-home`]: cluster,
      [`${FR}fr-home`]: cluster,
    });
  });
});

it('generates the example shop so that it passes lint with its catalogue', async () => {
  const shop = workshop();
  const [config, catalog] = ['sitemapctl.config.json', 'catalog.ndjson'].map((name) => `${ROOT}examples/shop/${name}`);
  const run = await shop.cli(['generate', catalog, '--config', config, '--out', 'out', '--now', NOW]);
  expect(run).toMatchObject({ code: 0, stderr: '', stdout: expect.not.stringContaining('warning') });
  const { default: options } = await import(config);
  expect(counts(await lint(shop.out, { ...options, catalog, now: NOW }), 'error', 'warning')).toEqual({});
});
