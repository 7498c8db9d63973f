import { symlinkSync } from 'node:fs';
import { basename } from 'node:path';
import { gzipSync } from 'node:zlib';
import { describe, expect, test } from 'vitest';
import { alternate, index, SITE, url, urlset } from '../../src/checks/example.js';
import { audit, lint } from '../support/commands.js';
import { counts, exampleOf } from '../support/findings.js';
import { lintFolder, lintText, NOW } from '../support/lint.js';
import { sandbox } from '../support/sandbox.js';
import { serve } from '../support/server.js';
import { HAS_SYMLINKS } from '../support/system.js';

const FR = 'https://fr.shop.example/';
const pages = (...paths) => urlset(...paths.map((path) => url(SITE + path)));
const names = (result) => result.sitemaps.map(({ location }) => basename(location));

describe('in a folder', () => {
  test('robots.txt comes before the usual names, and a feed is not read unasked', async () => {
    const result = await lintFolder({
      'robots.txt': `Sitemap: ${SITE}maps/all.xml\n`,
      'maps/all.xml': index(`${SITE}maps/a.xml.gz`),
      'maps/a.xml.gz': gzipSync(pages('a')),
      'maps/a.xml': pages('a'),
      'sitemap.xml': pages('old'),
      'feed.xml': '<rss><channel/></rss>',
    });
    expect([names(result), result.totals.entries]).toEqual([['all.xml', 'a.xml.gz'], 1]);
    expect(counts(result)).toEqual({ 'file/unreferenced': 1 });
  });

  test('twins that are both named count once', async () => {
    const result = await lintFolder({ 'sitemap.xml': pages('a?x'), 'sitemap.xml.gz': gzipSync(pages('a?x')) });
    expect([counts(result), result.totals]).toMatchObject([{ 'url/query-string': 1 }, { sitemaps: 2, entries: 1 }]);
  });

  test('a folder with no sitemap fails', async () => {
    const result = await lintFolder({ 'index.html': '', 'pom.xml': '<project/>' });
    expect([counts(result), result.verdict]).toEqual([{ 'file/unreadable': 1 }, 'fail']);
  });

  test('a broken file that is named as a sitemap is not passed over', async () => {
    expect(counts(await lintFolder({ 'a.xml': pages('a'), 'sitemap-b.xml': '<html>' }))).toEqual({
      'file/not-a-sitemap': 1,
    });
  });

  test('a relative child is reported and still followed', async () => {
    const result = await lintFolder({ 'sitemap.xml': index('parts/a.xml'), 'parts/a.xml': pages('parts/a?x') });
    expect(counts(result)).toEqual({ 'url/absolute': 1, 'url/query-string': 1 });
  });

  test.runIf(HAS_SYMLINKS)('no child leads out of the folder', async () => {
    const box = sandbox({
      'secret.xml': pages('secret'),
      'site/sitemap.xml': index(`${SITE}..%2Fsecret.xml`, '../secret.xml', `${SITE}link.xml`, 'file:///secret.xml'),
    });
    symlinkSync(box.path('secret.xml'), box.path('site/link.xml'));
    const result = await lint(box.path('site'));
    expect([result.totals.entries, counts(result)['file/unreadable']]).toEqual([0, 3]);
  });

  test('a child that cannot be read leaves no verdict, even with its check off', async () => {
    const files = { 'sitemap.xml': index(`${SITE}a.xml`, `${SITE}gone.xml`), 'a.xml': pages('a') };
    expect((await lintFolder(files, { checks: { 'file/unreadable': 'off' } })).verdict).toBe('incomplete');
  });

  test('indexes are followed to a stated depth', async () => {
    const chain = Array.from({ length: 9 }, (_, i) => [i ? `${i}.xml` : 'sitemap.xml', index(`${SITE}${i + 1}.xml`)]);
    const result = await lintFolder(Object.fromEntries(chain));
    expect([result.sitemaps.length, result.coverage.unreadSitemaps[0].reason]).toEqual([
      6,
      'indexes are nested more than 5 deep',
    ]);
  });

  test('a subfolder is a host only if its sitemaps list that host', async () => {
    const result = await lintFolder({
      'fr.shop.example/sitemap.xml': urlset(url(FR)),
      'v1.2/sitemap.xml': pages('v1.2/a'),
    });
    expect(result.sites).toEqual([
      { baseUrl: SITE, inferred: true },
      { baseUrl: FR, inferred: false },
    ]);
    expect(counts(result)).toEqual({});
  });

  test("a project page's base path is inferred from its files", async () => {
    const result = await lintFolder({ 'sitemap.xml': pages('docs/', 'docs/a/'), 'index.html': '', 'a/index.html': '' });
    expect(result.sites).toEqual([{ baseUrl: `${SITE}docs/`, inferred: true }]);
  });

  test('the config names the site before anything is inferred', async () => {
    const sites = [
      { id: 'uk', baseUrl: SITE },
      { id: 'fr', baseUrl: FR },
    ];
    expect(counts(await lintFolder({ 'sitemap.xml': urlset(url(FR)) }, { sites }))).toEqual({});
    expect(counts(await lintFolder({ 'sitemap.xml': urlset(url('https://other.example/')) }, { sites }))).toEqual({
      'url/scope': 1,
    });
  });

  test("another host's robots.txt can cross-submit a sitemap", async () => {
    const files = {
      'www.shop.example/sitemap.xml': urlset(url(SITE), url(`${SITE}a`), url(`${FR}a`)),
      'fr.shop.example/sitemap.xml': urlset(url(FR)),
    };
    expect(counts(await lintFolder(files))).toEqual({ 'url/scope': 1 });
    const robots = `Sitemap: ${SITE}sitemap.xml\nSitemap: ${FR}sitemap.xml\n`;
    expect(counts(await lintFolder({ ...files, 'fr.shop.example/robots.txt': robots }))).toEqual({});
  });
});

