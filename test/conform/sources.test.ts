import { describe, expect, it } from 'vitest';
import { url, urlset } from '../../src/checks/example.js';
import { html } from '../../src/checks/page/page-example.js';
import { lint } from '../support/commands.js';
import { sandbox } from '../support/sandbox.js';
import { complaints, generatedSuite } from '../support/spoiled-suite.js';
import { ndjson, NOW, UK, workshop } from '../support/suite.js';

const cases = (records, options, table) =>
  it.each([['our own suite is quiet', () => {}], ...table])('%s', async (_, spoil, ...expected) => {
    const suite = await generatedSuite(records, options);
    spoil(suite);
    expect(complaints(await suite.lint()).sort()).toEqual(expected.map((text) => expect.stringContaining(text)));
  });

describe('a Makaira export', () => {
  const selfLinks = { de: '/de/kunden', en: '/en/customers' };
  const types = ['makaira-product', 'link', 'searchredirect', 'menu', 'menu_entry'];
  const documents = [
    { url: '/de/kunden', selfLinks, picture_url_main: '/kunden.jpg', timestamp: '2022-04-27 10:00:00' },
    { url: '/en/customers', selfLinks, lang: 'en' },
    { url: '/de/lang', canonical_url: '/de/kurz' },
    { url: '/de/aus', active: false },
    { url: '/de/versteckt', metadata: { robotIndex: 'noindex' } },
    { url: '/de/kunden', timestamp: '2020-01-01' },
    { id: 'without a URL' },
    ...types.map((type) => ({ url: `/de/${type}`, type })),
  ].map((document) => ({ type: 'page', active: true, ...document }));
  const DE = 'de/sitemap.xml';
  const list = (path) => (s) => s.put(DE, url(`${UK}de/${path}`));

  // prettier-ignore
  cases(documents, { from: 'makaira', lang: 'de' }, [
    ['an active document is missing', (s) => s.take(DE, 'kurz'), 'catalog/missing: in.ndjson:3'],
    ['an inactive one is listed', list('aus'), 'catalog/removed-listed: in.ndjson:4'],
    ['a noindex one is listed', list('versteckt'), 'catalog/excluded-listed: in.ndjson:5 says that this page is noindex'],
    ...types.map((type) => [`a ${type} is listed`, list(type), 'is of a type that its site does not list']),
    ['url is listed beside canonical_url', list('lang'), 'catalog/excluded-listed: in.ndjson:3 says that this page is a copy'],
    ['a URL is listed twice', list('kurz'), 'url/duplicate'],
    ['the later of two documents won', (s) => s.replace(DE, '2022-04-27', '2020-01-01'), 'lastmod is 2020-01-01, and in.ndjson:1 gives 2022-04-27'],
    ['the picture is missing', (s) => s.replace(DE, /<image:image>.*/, ''), `lacks the image ${UK}kunden.jpg`],
    ['selfLinks are missing', (s) => [DE, 'en/sitemap.xml'].forEach((name) => s.replace(name, /<xhtml.*/g, '')),
      'lacks the de, en alternates', 'lacks the de, en alternates'],
    ['a language is missing', (s) => (s.remove('en'), s.replace('robots.txt', /.*\/en\/.*/, '')), 'catalog/missing: in.ndjson:2', 'hreflang/target-missing'],
  ]);

  it('holds each language to a layout, and one language alone to its own documents', async () => {
    const suite = await generatedSuite(documents, { from: 'makaira', lang: 'de', layout: 'shop' });
    expect(complaints(await suite.lint())).toEqual([]);
    const alone = await suite.lint({ baseUrl: UK, checks: { 'hreflang/*': 'off' } }, suite.path(DE));
    expect(complaints(alone)).toEqual([]);
    expect(alone.coverage.skippedChecks).toContainEqual(
      expect.objectContaining({ reason: '1 record on sites whose sitemaps were not read' }),
    );
  });
});

