import { describe, expect, it } from 'vitest';
import { counts } from '../support/findings.js';
import { entriesFrom, hoursAgo, many, ndjson, UK, workshop } from '../support/suite.js';

describe('makaira', () => {
  const doc = (url, more = {}) => ({
    url,
    active: true,
    type: 'category',
    timestamp: '2022-04-27 10:11:12',
    picture_url_main: [],
    selfLinks: [],
    ...more,
  });
  async function shopOf(content, options = { lang: 'de' }, shop = workshop()) {
    return { ...shop, result: await shop.generate(shop.write('in.json', content), { from: 'makaira', ...options }) };
  }

  it('considers only active, indexable documents with a URL and a listed type', async () => {
    const types = ['makaira-product', 'variant', 'link', 'searchredirect', 'menu', 'menu_entry'].map((type) =>
      doc(type, { type }),
    );
    const shop = await shopOf(
      ndjson([
        doc('a'),
        doc(''),
        doc(null),
        doc('off', { active: false }),
        doc('no', { metadata: { robotIndex: 'noindex' } }),
        ...types,
      ]),
    );
    expect([shop.paths('de/sitemap.xml'), shop.result.skipped]).toEqual([
      ['/a'],
      { noUrl: 2, unpublished: 1, noindex: 1, excludedType: 6 },
    ]);
  });

  it('takes the canonical, the links, the picture and the date', async () => {
    const shop = await shopOf(
      ndjson([
        doc('de/x', {
          canonical_url: 'de/kunden',
          picture_url_main: `${UK}k.jpg`,
          selfLinks: { de: 'de/x', en: 'en/customer' },
        }),
      ]),
    );
    expect(shop.entries('de/sitemap.xml')).toEqual([
      {
        loc: `${UK}de/kunden`,
        lastmod: '2022-04-27',
        'image:loc': `${UK}k.jpg`,
        alternates: { de: `${UK}de/kunden`, en: `${UK}en/customer` },
      },
    ]);
  });

  it('serves the first considered document of a URL', async () => {
    const shop = await shopOf(
      JSON.stringify([
        doc('a', { active: false, timestamp: '2024-01-01 00:00:00' }),
        doc('a'),
        doc('a', { timestamp: '2023-01-01 00:00:00' }),
      ]),
    );
    expect(shop.entries('de/sitemap.xml')).toEqual([{ loc: `${UK}a`, lastmod: '2022-04-27' }]);
  });

  it('reads the changes envelope, and drops a date that it cannot read', async () => {
    const change = (type, data, deleted = false) => ({ id: '1', deleted, type, data: { ...data, type: undefined } });
    const shop = await shopOf(
      JSON.stringify({
        language: 'en',
        changes: [
          change('category', doc('a', { timestamp: 'XX' })),
          change('variant', doc('b')),
          change('product', doc('c'), true),
        ],
      }),
      {},
    );
    expect([shop.entries('en/sitemap.xml'), counts(shop.result)]).toEqual([
      [{ loc: `${UK}a` }],
      { 'record/value-dropped': 1 },
    ]);
  });

  it('checks links between the languages of one run, and leaves other languages alone', async () => {
    const shop = await shopOf(
      ndjson([
        doc('a', { lang: 'de', selfLinks: { de: 'a', en: 'en/gone', fr: 'fr/a' } }),
        doc('en/b', { lang: 'en' }),
      ]),
    );
    expect(shop.entries('de/sitemap.xml')[0].alternates).toEqual({ de: `${UK}a`, fr: `${UK}fr/a` });
    await shopOf(ndjson([doc('fr/a')]), { lang: 'fr' }, shop);
    expect(shop.paths('en/sitemap.xml')).toEqual(['/en/b']);
    expect(shop.text('robots.txt')).toBe(
      ['de', 'en', 'fr'].map((lang) => `Sitemap: ${UK}${lang}/sitemap.xml\n`).join(''),
    );
  });

  it('asks for a language, and takes none that is not a code', async () => {
    await expect(shopOf(ndjson([doc('a')]), {})).rejects.toThrow('--lang');
    await expect(shopOf(ndjson([doc('a', { lang: '../up' })]))).rejects.toThrow('no code such as');
  });
});

