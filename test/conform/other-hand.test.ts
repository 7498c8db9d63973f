import { gzipSync } from 'node:zlib';
import { SitemapIndexStream, SitemapStream, streamToPromise } from 'sitemap';
import { describe, expect, it } from 'vitest';
import { alternate, image, url, urlset } from '../../src/checks/example.js';
import { lint } from '../support/commands.js';
import { sandbox } from '../support/sandbox.js';
import { complaints, generatedSuite, SHOP } from '../support/spoiled-suite.js';
import { FR, hoursAgo, many, ndjson, NOW, UK } from '../support/suite.js';

const ONE_SHOP = { layout: 'shop', publication: 'Journal' };

describe('our suite, rewritten', () => {
  // prettier-ignore
  it.each([
    ['entries in another order', (s) => s.put('Tudor.xml', s.take('Tudor.xml', 'bay'))],
    ['alternates in another order and case', (s) => s.replace('Tudor.xml', /(<xhtml:link[^>]*)en-GB([^>]*>)(\s*<xhtml:link[^>]*>)/, '$3$1en-gb$2')],
    ['white space and CRLF', (s) => s.replace('Tudor.xml', /(<(?:image:title|video:description|image:loc)>)([^<]*)/g, (_, tag, text) => `${tag}\r\n ${text.replace(' ', '\n\t')}\r\n`)],
    ['CDATA', (s) => s.replace('Tudor.xml', '>Bay &amp; Co<', '><![CDATA[Bay & Co]]><')],
    ['other prefixes', (s) => s.replace('Tudor.xml', /(<\/?|xmlns:)image(?=[:=])/g, '$1img')],
    ['0.80 and 1', (s) => (s.replace('Tudor.xml', '>0.8<', '>0.80<'), s.replace('Seiko.xml', />1\.0</g, '>1<'))],
    ['no default priority', (s) => s.replace('Servicing.xml', '<priority>0.5</priority>', '')],
    ['a declaration in another style', (s) => s.replace('Tudor.xml', /.*/, "\ufeff<?xml version='1.0' encoding='utf-8' standalone='yes'?>")],
    ["an image's title joined in another way", (s) => s.replace('Tudor.xml', 'Bay &amp; Co - front - H300', 'Bay &amp; Co (H300), front')],
    ['another thumbnail of the same film', (s) => s.replace('Tudor.xml', 'img.youtube.com/vi/abcdefghijk/hqdefault', 'i.ytimg.com/vi/abcdefghijk/0')],
    ['more about a video', (s) => s.replace('Tudor.xml', '</video:video>', '<video:duration>60</video:duration>$&')],
    ['a date in another zone', (s) => s.replace('News.xml', /10:00:00(.000)?Z/, '12:00:00+02:00')],
    ...['Seiko_2', 'Seiko2', 'Seiko-2', 'Seiko--Presage', 'Seiko-Presage'].map((stem) => [`a brand cut into ${stem}.xml`, (s) => s.add(stem, urlset(s.take('Seiko.xml', 'Seiko/7')))]),
    ['an archive cut in two', (s) => s.add('archive2', urlset(s.take('archive.xml', 'gone')))],
  ])('passes with %s', async (_, rewrite) => {
    const suite = await generatedSuite();
    rewrite(suite);
    expect(complaints(await suite.lint())).toEqual([]);
  });

  it('takes a YouTube embed in either element, unless the config names one', async () => {
    const suite = await generatedSuite();
    suite.replace('Servicing.xml', /player_loc/g, 'content_loc');
    const checks = { 'video/player-as-content': 'off' };
    expect(complaints(await suite.lint({ checks }))).toEqual([]);
    expect(complaints(await suite.lint({ checks, youtubeLocation: 'player_loc' }))).toEqual([
      expect.stringContaining('has no video:player_loc'),
    ]);
  });

  it('takes any of the products that are equally new for the last places', async () => {
    const records = many(102, (i) => ({
      url: `/p${i}`,
      type: 'product',
      brand: 'A',
      publishedAt: i < 98 ? '2026-06-02' : '2026-06-01',
    }));
    const suite = await generatedSuite(records.toReversed(), ONE_SHOP);
    suite.shop.write('in.ndjson', ndjson(records));
    expect(complaints(await suite.lint())).toEqual([]);
    suite.take('NewArrivals.xml', 'p101');
    expect(complaints(await suite.lint())).toContainEqual(expect.stringContaining('NewArrivals.xml lacks this page'));
  });

  it('takes the name of a brand without the hash that only we could add', async () => {
    const records = ['Hermès', 'Bell & Ross', 'Sellita'].map((brand, i) => ({
      url: `/p${i}`,
      type: 'product',
      brand,
      images: ['/a.jpg'],
    }));
    const suite = await generatedSuite(records, ONE_SHOP);
    for (const name of suite.shop.children().filter((name) => name.includes('-')))
      suite.rename(name.slice(0, -4), name.replace(/-\w+\.xml/, ''));
    expect(suite.shop.children().sort()).toEqual(['Bell-Ross.xml', 'Hermes.xml', 'Sellita.xml']);
    expect(complaints(await suite.lint())).toEqual([]);
  });

  it('does not hold news to a publication that nobody named', async () => {
    const suite = await generatedSuite(undefined, SHOP);
    expect(complaints(await suite.lint({ publication: undefined }))).toEqual([]);
  });
});

