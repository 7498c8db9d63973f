import { describe, expect, test } from 'vitest';
import { image, news, url, urlset, video } from '../../src/checks/example.js';
import { mergeResults } from '../../src/results/merge.js';
import { audit, lint } from '../support/commands.js';
import { counts, exampleOf } from '../support/findings.js';
import { sandbox } from '../support/sandbox.js';
import { auditShop, canonicalTo, html, numbered, ownPage, reasonsOf, shop, UK, urlsOf } from '../support/shop.js';

const loud = (result) => counts(result, 'error', 'warning');
const titled = (title, body = '<p>Try the search.</p>') => html('', body).replace('Shop', title);
const many = (count, page) =>
  Object.fromEntries(numbered('/p/', count).map((path, at) => [path, page(at, path.slice(1))]));
const ARTICLE = `<main>${'<p>A server answers this when it has nothing at the address.</p>'.repeat(30)}</main>`;

describe('page/soft-404', () => {
  test.each([
    ['/a', html('', '<div> </div><!-- list --><noscript><img src="t.gif"></noscript>'), 'are empty'],
    ['/a', titled('Page not found | Shop', ARTICLE), 'call themselves error pages'],
    ['/a', titled('404: This page could not be found.'), 'call themselves error pages'],
    ['/a', titled('Shop – Seite nicht gefunden'), 'call themselves error pages'],
    ['/a', titled('404 Not Found'), 'call themselves error pages'],
    ['/a', titled('Error 404'), 'call themselves error pages'],
    ['/a', html('', '<h1>Oops! That page can&rsquo;t be <b>found</b>.</h1>'), 'call themselves error pages'],
    [
      '/a',
      html('', '<p>Dieser Artikel ist\n <b>leider</b> AUSVERKAUFT &amp; weg</p>'),
      'say "leider ausverkauft & weg"',
    ],
  ])('finds %s with %j', async (path, page, reason) => {
    const result = await auditShop({ [path]: page }, { notFoundPhrases: ['leider ausverkauft & weg', ' '] });
    expect([counts(result), reasonsOf(result, 'page/soft-404')]).toEqual([{ 'page/soft-404': 1 }, [reason]]);
  });

  test.each([
    ['/guides/404', titled('How to mend 404 Not Found errors')],
    ['/status/404', titled('404 Not Found - HTTP | Reference', ARTICLE)],
    ['/blog/404-errors', titled('Page not found: what it means')],
    ['/cars/peugeot-404', titled('Peugeot 404 | Cars')],
    ['/episodes/404', titled('404 | Podcast')],
    ['/blog/page/404', titled('Page 404 | Blog')],
    ['/lost', titled('Lost and found')],
    ['/photo', html('', '<img src="boots.jpg">')],
    ['/map', html('<script src="map.js"></script>', '<div id="map"></div>')],
  ])('spares %s', async (path, page) => {
    expect(loud(await auditShop({ [path]: page }))).toEqual({});
  });

  test('spares the 404th of numbered pages', async () => {
    const pages = ['404.html', '405.html', '406.html'].map((path) => [`/${path}`, ownPage(path)]);
    expect(loud(await auditShop(Object.fromEntries(pages)))).toEqual({});
  });

  const LOST = html('', '<h1>Lost at sea</h1><p>Sail home.</p>');

  test('finds a copy of the page that the host gives with a 404, but not its home page', async () => {
    const error = { status: 404, body: LOST.replace('</head>', '<meta name="robots" content="noindex"></head>') };
    const result = await auditShop({ '/': LOST, '/sold': LOST, '/boots': ownPage('boots'), '*': error });
    expect(urlsOf(result, 'page/soft-404')).toEqual([`${UK}sold`]);
  });

  test('finds a copy of the 404.html of a folder', async () => {
    const sitemap = urlset(url(`${UK}sold/`), url(`${UK}boots/`));
    const box = sandbox({
      'sitemap.xml': sitemap,
      '404.html': LOST,
      'sold/index.html': LOST,
      'boots/index.html': html(),
    });
    expect(exampleOf(await audit(box.dir), 'page/soft-404')).toMatchObject({
      url: `${UK}sold/`,
      message: `The page is a copy of the 404 page at ${UK}404.html`,
    });
  });
});

