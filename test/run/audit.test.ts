import { describe, expect, it } from 'vitest';
import { alternate, url, urlset } from '../../src/checks/example.js';
import { audit } from '../support/commands.js';
import { counts, exampleOf } from '../support/findings.js';
import { sandbox } from '../support/sandbox.js';
import { serve } from '../support/server.js';
import {
  alternateTo,
  canonicalTo,
  FR,
  html,
  numbered,
  reasonsOf,
  redirectTo,
  shop,
  UK,
  urlsOf,
} from '../support/shop.js';

const NOINDEX = '<meta name="robots" content="noindex">';
const image = (href) => `<image:image><image:loc>${href}</image:loc></image:image>`;

it('gives each broken page one finding, at its entry', async () => {
  const site = await shop(['ok', 'gone', 'empty', 'moved', 'refresh', 'loop', 'noindex', 'copy', 'torn', 'private']);
  Object.assign(site.routes, {
    '/robots.txt': `User-agent: *\nDisallow: /private\nSitemap: ${site.url}sitemap.xml`,
    '/gone': { status: 404, body: html(NOINDEX) },
    '/empty': { status: 204 },
    '/moved': redirectTo('/moved/'),
    '/refresh': html(`<meta http-equiv="refresh" content="0;url=/ok">${NOINDEX}${canonicalTo('/ok')}`),
    '/loop': redirectTo('/pool'),
    '/pool': redirectTo('/loop'),
    '/noindex': html(NOINDEX),
    '/copy': html(canonicalTo('/ok')),
    '/torn': { headers: { link: '</ok>; rel=canonical' }, body: html(canonicalTo('/torn')) },
  });
  const result = await audit(site.url);
  expect(counts(result)).toEqual({
    'page/status': 3,
    'page/redirect': 2,
    'page/noindex': 1,
    'page/canonical': 1,
    'page/canonical-conflict': 1,
    'robots/blocked': 1,
  });
  expect(exampleOf(result, 'page/redirect')).toMatchObject({
    url: `${site.url}moved`,
    sitemap: `${site.url}sitemap.xml`,
    line: 6,
    message: expect.stringContaining('only to add a slash, which answers 404'),
  });
  expect(result.pages).toEqual({
    statuses: { 200: 5, 204: 1, 301: 2, 404: 1 },
    unchecked: [{ reason: 'robots.txt blocks it', code: 'blocked', count: 1 }],
  });
  expect(result.templates).toEqual([{ template: `${site.url}*`, urls: 10, checked: 9 }]);
  expect(site.hits('/private')).toEqual([]);
});

it('fetches each URL once, however often it is named', async () => {
  const site = await shop(['a', 'b', 'c']);
  const shared = [alternate('en', `${site.url}a`), alternate('fr', `${site.url}b`), image(`${site.url}i.png`)];
  site.routes['/sitemap.xml'] = urlset(...['a', 'b', 'a', 'c', '%61'].map((path) => url(site.url + path, ...shared)));
  site.routes['/a'] = site.routes['/b'] = html(alternateTo('de', '/d'), '<a href="/a">a</a><a href="/d#top">d</a>');
  site.routes['/c'] = redirectTo('/d');
  await audit(site.url, { media: true, followLinks: true });
  expect(site.hits('/').sort()).toEqual(['/', '/a', '/b', '/c', '/d', '/i.png', '/robots.txt', '/sitemap.xml']);
});

it('obeys a robots.txt group that names it', async () => {
  const site = await shop(['a', 'b']);
  site.routes['/robots.txt'] += 'User-agent: sitemapctl\nDisallow: /b';
  const result = await audit(site.url);
  expect([result.verdict, result.coverage.pagesUnchecked, site.hits('/b')]).toEqual(['incomplete', 1, []]);
});