describe('a MediaWiki export', () => {
  const page = (title, namespace, rest = '') =>
    `<page><title>${title}</title><ns>${namespace}</ns>${rest}${['01', '08'].map((day) => `<revision><timestamp>2026-06-${day}T10:00:00Z</timestamp><text>Text</text></revision>`).join('')}</page>\n`;
  const dump = `<mediawiki><siteinfo><base>${UK}wiki/Main_Page</base></siteinfo>\n${page('Sarah Kane', 0)}${page('Talk:Sarah Kane', 1)}${page('Kane', 0, '<redirect/>')}${page('Blasted', 0)}</mediawiki>`;

  // prettier-ignore
  cases(dump, { from: 'mediawiki', baseUrl: undefined }, [
    ['an article is missing', (s) => s.take('article.xml', 'Blasted'), 'catalog/missing: in.ndjson:5'],
    ['a redirect is listed', (s) => s.put('article.xml', url(`${UK}wiki/Kane`)), 'catalog/excluded-listed: in.ndjson:4 says that this page is a redirect'],
    ['lastmod is not the last edit', (s) => s.replace('talk.xml', '06-08', '06-01'), 'and in.ndjson:3 gives 2026-06-08T10:00:00Z'],
    ['changefreq does not follow the edits', (s) => s.replace('talk.xml', /(?<=<changefreq>)\w+/, 'never'), 'changefreq is never'],
    ['a talk page ranks as an article', (s) => s.replace('talk.xml', '>0.1<', '>0.7<'), 'priority is 0.7, and in.ndjson:3 gives 0.1'],
  ]);

  it('is refused as records with advice that the command can follow', async () => {
    const box = sandbox({ 'dump.xml': dump, 'sitemap.xml': urlset(url(`${UK}wiki/Kane`)) });
    const args = ['lint', 'sitemap.xml', '--catalog', 'dump.xml'];
    expect((await box.cli(args)).stderr).toContain('Add --from mediawiki.');
    const followed = await box.cli([...args, '--from', 'mediawiki', '--lang', 'en', '--layout', 'flat']);
    expect(followed.stdout).toContain('catalog/excluded-listed');
  });
});

describe('a Merchant feed', () => {
  const item = (id) =>
    `<item><link>${UK}p/${id}?utm_source=feed</link><title>Diver</title><g:id>${id}</g:id><g:brand>Tudor</g:brand><g:image_link>${UK}${id}.jpg</g:image_link></item>\n`;
  cases(
    `<rss xmlns:g="http://base.google.com/ns/1.0"><channel>\n${item(1)}${item(2)}</channel></rss>`,
    { from: 'merchant', layout: 'shop' },
    [
      [
        'an image is another',
        (s) => s.replace('Tudor.xml', '2.jpg', '3.jpg'),
        `has the image ${UK}3.jpg, which in.ndjson:3`,
        `lacks the image ${UK}2.jpg`,
      ],
    ],
  );
});

describe('built pages', () => {
  it('can be the catalogue, and name the page that says so', async () => {
    const shop = workshop({ 'out/a.html': html(), 'out/b.html': html() });
    await shop.generate(shop.out, { from: 'html' });
    shop.write('out/b.html', html('<meta name="robots" content="noindex">'));
    expect(complaints(await lint(shop.out, { catalog: shop.out, from: 'html', baseUrl: UK, now: NOW }))).toEqual([
      'catalog/excluded-listed: out/b.html says that this page is noindex',
    ]);
  });

  it.each(['html', 'site'])('leave a file of records the catalogue when the config has from: %s', async (from) => {
    const box = sandbox({ 'in.ndjson': ndjson([{ url: '/a' }]), 'sitemap.xml': urlset(url(`${UK}a`)) });
    expect(complaints(await lint(box.path('sitemap.xml'), { catalog: box.path('in.ndjson'), from }))).toEqual([]);
  });
});