describe('page/empty', () => {
  test.each([
    ['no bytes', ''],
    ['white space', ' \r\n\t'],
    ['a byte order mark', '\ufeff\n'],
    ['white space in UTF-16', { body: Buffer.from('\ufeff \n', 'utf16le') }],
    ['an empty PDF', { headers: { 'content-type': 'application/pdf' }, body: '' }],
    ['blank text', { headers: { 'content-type': 'text/plain' }, body: '\n' }],
  ])('is the one finding for %s', async (_, answer) => {
    const result = await auditShop({ '/a': answer, '*': answer });
    expect([result.verdict, counts(result)]).toEqual(['fail', { 'page/empty': 1 }]);
  });

  test('is for the listed files of a folder, and not for the others', async () => {
    const sitemap = urlset(url(`${UK}a/`), url(`${UK}b.pdf`));
    const box = sandbox({ 'sitemap.xml': sitemap, 'a/index.html': '', 'b.pdf': '', 'c.html': '\n', '404.html': '' });
    box.write('robots.txt', `Sitemap: ${UK}sitemap.xml`);
    expect(counts(await audit(box.dir))).toEqual({ 'page/empty': 2 });
  });

  test('leaves a page to the header that redirects or hides it', async () => {
    const result = await auditShop({
      '/a': { headers: { refresh: '0; url=/c' }, body: '' },
      '/b': { headers: { 'x-robots-tag': 'noindex' }, body: '' },
      '/c': ownPage('c'),
    });
    expect(counts(result)).toEqual({ 'page/redirect': 1, 'page/noindex': 1 });
  });
});

describe('the path of an error page', () => {
  const listing = (...paths) => sandbox({ 'sitemap.xml': urlset(...paths.map((path) => url(UK + path))) });

  test.each(['404', '404/', '404.html', 'de/404/', 'docs/v2/404.html', 'not-found'])('finds /%s once', async (path) => {
    const page = titled('Page not found');
    expect(loud(await lint(listing(path).dir))).toEqual({ 'page/soft-404': 1 });
    expect(counts(await auditShop({ [`/${path}`]: page }))).toEqual({ 'page/soft-404': 1 });
  });

  test('spares pages and files that only have such a name', async () => {
    const box = listing('issues/404', '404.pdf', 'lost-and-found', '4040', 'en/404', 'en/406');
    expect(loud(await lint(box.dir))).toEqual({});
  });

  test('gives a verdict on a script shell at such a path', async () => {
    const shell = html(`<script src="/app.js"></script>${canonicalTo(UK)}`, '<div id="app"></div>');
    const result = await auditShop({ '/boots': ownPage('boots'), '/404': shell, '*': shell });
    expect([result.verdict, counts(result)]).toEqual(['pass', { 'page/soft-404': 1 }]);
  });

  test('counts once in merged shards, beside what their pages show', async () => {
    const routes = { '/404': ownPage('404'), '/a': titled('Page not found'), '/b': titled('Page not found') };
    const site = await shop(['404', 'a', 'b'], UK);
    Object.assign(site.routes, routes);
    const shards = await Promise.all(['1/2', '2/2'].map((shard) => audit(UK, { map: { [UK]: site.url }, shard })));
    expect(counts(mergeResults(shards))).toEqual({ 'page/soft-404': 3 });
  });

  test('does not let lint call fixed what an audit found on a page', async () => {
    const box = listing('a.html');
    box.write('a.html', titled('Page not found'));
    const baseline = box.path('baseline.json');
    await audit(box.dir, { baseline, updateBaseline: true });
    box.write('baseline.json', box.read('baseline.json').replace(',"onPage":true', ''));
    expect((await lint(box.dir, { baseline })).baseline.fixed).toBe(0);
  });
});

