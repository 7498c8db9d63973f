import { describe, expect, test } from 'vitest';
import { alternate, SITE, url, urlset } from '../../../src/checks/example.js';
import { canonical, html } from '../../../src/checks/page/page-example.js';
import { listRemedies } from '../../../src/report/findings.js';
import { audit } from '../../support/commands.js';
import { counts } from '../../support/findings.js';
import { sandbox } from '../../support/sandbox.js';
import { serve } from '../../support/server.js';

const NOINDEX = html('<meta name="robots" content="noindex">');
const moved = (location, status = 301) => ({ status, headers: { location } });
const link = (code, path) => `<link rel="alternate" hreflang="${code}" href="${SITE}${path}">`;
const entries = (paths) => paths.map((path) => (path.startsWith('<') ? path : url(SITE + path)));

async function auditLive(listed, routes) {
  const own = { '/robots.txt': `Sitemap: ${SITE}sitemap.xml`, '/sitemap.xml': urlset(...entries(listed)) };
  return audit(SITE, { map: { [SITE]: (await serve({ ...own, ...routes })).url } });
}

function auditFolder(listed, files, options) {
  const own = { 'robots.txt': `Sitemap: ${SITE}sitemap.xml`, 'sitemap.xml': urlset(...entries(listed)) };
  return audit(sandbox({ ...own, ...files }).dir, options);
}

function adviceOf(result, check) {
  const finding = result.findings.find((one) => one.check === check);
  return { reason: finding.reasons[0].reason, remedy: listRemedies(result, finding).join('\n') };
}

describe('a redirect', () => {
  test.each([
    [moved('/sign-in', 302), { '/sign-in': NOINDEX }],
    [moved('/account/login?next=/a', 302), { '/account/login?next=/a': html() }],
    [moved('/wp-login.php'), { '/wp-login.php': NOINDEX }],
    [moved('/members', 302), { '/members': { status: 401 } }],
    [moved('/users/sign_in', 303), { '/users/sign_in': html() }],
  ])('to a login is to be unlisted: %j', async (answer, routes) => {
    expect(adviceOf(await auditLive(['a'], { '/a': answer, ...routes }), 'page/redirect')).toEqual({
      reason: 'redirect to a login page',
      remedy: expect.stringMatching(/^Take the URL out of the sitemap: engines cannot log in/),
    });
  });

  test.each([
    ['is a guide to logging in', '/docs/login', html(), /^List the URL/],
    ['is a page', '/b', html(), /^List the URL/],
    ['is the password page', '/password', NOINDEX, /^The site is locked/],
    ['is noindex', '/b', NOINDEX, /^Take the URL out.* is noindex, so do not list that/],
    ['is gone', '/b', { status: 404 }, /^Take the URL out.* is no page/],
    ['is a copy', '/b', html(canonical('c')), /^Correct the canonical link of the page that it leads to/],
    ['is listed', '/listed', html(), /^Take the URL out.* listed already/],
    ['is the home page', '/', html(), /^Take the URL out/],
  ])('whose end %s', async (_, to, end, remedy) => {
    const result = await auditLive(['a', 'listed'], { '/a': moved(to), '/listed': html(), [to]: end });
    expect(adviceOf(result, 'page/redirect').remedy).toMatch(remedy);
  });

  test('of a login page that has moved is followed', async () => {
    const result = await auditLive(['login'], { '/login': moved('/sign-in', 302), '/sign-in': html() });
    expect(adviceOf(result, 'page/redirect').remedy).toMatch(/^List the URL/);
  });

  const versions = link('de', 'de/uhr') + link('en', 'watch');
  const script = `<script>location.replace("${SITE}watch")</script><noscript><meta http-equiv="refresh" content="0; url=${SITE}watch"></noscript>`;
  test.each([
    ['a script', html(versions + script)],
    ['a 302', moved('/watch', 302)],
  ])('by %s to the English alternate is to be removed', async (_, answer) => {
    const result = await auditLive(['de/uhr', 'watch'], { '/de/uhr': answer, '/watch': html(versions) });
    expect(adviceOf(result, 'page/redirect').remedy).toMatch(/^Remove the redirect/);
  });
});