describe('a lone file', () => {
  test("an index's children are found beside it, and none is taken for the index itself", async () => {
    const box = sandbox({
      'sitemap.xml': index(`${SITE}maps/a.xml`, `${SITE}en/sitemap.xml`),
      'a.xml': pages('maps/a'),
    });
    const result = await lint(box.path('sitemap.xml'));
    expect([counts(result), result.totals.entries]).toEqual([{ 'file/unreadable': 1 }, 1]);
    expect(exampleOf(result, 'file/unreadable')).toMatchObject({ line: 4, sitemap: box.path('sitemap.xml') });
  });

  test('a urlset is not a whole set, and the result says what that left unchecked', async () => {
    const result = await lintText(urlset(url(SITE, alternate('x-default', SITE), alternate('fr', `${SITE}fr/`))));
    expect(counts(result)).toEqual({});
    expect(result.coverage.skippedChecks).toContainEqual({
      check: 'hreflang/target-missing',
      partly: true,
      reason: expect.stringContaining('1 alternate'),
    });
  });

  test('lint opens no socket, whatever an index names', async () => {
    const server = await serve();
    const result = await lintText(index(`${SITE}sitemap.xml`, `${server.url}a.xml`), {
      baseUrl: SITE,
      allowHost: [server.url],
    });
    expect([server.requests, result.coverage.unreadSitemaps.length]).toEqual([[], 1]);
  });

  test.each([
    ['absent.xml', 'does not exist'],
    [SITE, 'sitemapctl audit'],
  ])('%s is a usage error', async (target, words) => {
    await expect(lint(target)).rejects.toThrow(words);
  });
});

describe('over HTTP', () => {
  const sitemapsOf = (target, options) => audit(target, { now: NOW, sample: 0, ...options });

  test('the usual names are tried past a page that answers everything', async () => {
    const server = await serve({ '*': '<html>Home', '/robots.txt': { status: 404 } });
    server.routes['/sitemap_index.xml'] = urlset(url(server.url));
    const result = await sitemapsOf(server.url.slice('http://'.length));
    expect([names(result), counts(result)]).toEqual([['sitemap_index.xml'], { 'robots/no-sitemap': 1 }]);
  });

  test('a site under a path is read there', async () => {
    const server = await serve({ '/blog/': '<html>Blog' });
    server.routes['/blog/sitemap.xml'] = urlset(url(`${server.url}blog/a`));
    expect((await sitemapsOf(`${server.url}blog/`)).totals.entries).toBe(1);
  });

  test('a staging host that lists production gets the map it needs, not an error for every URL', async () => {
    const server = await serve({ '/sitemap.xml': pages('a', 'b') });
    const result = await audit(server.url);
    expect([counts(result, 'error'), result.verdict]).toEqual([{}, 'incomplete']);
    expect(result.incomplete.join()).toContain('--map');
  });

  test('an against URL names the site, unless it only holds a copy of its sitemaps', async () => {
    const server = await serve({ '/sitemap.xml': pages('a') });
    const scopeErrors = async () => counts(await lintText(pages('a'), { against: server.url }))['url/scope'];
    expect(await scopeErrors()).toBeUndefined();
    server.routes['/sitemap.xml'] = urlset(url(`${server.url}a`));
    expect(await scopeErrors()).toBe(1);
  });

  test('another port of the same local host is out of scope, not a private host', async () => {
    const server = await serve();
    server.routes['/sitemap.xml'] = urlset(url(server.url), url('http://127.0.0.1:1/a'), url('http://localhost/a'));
    expect(counts(await sitemapsOf(server.url), 'error')).toEqual({ 'url/scope': 1, 'url/private-host': 1 });
  });

  test('a remote index cannot name a local file', async () => {
    const secret = sandbox().write('secret.xml', pages('secret'));
    const server = await serve({ '/sitemap.xml': index(secret, `file://${secret}`) });
    expect((await sitemapsOf(server.url)).totals.entries).toBe(0);
  });

  test('a child on a host that may not be contacted is unread, not missing', async () => {
    const [server, other] = [await serve(), await serve()];
    server.routes['/robots.txt'] = `Sitemap: ${server.url}a.xml\nSitemap: ${other.url}b.xml\n`;
    server.routes['/a.xml'] = urlset(url(server.url));
    const result = await sitemapsOf(server.url);
    expect([counts(result), result.verdict, other.requests]).toEqual([{}, 'incomplete', []]);
  });
});