describe('a suite that sitemap.js wrote', () => {
  const write = async (stream, items) => {
    const done = streamToPromise(stream);
    for (const item of items) stream.write(structuredClone(item));
    stream.end();
    return String(await done);
  };
  const film = {
    thumbnail_loc: `${UK}t.jpg`,
    title: "Tom's <film>",
    description: 'A & B',
    player_loc: `${UK}play?v=1&t=2`,
    duration: 61,
    rating: 4,
    tag: ['a', 'b'],
    family_friendly: 'YES',
    publication_date: '2026-01-02T03:04:05+01:00',
  };
  const story = {
    publication: { name: 'Journal', language: 'en' },
    title: 'Today',
    publication_date: hoursAgo(3),
    keywords: 'a,b',
  };
  const items = [
    {
      url: '/café',
      lastmod: '2026-03-25',
      priority: 0.8,
      changefreq: 'daily',
      img: [{ url: '/i/ä b.jpg', caption: '"Front"' }, { url: '/i/2.jpg' }],
    },
    {
      url: "/it's",
      lastmod: '2026-03-25T23:30:00-05:00',
      video: [film],
      links: [
        { lang: 'en', url: `${UK}it's` },
        { lang: 'fr', url: `${FR}c'est` },
      ],
    },
    { url: '/today', lastmod: '2026-06-15T09:00:00.250Z', news: story, priority: 0.5 },
  ];
  const lintAgainst = async (records, settings, options) => {
    const box = sandbox({
      'in.ndjson': ndjson(records),
      'site/sitemap.xml': await write(new SitemapStream({ hostname: UK, ...settings }), items),
    });
    const found = complaints(await lint(box.path('site'), { catalog: box.path('in.ndjson'), now: NOW, ...options }));
    return found.filter((text) => /^(catalog|layout)/.test(text));
  };

  it.each([{}, { lastmodDateOnly: true }])('agrees with its own items, written with %j', async (settings) => {
    expect(await lintAgainst(items, settings)).toEqual([]);
    expect(await lintAgainst(items, settings, { layout: 'flat', robots: false })).toEqual([]);
  });

  it('differs from items that have changed since', async () => {
    const changed = [
      { ...items[0], lastmod: '2026-03-27' },
      { ...items[1], video: [{ ...film, duration: 62 }] },
      items[2],
    ];
    expect(await lintAgainst(changed)).toEqual([
      'catalog/mismatch: lastmod is 2026-03-25T00:00:00.000Z, and in.ndjson:1 gives 2026-03-27',
      `catalog/mismatch: The video ${UK}play?v=1&t=2 has the video:duration "61", and in.ndjson:2 gives "62"`,
    ]);
  });

  it('passes as a shop', async () => {
    const product = { url: '/Tudor/bay', lastmod: '2026-06-01T10:00:00Z', priority: 1 };
    const files = {
      Tudor: [{ ...product, changefreq: 'weekly', img: [{ url: '/bay.jpg', title: 'Bay, front, H1' }] }],
      NewArrivals: [{ ...product, changefreq: 'daily' }],
      Website: [{ url: '/', changefreq: 'weekly' }],
    };
    const records = [
      { url: '/' },
      {
        url: product.url,
        lastmod: product.lastmod,
        type: 'product',
        brand: 'Tudor',
        publishedAt: '2026-06-01',
        title: 'Bay',
        code: 'H1',
        images: [{ url: '/bay.jpg', angle: 'front' }],
      },
    ];
    const box = sandbox({ 'in.ndjson': ndjson(records), 'site/robots.txt': `Sitemap: ${UK}sitemap.xml\n` });
    for (const [stem, entries] of Object.entries(files)) {
      const xml = await write(new SitemapStream({ hostname: UK, lastmodDateOnly: true }), entries);
      box.write(`site/${stem}.xml`, xml);
      box.write(`site/${stem}.xml.gz`, gzipSync(xml));
    }
    for (const [name, ending] of [
      ['sitemap', '.xml.gz'],
      ['sitemaps', '.xml'],
    ])
      box.write(
        `site/${name}.xml`,
        await write(
          new SitemapIndexStream(),
          Object.keys(files).map((stem) => UK + stem + ending),
        ),
      );
    expect(
      (await lint(box.path('site'), { catalog: box.path('in.ndjson'), layout: 'shop', now: NOW })).findings,
    ).toEqual([]);
  });
});