describe('alternates', () => {
  it('are judged whether the sitemap or the page names them', async () => {
    const site = await shop(['en', 'fr', 'de', 'it']);
    const cluster = ['en', 'fr', 'de', 'it'].map((code) => alternate(code, site.url + code));
    site.routes['/sitemap.xml'] = urlset(url(`${site.url}en`), url(`${site.url}en`, ...cluster));
    Object.assign(site.routes, {
      '/en': html(alternateTo('fr', '/fr') + alternateTo('es', '/es') + alternateTo('DE', '/en')),
      '/fr': redirectTo('/en'),
      '/de': html(NOINDEX),
      '/it': html(canonicalTo('/en')),
    });
    const result = await audit(site.url);
    expect(counts(result)).toMatchObject({ 'hreflang/target-broken': 4, 'hreflang/page-mismatch': 1 });
    expect(
      reasonsOf(result, 'hreflang/target-broken').map((reason) => reason.replace('have an alternate that ', '')),
    ).toEqual(['answers 404 Not Found', 'is noindex', 'is not canonical', 'redirects']);
  });

  it('may have an x-default that sends visitors on, but not one that has moved', async () => {
    const site = await shop(['en']);
    site.routes['/en'] = html(alternateTo('x-default', site.url));
    site.routes['/'] = redirectTo('/en', 302);
    expect(counts(await audit(site.url), 'error')).toEqual({});
    site.routes['/'] = redirectTo('/en', 301);
    expect(counts(await audit(site.url), 'error')).toEqual({ 'hreflang/target-broken': 1 });
  });

  it('on a host that was not named are stated as unchecked, and do not change the verdict', async () => {
    const [site, other] = [await shop(['a']), await serve()];
    site.routes['/a'] = html(alternateTo('fr', `${other.url}a`));
    const result = await audit(site.url);
    expect([result.verdict, other.requests]).toEqual(['pass', []]);
    expect(result.coverage.skippedChecks).toContainEqual(
      expect.objectContaining({ check: 'hreflang/target-broken', partly: true }),
    );
    expect(counts(await audit(site.url, { allowHost: [other.url] }), 'error')).toEqual({ 'hreflang/target-broken': 1 });
  });
});

describe('staging', () => {
  it('without a map fetches no page and prints the map', async () => {
    const site = await shop(['a'], UK);
    site.routes['/robots.txt'] = '';
    const result = await audit(site.url);
    expect([result.verdict, site.hits('/a')]).toEqual(['incomplete', []]);
    expect(result.incomplete).toEqual([expect.stringContaining(`--map ${UK}=${site.url}`)]);
  });

  it('that lists its own URLs is not told to map them back to production', async () => {
    const site = await shop(['a']);
    const { incomplete } = await audit(UK, { map: { [UK]: site.url }, staging: true });
    expect(incomplete).toEqual([expect.stringContaining(`base URL to ${UK}, or audit ${site.url} as a site of its`)]);
  });

  it('waives the header that is on every page, and no other noindex', async () => {
    const site = await shop(['a', 'b', 'c', 'd'], UK);
    site.routes['/robots.txt'] = `User-agent: *\nDisallow: /\nSitemap: ${UK}sitemap.xml`;
    const staged = (head, ...more) => ({ headers: { 'x-robots-tag': ['noindex', ...more] }, body: html(head) });
    Object.assign(site.routes, {
      '/a': staged(canonicalTo(`${site.url}a`) + alternateTo('fr', `${site.url}d`)),
      '/b': staged(NOINDEX),
      '/c': staged('', 'googlebot: none'),
      '/d': staged(alternateTo('en', `${site.url}a`)),
    });
    const result = await audit(UK, { map: { [UK]: site.url }, staging: true });
    expect(counts(result, 'error')).toEqual({ 'page/noindex': 2 });
    expect(urlsOf(result, 'page/noindex')).toEqual([`${UK}b`, `${UK}c`]);
  });

  it('does not waive a header that one page has', async () => {
    const site = await shop(['a', 'b'], UK);
    site.routes['/a'] = { headers: { 'x-robots-tag': 'noindex' }, body: html() };
    expect(counts(await audit(UK, { map: { [UK]: site.url }, staging: true }), 'error')).toEqual({ 'page/noindex': 1 });
  });

  it('reads two countries from one server', async () => {
    const [uk, fr] = [await shop(['a'], UK), await shop(['a'], FR)];
    for (const [path, answer] of Object.entries(fr.routes)) uk.routes[`/fr${path}`] = answer;
    uk.routes['/fr/a'] = redirectTo(`${uk.url}fr/b`);
    const result = await audit([UK, FR], { map: { [UK]: uk.url, [FR]: `${uk.url}fr/` } });
    expect(exampleOf(result, 'page/redirect')).toMatchObject({
      url: `${FR}a`,
      message: expect.stringContaining(`${FR}b`),
    });
  });
});