describe('a canonical', () => {
  test.each([
    [`${SITE}missing.html`, 'name a canonical that is no page'],
    [`${SITE}hidden.html`, 'name a canonical that is noindex'],
    [`${SITE}copy.html`, 'name a canonical that has another canonical'],
    ['https://theme-demo.example/a.html', 'name a page on theme-demo.example as canonical'],
    [SITE, 'name the home page as canonical'],
  ])('%s is to be corrected', async (href, reason) => {
    const files = { 'index.html': html(), 'hidden.html': NOINDEX, 'copy.html': html(canonical('')) };
    const result = await auditFolder(['a.html'], { ...files, 'a.html': html(`<link rel="canonical" href="${href}">`) });
    expect(adviceOf(result, 'page/canonical')).toEqual({
      reason,
      remedy: expect.stringMatching(/^Correct the canonical/),
    });
  });

  test.each([
    [['a.html'], /^List the canonical URL instead/],
    [['a.html', 'b.html'], /^Take the URL out of the sitemap/],
  ])('that is a sound page, with %j listed', async (listed, remedy) => {
    const result = await auditFolder(listed, { 'a.html': html(canonical('b.html')), 'b.html': html() });
    expect(adviceOf(result, 'page/canonical').remedy).toMatch(remedy);
  });
});

test('an error page whose canonical is the home page is to be unlisted', async () => {
  const result = await auditFolder(['404.html'], { 'index.html': html(), '404.html': html(canonical('')) });
  expect(adviceOf(result, 'page/canonical').remedy).toMatch(/^Take the URL out/);
});

describe('an x-default that is the home page', () => {
  const group = (make, path, fallback) => make('en', path) + make('de', `de/${path}`) + make('x-default', fallback);
  const inSitemap = (code, path) => alternate(code, SITE + path);
  const site = (where, fallback) => {
    const pages = ['', 'a/'].flatMap((path) => [path, `de/${path}`].map((at) => [at, path, path && fallback]));
    return auditFolder(
      pages.map(([at, ...links]) => url(SITE + at, where === 'sitemap' ? group(inSitemap, ...links) : '')),
      Object.fromEntries(
        pages.map(([at, ...links]) => [`${at}index.html`, html(where === 'page' ? group(link, ...links) : '')]),
      ),
    );
  };

  test.each(['sitemap', 'page'])("in the %s is to be the page's own default version", async (where) => {
    const { remedy } = adviceOf(await site(where, ''), 'hreflang/return-link');
    expect(remedy).toMatch(/^Make x-default name the page's own default version/);
    expect(remedy).not.toContain('same full list');
    expect(counts(await site(where, 'a/'), 'error', 'warning')).toEqual({});
  });
});

test.each([
  ['about.html', /^Make each alternate name the page's own version/],
  ['en.html', /^Give every version the same full list/],
])('%s names the home page as its German version', async (path, remedy) => {
  const files = { 'index.html': html(), [path]: html(link('en', path) + link('de', '')) };
  expect(adviceOf(await auditFolder(['', path], files), 'hreflang/return-link').remedy).toMatch(remedy);
});

test('the further pages of a list are not missing from the sitemap', async () => {
  const further = ['page/2/', 'blog/page/12/', 'page3/', 'de/seite/2/', 'offline-plugin-app-shell-fallback/'];
  const others = ['blog/lost/', 'page/about/', 'page/48213/', 'homepage2/', 'issues/2/'];
  const files = Object.fromEntries([...further, ...others, ''].map((path) => [`${path}index.html`, html()]));
  const found = [];
  await auditFolder(
    [''],
    { ...files, 'index2.html': html(), 'news/2/index.html': html().replace('Shop', 'News, page 2') },
    { onFinding: ({ check, url: href }) => check === 'page/unlisted' && found.push(href.slice(SITE.length)) },
  );
  expect(found.sort()).toEqual(others.sort());
});

describe('two URLs that differ in letter case', () => {
  const listed = ['wiki/Red_Meat', 'wiki/Red_meat'];
  const routes = (other) => ({
    '/wiki/Red_Meat': html('', '<h1>A comic strip</h1>'),
    '/wiki/Red_meat': html('', other),
  });

  test('are two pages if they show different things', async () => {
    expect(counts(await auditLive(listed, routes('<h1>A food</h1>')), 'error', 'warning')).toEqual({});
  });

  test('are one if they show the same', async () => {
    const result = await auditLive(listed, routes('<h1>A comic strip</h1>'));
    expect(adviceOf(result, 'url/near-duplicate').remedy).toBe('Keep the canonical one.');
  });

  test('may be either where no page is read', async () => {
    const result = await auditFolder(listed, {}, { sample: 0 });
    expect(adviceOf(result, 'url/near-duplicate').remedy).toMatch(/^If they are one page/);
  });
});

test.each([
  [403, /^Let anyone fetch it without a login/],
  [500, /^Find the error in the server's log/],
  [404, /^(Restore the page|Publish the file)/],
])('a page or a sitemap that answers %i gets the remedy for that', async (status, remedy) => {
  const robots = `Sitemap: ${SITE}sitemap.xml\nSitemap: ${SITE}other.xml`;
  const result = await auditLive(['a'], { '/robots.txt': robots, '/a': { status }, '/other.xml': { status } });
  for (const check of ['page/status', 'file/unreadable']) expect(adviceOf(result, check).remedy).toMatch(remedy);
});