describe('page/duplicate', () => {
  const wall = (at, head = '') =>
    html(`<script>id=${at}</script>${head}`, `<h1>Accept cookies</h1><input value="${at}">`);

  test('finds a wall, whatever tokens it carries and though each URL names itself', async () => {
    const result = await auditShop({
      '/boots': ownPage('boots'),
      ...many(12, (at, path) => wall(at, canonicalTo(UK + path))),
    });
    expect(loud(result)).toEqual({ 'page/duplicate': 12 });
    expect(result.findings[0].examples[1].message).toBe(
      `12 listed URLs give the same page, titled "Shop". The first is ${UK}p/0`,
    );
  });

  test.each([
    ['a few copies', many(9, (at) => wall(at)), {}],
    ['one title', many(12, (at) => html('', `<nav>${'Menu '.repeat(9000)}</nav><p>Watch ${at}</p>`)), {}],
    ['one text', many(12, (at) => titled(`Watch ${at}`)), {}],
    ['photos', many(12, (at) => html('', `<p>Next</p><img alt="" src="/${at}.jpg">`)), {}],
    ['copies that say so', many(12, (at) => wall(at, canonicalTo(`${UK}p/0`))), { 'page/canonical': 11 }],
    ['error pages', many(12, () => titled('Page not found')), { 'page/soft-404': 12 }],
  ])('is not for %s', async (_, pages, expected) => {
    expect(loud(await auditShop(pages))).toEqual(expected);
  });
});

describe('a script shell', () => {
  const shell = (head = '', body = '<div id="app"></div>') => html(`<script src="/app.js"></script>${head}`, body);

  test.each([
    [shell(), {}],
    [shell('', '<noscript>Turn scripts on.</noscript><app-root>Loading…</app-root>'), {}],
    [shell('', '<nav>Boots Shoes Contact</nav><div id="root"></div><footer>Since 1920</footer>'), {}],
    [shell(canonicalTo(UK)), {}],
    [shell(), { checks: { 'page/soft-404': 'off' } }],
  ])('that an invented URL gets too is unchecked: %s', async (page, options) => {
    const result = await auditShop({ '/': page, '/boots': page, '*': page }, options);
    expect([result.verdict, result.findings, result.coverage.pagesChecked]).toEqual(['incomplete', [], 0]);
    expect(result.pages.unchecked).toMatchObject([
      { count: 2, code: 'script-shell', reason: expect.stringContaining('--render') },
    ]);
  });

  test('is judged when its HTML says noindex, or when it is its own', async () => {
    const hidden = shell('<meta name="robots" content="noindex">');
    expect(loud(await auditShop({ '/boots': hidden, '*': hidden }))).toEqual({ 'page/noindex': 1 });
    const own = await auditShop({ '/boots': shell() });
    expect([own.verdict, own.notes]).toEqual(['pass', [expect.stringContaining('--render')]]);
  });

  test('is not an error page that has a tracker', async () => {
    const sorry = shell('', '<h1>Sorry, nothing here</h1>');
    expect(loud(await auditShop({ '/boots': sorry, '*': sorry }))).toEqual({ 'page/soft-404': 1 });
  });
});

test('a canonical after the head is named, with what ended the head', async () => {
  const result = await auditShop({
    '/red': html('', `<h1>Red</h1><div hidden>${canonicalTo('/boots')}</div>`),
    '/blue': html(`<img src="t.gif">${canonicalTo('/blue')}`),
    '/both': ownPage('both', '', `<h1>Both</h1>${canonicalTo('/boots')}`),
  });
  expect(counts(result)).toEqual({ 'page/canonical-in-body': 2 });
  expect(result.findings[0].examples).toMatchObject([
    { message: expect.stringContaining(`${UK}boots stands in the body`) },
    { message: expect.stringContaining('after <img> has ended the head'), remedy: 'Take the <img> out of the head.' },
  ]);
});