describe('without a layout', () => {
  const lintFiles = async (records, files, options) => {
    const box = sandbox({ 'in.ndjson': ndjson(records) });
    for (const [name, content] of Object.entries(files)) box.write(`site/${name}`, content);
    return complaints(await lint(box.path('site'), { catalog: box.path('in.ndjson'), now: NOW, ...options }));
  };

  it('compares only what the records state', async () => {
    const film = `<video:video><video:thumbnail_loc>${UK}t.jpg</video:thumbnail_loc><video:title>Own</video:title><video:description>Own</video:description><video:player_loc>https://www.youtube.com/embed/abcdefghijk?rel=0</video:player_loc></video:video>`;
    const entry = url(
      `${UK}a`,
      '<lastmod>2026-01-01</lastmod><priority>0.1</priority>',
      alternate('en', `${UK}a`),
      image(`${UK}a.jpg`),
      film,
    );
    const records = [{ url: '/a', title: 'H1', type: 'news', publishedAt: hoursAgo(1), videos: ['abcdefghijk'] }];
    expect(await lintFiles(records, { 'sitemap.xml': urlset(entry) }, { publication: 'Journal' })).toEqual([]);
  });

  it("looks for a value in all of a URL's entries, and reports it once if none has it", async () => {
    const files = { 'pages.xml': urlset(url(`${UK}a`)), 'images.xml': urlset(url(`${UK}a`, image(`${UK}a.jpg`))) };
    expect(
      await lintFiles([{ url: '/a', images: ['/a.jpg'], priority: 0.5 }], files, { imageLicense: '/terms' }),
    ).toEqual([]);
    expect(await lintFiles([{ url: '/a', images: ['/a.jpg'], priority: 0.9 }], files)).toEqual([
      'catalog/mismatch: This entry has no priority, and in.ndjson:1 gives 0.9',
    ]);
  });

  it('asks no values of a text sitemap', async () => {
    expect(await lintFiles([{ url: '/a', lastmod: '2026-01-01' }], { 'sitemap.txt': `${UK}a\n` })).toEqual([]);
  });
});