describe('mediawiki', () => {
  const WIKI = 'https://wiki.example/wiki/';
  const revision = (days, text = 'x') =>
    `<revision><timestamp>${hoursAgo(24 * days)}</timestamp><text>${text}</text></revision>`;
  const page = (title, ns, ...rest) =>
    `<page><title>${title}</title>${ns === undefined ? '' : `<ns>${ns}</ns>`}${rest.join('')}</page>`;
  const dump = (...pages) =>
    `<mediawiki><siteinfo><base>${WIKI}Main_Page</base><namespaces><namespace key="0"/><namespace key="2">Benutzer</namespace></namespaces></siteinfo>${pages.join('\n')}</mediawiki>`;
  async function wikiOf(content, options = {}) {
    const shop = workshop({ 'dump.xml': content });
    return {
      ...shop,
      result: await shop.generate(shop.path('dump.xml'), { from: 'mediawiki', baseUrl: undefined, ...options }),
    };
  }

  it('encodes titles as MediaWiki does, and dates a page by its last revision', async () => {
    const wiki = await wikiOf(
      dump(
        page(
          "Rock 'n' roll &amp; Café (1/2)?+;@$,:~ 100%",
          0,
          revision(3),
          revision(9),
          '<upload><timestamp>2026-06-15T00:00:00Z</timestamp></upload>',
        ),
      ),
    );
    expect(wiki.entries('article.xml')).toMatchObject([
      { loc: `${WIKI}Rock_%27n%27_roll_%26_Caf%C3%A9_(1/2)%3F%2B;@$,:~_100%25`, lastmod: '2026-06-12T12:00:00Z' },
    ]);
  });

  it('gives each namespace a file, and articles a much higher priority', async () => {
    const wiki = await wikiOf(
      dump(page('A', 0), page('Talk:A', 1), page('Benutzer:B', undefined), page('Portal:C', 100)),
    );
    expect(wiki.children().map((name) => [name, wiki.entries(name)[0].priority])).toEqual([
      ['article.xml', '0.7'],
      ['ns100.xml', '0.3'],
      ['talk.xml', '0.1'],
      ['user.xml', '0.3'],
    ]);
  });

  it('leaves out redirects, and pages other than articles whose latest text says __NOINDEX__', async () => {
    const wiki = await wikiOf(
      dump(
        page('R', 0, '<redirect title="A"/>'),
        page('Old', 0, revision(1, '#REDIRECT [[A]]')),
        page('Article', 0, revision(1, '__NOINDEX__')),
        page('No', 2, revision(1, '__NOINDEX__')),
        page('Was', 2, revision(2, '__NOINDEX__'), revision(1)),
        page('Help', 2, revision(1, '&lt;nowiki>__NOINDEX__&lt;/nowiki>')),
      ),
    );
    expect([wiki.paths('article.xml'), wiki.paths('user.xml'), wiki.result.skipped]).toEqual([
      [`${WIKI}Article`],
      [`${WIKI}Was`, `${WIKI}Help`],
      { redirect: 2, noindex: 1 },
    ]);
  });

  it('takes changefreq from the last two months first, then from the whole life, and none from one revision', async () => {
    const histories = [
      [3000, ...many(50, (i) => 50 - i)],
      [400, 300, 200, 180, 150, 100, 70],
      [1100, 700],
      many(400, (i) => 500 - i),
      [1],
    ];
    const wiki = await wikiOf(
      dump(...histories.map((days, i) => page(`P${i}`, 0, ...days.map((day) => revision(day))))),
    );
    expect(wiki.entries('article.xml').map(({ changefreq }) => changefreq)).toEqual([
      'daily',
      'monthly',
      'yearly',
      'monthly',
      undefined,
    ]);
  });

  it('ranks articles by their backlinks on request', async () => {
    const wiki = await wikiOf(
      dump(page('Main hub', 0), ...many(30, (i) => page(`P${i}`, 0, revision(1, '[[main_hub|x]] [[Main hub]]')))),
      { backlinks: true },
    );
    expect(
      wiki
        .entries('article.xml')
        .slice(0, 2)
        .map(({ priority }) => priority),
    ).toEqual(['0.8', '0.5']);
  });

  it.each([
    ['https://new.example', 'https://new.example/wiki/A'],
    ['https://new.example/w/', 'https://new.example/w/A'],
  ])('moves the wiki to %s', async (baseUrl, url) => {
    expect((await wikiOf(dump(page('A', 0)), { baseUrl })).paths('article.xml')).toEqual([url]);
  });

  const withMainPage = (base) => dump(page('A', 0)).replace(`${WIKI}Main_Page`, base);

  it.each([
    ['https://wiki.example/Hauptseite', undefined, 'https://wiki.example/A'],
    ['https://wiki.example/Docs/Main_Page', undefined, 'https://wiki.example/Docs/A'],
    ['https://wiki.example/Docs/index.php/Start', undefined, 'https://wiki.example/Docs/index.php/A'],
    ['https://wiki.example/de/w/Start', undefined, 'https://wiki.example/de/w/A'],
    [
      'https://wiki.example/w/index.php?title=Start',
      'https://new.example/w/',
      'https://new.example/w/index.php?title=A',
    ],
    ['https://wiki.example/w/index.php?title=Start', WIKI, `${WIKI}A`],
    ['/', WIKI, `${WIKI}A`],
    ['https://wiki.example/w/', 'https://wiki.example/', 'https://wiki.example/A'],
    [`${WIKI}Main_Page/en`, WIKI, `${WIKI}A`],
    ['/wiki/Main_Page/en', 'https://wiki.example/', `${WIKI}A`],
    ['https://wiki.example/Main_Page/en', 'https://wiki.example/', 'https://wiki.example/A'],
  ])('with the main page %s and the base URL %s lists %s', async (base, baseUrl, url) => {
    const wiki = await wikiOf(withMainPage(base), { baseUrl, preset: 'protocol' });
    expect(wiki.paths('article.xml')).toEqual([url]);
  });

  it.each([
    ['/', 'does not say where the wiki is. Give --base-url'],
    ['https://wiki.example/', `such as ${WIKI}.`],
    ['https://wiki.example/index.php', `such as ${WIKI}.`],
    ['https://docs.example/w/Main_Page/en', 'such as https://docs.example/w/.'],
  ])('asks for the base URL when the main page is %s', async (base, message) => {
    await expect(wikiOf(withMainPage(base))).rejects.toThrow(message);
  });

  it('refuses an export that is cut off, or is none', async () => {
    await expect(wikiOf(dump(page('A', 0), page('B', 0)).slice(0, -20))).rejects.toThrow(/dump.xml:2: .*cut off/);
    await expect(wikiOf('<rss/>')).rejects.toThrow('not a MediaWiki export');
  });
});