test('rules for Googlebot-News bind only entries with a news block', async () => {
  const block = news('2026-06-15T08:00:00Z');
  const meta = '<meta name="Googlebot-News" content="noindex">';
  const routes = {
    '/robots.txt': `User-agent: Googlebot-News\nDisallow: /closed\nSitemap: ${UK}sitemap.xml\n`,
    '/sitemap.xml': urlset(
      ...['meta', 'header', 'closed'].flatMap((path) => [url(UK + path, block), url(`${UK}${path}-old`)]),
    ),
  };
  for (const age of ['', '-old']) {
    routes[`/meta${age}`] = ownPage(`meta${age}`, meta);
    routes[`/header${age}`] = { headers: { 'x-robots-tag': 'googlebot-news: noindex' }, body: ownPage(`header${age}`) };
    routes[`/closed${age}`] = ownPage(`closed${age}`);
  }
  const result = await auditShop(routes, { now: '2026-06-15T12:00:00Z' });
  expect([urlsOf(result, 'page/noindex'), urlsOf(result, 'robots/blocked')]).toEqual([
    [`${UK}meta`, `${UK}header`],
    [`${UK}closed`],
  ]);
});

test('noindex on media counts for the crawler that fetches them, and not for a player', async () => {
  const file = (rule) => ({ headers: { 'content-type': 'image/jpeg', 'x-robots-tag': rule }, body: 'jpeg' });
  const media = ['a', 'b', 'c'].map((name) => image(`${UK}${name}.jpg`));
  const routes = {
    '/sitemap.xml': urlset(url(`${UK}boots`, ...media, video(`<video:player_loc>${UK}player.php</video:player_loc>`))),
    '/boots': ownPage('boots'),
    '/a.jpg': file('noindex'),
    '/b.jpg': file('googlebot-image: noindex'),
    '/c.jpg': file('googlebot-video: noindex'),
    '/film.jpg': file('all'),
    '/player.php': html('<meta name="robots" content="noindex">'),
  };
  const { findings } = await auditShop(routes, { media: true });
  expect(findings.flatMap(({ examples }) => examples.map(({ subject }) => subject))).toEqual([
    `${UK}a.jpg`,
    `${UK}b.jpg`,
  ]);
});

test.each([
  ['<meta property="article:modified_time" content="2025-03-01T09:00:00+01:00">', 1],
  ['<script type="application/ld+json">{"@graph":[{"dateModified":"2026-04-01"}]}</script>', 1],
  ['<meta property="article:modified_time" content="2026-02-27">', 0],
  ['<meta property="article:published_time" content="2020-01-01">', 0],
  ['<meta property="article:modified_time" content="0001-01-01T00:00:00Z">', 0],
  ['<script type="application/ld+json">{"review":{"dateModified":"2020-01-01"}}</script>', 0],
])('a lastmod of 2026-03-01 beside %s gives %i notices', async (head, expected) => {
  const sitemap = urlset(url(`${UK}a`, '<lastmod>2026-03-01</lastmod>'));
  const result = await auditShop({ '/sitemap.xml': sitemap, '/a': ownPage('a', head) }, { now: '2026-06-15' });
  expect(counts(result)['lastmod/page-mismatch'] ?? 0).toBe(expected);
});

test('a custom page hook gets the headers and the HTML, but no cookie', async () => {
  const seen = [];
  const routes = {
    '/a': {
      headers: { 'cache-control': ['public', 'max-age=5'], 'set-cookie': 'id=1' },
      body: ownPage('a', '', 'Größe'),
    },
    '/b': { status: 404, headers: { 'x-cause': 'sold' } },
  };
  await auditShop(routes, { customChecks: [{ id: 'shop/source', page: (page) => void seen.push(page) }] });
  expect(seen).toMatchObject([
    { html: routes['/a'].body, headers: { 'cache-control': 'public, max-age=5' } },
    { headers: { 'x-cause': 'sold' } },
  ]);
  expect([seen[0].headers['set-cookie'], seen[1].html]).toEqual([undefined, undefined]);
});

test.each(['<', '<a ', '<script ', '<!--', '<meta modified ', '<h1>', '<img a=b ', '<div id=', '<link ', ' ', '<svg>'])(
  'a page of 2 MB that repeats %j is judged',
  async (piece) => {
    const page = `<body>Boots${piece.repeat(2_000_000 / piece.length - 10)}`;
    expect((await auditShop({ '/a': page, '*': { status: 404, body: page } })).pages.unchecked).toEqual([]);
  },
);