describe('soft 404', () => {
  it('is found in one section, though the page repeats the address and a request id', async () => {
    const site = await shop(['', 'p/boots', 'p/sold-out', 'help']);
    let id = 0;
    delete site.routes['/p/sold-out'];
    site.routes['*'] = ({ url: path }) =>
      path.startsWith('/p/') ? html('', `<h1>Sorry</h1><p>We have no ${path}. Request ${id++}</p>`) : { status: 404 };
    const result = await audit(site.url);
    expect([counts(result), urlsOf(result, 'page/soft-404')]).toEqual([
      { 'page/soft-404': 1 },
      [`${site.url}p/sold-out`],
    ]);
  });

  it('spares a page that scripts draw, when its title is its own', async () => {
    const site = await shop(['red-boots', 'item-7']);
    const shell = (title) => `<title>${title} Shop</title><div id="app"></div><script src="/app.js"></script>`;
    Object.assign(site.routes, { '*': shell(''), '/red-boots': shell('Red boots'), '/item-7': shell('7') });
    expect(urlsOf(await audit(site.url), 'page/soft-404')).toEqual([]);
  });

  it('spares the home page that stands in for every unknown URL, and pages that only share its title', async () => {
    const site = await shop(['', 'a', 'gone']);
    site.routes['/'] = site.routes['*'] = html('', '<h1>Shop</h1><p>Welcome</p>');
    site.routes['/a'] = html('', '<h1>Shop</h1><p>Boots</p>');
    delete site.routes['/gone'];
    expect(urlsOf(await audit(site.url), 'page/soft-404')).toEqual([`${site.url}gone`]);
  });
});

it('checks media through redirects, against robots.txt, and without downloading them', async () => {
  const site = await shop(['a']);
  const names = ['ok.jpg', 'moved.jpg', 'lost.jpg', 'loop.jpg', 'page.jpg', 'secret.jpg'];
  Object.assign(site.routes, {
    '/robots.txt': `User-agent: Googlebot-Image\nDisallow: /secret\nSitemap: ${site.url}sitemap.xml`,
    '/sitemap.xml': urlset(url(`${site.url}a`, ...names.map((name) => image(site.url + name)))),
    '/ok.jpg': (_, response) =>
      void response.writeHead(200, { 'content-type': 'image/jpeg' }).write(Buffer.alloc(5000)),
    '/moved.jpg': redirectTo('/ok.jpg'),
    '/lost.jpg': redirectTo('/nowhere.jpg'),
    '/loop.jpg': redirectTo('/loop.jpg'),
    '/page.jpg': html(),
  });
  const result = await audit(site.url, { media: true });
  expect(result.findings[0].examples.map(({ subject }) => subject)).toEqual(
    names.slice(2).map((name) => site.url + name),
  );
  expect(result.incomplete).toEqual([]);
});

