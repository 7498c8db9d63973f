import { expect, it } from 'vitest';
import { lint } from '../../support/commands.js';
import { counts } from '../../support/findings.js';
import { hoursAgo, ndjson, NOW, UK, workshop } from '../../support/suite.js';

const film = { youtubeId: 'abcdefghijk' };

/** Generates from a good record and this one, and holds the suite to the same records. */
async function run(fields, more = {}) {
  const shop = workshop({ 'in.ndjson': ndjson([{ url: '/' }, { url: '/a', title: 'A', ...fields }]) });
  const options = { skipInvalid: true, layout: 'flat', ...more };
  const result = await shop.generate(shop.path('in.ndjson'), options);
  const { findings } = await lint(shop.out, { ...options, catalog: shop.path('in.ndjson'), baseUrl: UK, now: NOW });
  expect(findings).toEqual([]);
  return { shop, result };
}

it.each([
  [{ videos: [{ youtubeId: 'not an id' }, film] }, { videos: [film] }],
  [
    { videos: ['https://www.youtube.com/embed/videoseries?list=PL1', 'https://www.youtube.com/live/abcdefghijk'] },
    { videos: [film] },
  ],
  [{ videos: [{ title: 'T', thumbnail_loc: '/t.jpg' }] }, {}],
  [{ videos: [{ ...film, duration: 'long' }] }, { videos: [film] }],
  [{ videos: [film], description: '#N/A' }, { videos: [film] }],
  [{ images: ['ftp://a/b.jpg', '/c.jpg'] }, { images: ['/c.jpg'] }],
  [{ images: '[{"url"' }, {}],
  [{ image1: '[{"url"', image2: '/c.jpg' }, { images: ['/c.jpg'] }],
  [{ image: '/c.jpg', imageTitle: '#REF!' }, { images: ['/c.jpg'] }],
  [{ alternates: '{"fr"' }, {}],
  [{ mobile: 'perhaps', ampLink: '/a.amp' }, { ampLink: '/a.amp' }],
  [{ lastmod: 'yesterday', priority: 0.3 }, { priority: 0.3 }],
  [{ lastmodfile: 'no-such-file' }, {}],
  [{ changefreq: 'often' }, {}],
  [{ key: {} }, {}],
])('a bad optional value costs only itself: %j', async (bad, good) => {
  const clean = await run(good);
  for (const options of [{}, { transform: (record) => record }]) {
    const { shop, result } = await run(bad, options);
    expect([shop.entries(), counts(result)]).toEqual([clean.shop.entries(), { 'record/value-dropped': 1 }]);
  }
  await expect(workshop().generate([{ url: '/a', title: 'A', ...bad }])).rejects.toThrow('records:1: ');
});

it.each([
  [{ status: 'sold' }],
  [{ noindex: 'perhaps' }],
  [{ canonical: 'same as above' }],
  [{ publishedAt: 'soon' }],
  [{ news: { publication_date: 'soon' } }],
  [{ site: 'fr' }],
  [{ type: '#N/A' }],
])('a value that decides on the listing costs the record: %j', async (fields) => {
  const { shop, result } = await run({ ...fields, priority: 'high' });
  expect([shop.paths(), counts(result)]).toEqual([['/'], { 'record/invalid': 1 }]);
});

it.each([
  [{ videos: ['not an id'] }, { has: 'videos', media: ['videos'] }],
  [
    { title: undefined, publishedAt: hoursAgo(1) },
    { hours: 48, media: ['news'] },
  ],
])('a page that loses a medium is not in the file for it: %j', async (fields, group) => {
  const groups = [
    { file: 'pages', media: [] },
    { file: 'media', also: true, ...group },
  ];
  const { shop } = await run(fields, { layout: { groups } });
  expect([shop.children(), shop.paths('pages.xml')]).toEqual([['pages.xml'], ['/', '/a']]);
});

it('does not say that a deleted page is listed without a value', async () => {
  const { result } = await run({ status: 'deleted', lastmod: 'yesterday' });
  expect([result.skipped, result.findings]).toEqual([{ deleted: 1 }, []]);
});