describe('merchant', () => {
  const fields = `<g:brand>Acme</g:brand><g:image_link>${UK}1.jpg</g:image_link><g:additional_image_link>${UK}2.jpg</g:additional_image_link>`;
  it.each([
    [
      'RSS',
      `<rss xmlns:g="http://base.google.com/ns/1.0"><channel><link>${UK}</link><item><g:link><![CDATA[${UK}a?utm_source=g&utm_medium=cpc]]></g:link>${fields}</item></channel></rss>`,
    ],
    [
      'Atom',
      `<feed xmlns:g="http://base.google.com/ns/1.0"><entry><link href="${UK}a?size=9"/><g:canonical_link>${UK}a</g:canonical_link>${fields}</entry></feed>`,
    ],
    [
      'a table',
      `id\tlink\timage link\tadditional_image_link\n1\t${UK}a?fbclid=7&mtm_campaign=feed\t${UK}1.jpg\t${UK}2.jpg\n`,
    ],
  ])('reads %s', async (_, feed) => {
    expect(await entriesFrom('feed', feed, { from: 'merchant' })).toEqual([
      { loc: `${UK}a`, 'image:loc': [`${UK}1.jpg`, `${UK}2.jpg`] },
    ]);
  });

  const linksIn = async (feed) =>
    (await entriesFrom('feed', feed, { from: 'merchant' })).map(({ loc }) => loc.replace(UK, ''));

  it.each(['\t', '|', '~'])('reads quotes as programs and spreadsheets write them between %j', async (delimiter) => {
    const titles = ['"Fjord" boots', '"Open', 'Pipe 12"', '"Two\nlines"', `"A${delimiter}""B"""`, '"Last'];
    const rows = [['id', 'title', 'link'], ...titles.map((title, i) => [i, title, `${UK}${i}`])];
    expect(await linksIn(rows.map((row) => row.join(delimiter)).join('\n'))).toEqual(['0', '1', '2', '3', '4', '5']);
  });

  it('refuses a link that is a word', async () => {
    await expect(linksIn('<rss><item><link>Boots</link></item></rss>')).rejects.toThrow(
      'link "Boots", which is not a URL',
    );
  });

  it('refuses a table whose columns cannot be told apart', async () => {
    await expect(linksIn('id:title:link\n1:Boots:boots\n')).rejects.toThrow(
      /feed:1: .*no header names a column "link"/,
    );
  });

  const declaring = (encoding, path) =>
    `<?xml version="1.0" encoding="${encoding}"?><rss><item><link>${UK}${path}</link></item></rss>`;

  it.each([
    ['ISO-8859-1', Buffer.from(declaring('ISO-8859-1', 'café'), 'latin1'), 'café'],
    ['Windows-1252', Buffer.from(declaring('windows-1252', '\x9cuf'), 'latin1'), 'œuf'],
    ['UTF-16', Buffer.from(`\ufeff${declaring('UTF-16', 'café')}`, 'utf16le'), 'café'],
    ['UTF-8 that calls itself UTF-16', declaring('utf-16', 'café'), 'café'],
  ])('reads XML in %s', async (_, feed, path) => {
    expect(await linksIn(feed)).toEqual([encodeURI(path)]);
  });

  it.each([
    ['EBCDIC', 'declares the encoding "EBCDIC", which is not known'],
    ['UTF-8', 'name its encoding in the XML declaration'],
  ])('refuses Latin-1 that declares %s', async (encoding, message) => {
    await expect(linksIn(Buffer.from(declaring(encoding, 'café'), 'latin1'))).rejects.toThrow(message);
  });
});