describe('following links', () => {
  const linking = (...paths) => html('', paths.map((path) => `<a href="${path}">link</a>`).join(''));

  it('finds unlisted and orphan pages', async () => {
    const site = await shop(['', 'a/', 'deep', 'lonely', 'old']);
    Object.assign(site.routes, {
      '/': linking('/a', '/hidden', '/copy', '/basket', '/new', '/missing', '/file.zip'),
      '/a': redirectTo('/a/'),
      '/hidden': linking('/deep', '/hidden?sort=up'),
      '/hidden?sort=up': html(),
      '/lonely': linking('/lonely'),
      '/copy': html(canonicalTo('/')),
      '/basket': html(NOINDEX),
      '/old': redirectTo('/new'),
      '/new': html(),
    });
    const result = await audit(site.url, { followLinks: true });
    expect([urlsOf(result, 'page/unlisted'), urlsOf(result, 'page/orphan')]).toEqual([
      [`${site.url}hidden`],
      [`${site.url}lonely`],
    ]);
    expect(site.hits('/file')).toEqual([]);
  });

  it('stops at the bound on an endless site, and then calls no page an orphan', async () => {
    const site = await shop(['', 'lonely']);
    site.routes['/'] = linking('/day/0');
    site.routes['*'] = ({ url: path }) => linking(`${path}0`, `${path}1`);
    const result = await audit(site.url, { followLinks: true, maxPages: 25 });
    expect([site.hits('/day').length, urlsOf(result, 'page/orphan')]).toEqual([25, []]);
    expect(result.coverage.skippedChecks).toContainEqual({
      check: 'page/orphan',
      reason: expect.stringContaining('--max-pages'),
    });
  });
});

describe('a folder', () => {
  it('has its unlisted pages named once each, and no others', async () => {
    const pages = [
      'index.html',
      'a/index.html',
      'b.html',
      '404.html',
      'fr/404/index.html',
      'issues/404/index.html',
      'my page.html',
    ];
    const box = sandbox({
      ...Object.fromEntries(pages.map((name) => [name, html('', `<h1>The file ${name}</h1>`)])),
      'sitemap.xml': urlset(url(UK), url(`${UK}a`), url(`${UK}b`)),
      'clean.html': html(canonicalTo(`${UK}clean`)),
      'copy.html': html(canonicalTo(UK)),
      'google0123456789abcdef.html': 'google-site-verification',
    });
    const result = await audit(box.dir);
    expect(urlsOf(result, 'page/unlisted')).toEqual([`${UK}clean`, `${UK}issues/404/`, `${UK}my%20page.html`]);
    expect(reasonsOf(result, 'page/redirect')).toEqual(['redirect to add a slash']);
    expect(counts(await audit(box.dir, { trailingSlash: 'ignore' }), 'error')).toEqual({});
  });

  it('counts a link to a file for the address that it is listed under', async () => {
    const box = sandbox({
      'sitemap.xml': urlset(url(UK), url(`${UK}b`)),
      'index.html': html('', '<a href="b.html">b</a>'),
      'b.html': html('', '<a href="index.html">home</a>'),
    });
    expect(counts(await audit(box.dir, { followLinks: true }), 'warning')).not.toHaveProperty('page/orphan');
  });
});

describe('the verdict', () => {
  it('allows as many unjudged pages as maxUnchecked says', async () => {
    const site = await shop(numbered('p', 10));
    site.routes['/p3'] = { status: 403, headers: { 'cf-mitigated': 'challenge' } };
    expect((await audit(site.url)).incomplete).toEqual([expect.stringContaining('1 of the 10 pages')]);
    expect((await audit(site.url, { maxUnchecked: 10 })).verdict).toBe('pass');
  });

  it('is a pass with sample 0, but not when no page could be checked', async () => {
    const site = await shop(['a']);
    expect([(await audit(site.url, { sample: 0 })).verdict, site.hits('/a')]).toEqual(['pass', []]);
    site.routes['/robots.txt'] += 'Disallow: /a';
    expect((await audit(site.url, { checks: { 'robots/blocked': 'off' } })).incomplete).toEqual([
      `No page was checked. To judge the pages, allow them in ${site.url}robots.txt. For a verdict on the sitemaps alone, add --sample 0.`,
    ]);
  });
});
