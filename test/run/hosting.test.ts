import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { url, urlset } from '../../src/checks/example.js';
import { audit, lint } from '../support/commands.js';
import { counts, exampleOf } from '../support/findings.js';
import { listed, project } from '../support/hosting.js';
import { serve } from '../support/server.js';
import { html, ownPage, UK, urlsOf } from '../support/shop.js';

const NOT_FOUND = { 'dist/404.html': html('', '<h1>Nothing here</h1>') };
const loud = (result) => counts(result, 'error', 'warning');

async function auditDist(files, options = {}) {
  const box = project(files);
  return JSON.parse(box.shorten(JSON.stringify(await audit(box.path('dist'), options))));
}

describe('pages', () => {
  it('names the host, and the line of each rule that makes a fault', async () => {
    const elsewhere = await serve();
    const result = await auditDist({
      ...listed('dist', ['', 'old/', 'docs/', 'closed/', 'loop/', 'api/'], ['', 'docs/']),
      'dist/_redirects': `/old/ /\n/closed/ / 410\n/loop/ /back/ 302\n/api/* ${elsewhere.url} 200\n/back/ /loop/`,
      'dist/_headers': '/docs/*\n  X-Robots-Tag: noindex',
      'netlify.toml': '',
    });
    expect(result.findings.flatMap(({ examples }) => examples.map(({ message }) => message)).sort()).toEqual([
      `The URL redirects (301) to ${UK} (dist/_redirects:1)`,
      'The page answers 410 Gone (dist/_redirects:2)',
      'The page is kept out of the index by X-Robots-Tag: noindex (dist/_headers:2)',
      `The page redirects in a loop (dist/_redirects:3), by way of ${UK}back/ → ${UK}loop/`,
    ]);
    expect(result.notes).toEqual([
      'The folder dist answers as Netlify does, because of netlify.toml, with the rules of dist/_redirects, dist/_headers, netlify.toml.',
    ]);
    expect(result.pages.unchecked).toMatchObject([
      { reason: 'another server answers it (dist/_redirects:4)', code: 'needs-server', count: 1 },
    ]);
    expect(elsewhere.requests).toEqual([]);
  });

  it('says where the host serves the file that a URL seems to mean', async () => {
    const result = await auditDist({ ...listed('dist', ['a'], []), 'dist/a.html': ownPage('a'), 'vercel.json': '{}' });
    expect(exampleOf(result, 'page/status').message).toBe(
      `The page answers 404, since the host serves its file as ${UK}a.html`,
    );
  });

  it('sees through a fallback page', async () => {
    const files = { ...listed('dist', ['', 'gone/'], []), 'dist/index.html': html('', '<h1>Welcome</h1>') };
    const result = await auditDist(files, { hosting: 'cloudflare' });
    expect(urlsOf(result, 'page/soft-404')).toEqual([`${UK}gone/`]);
    expect(exampleOf(result, 'page/soft-404').message).toContain('when there is no 404.html');
  });

  it('finds unlisted pages, and copies of the 404 page, at the URLs that the host gives them', async () => {
    const files = {
      ...listed('dist', ['', 'copy'], ['']),
      ...NOT_FOUND,
      'dist/copy.html': NOT_FOUND['dist/404.html'],
      'dist/extra.html': html(),
    };
    const result = await auditDist(files, { hosting: 'cloudflare' });
    expect([urlsOf(result, 'page/unlisted'), urlsOf(result, 'page/soft-404')]).toEqual([[`${UK}extra`], [`${UK}copy`]]);
  });

  it('gives both answers where two hosts differ, and fails only what fails on both', async () => {
    const files = {
      ...listed('dist', ['', 'kept/', 'moved/', 'none/'], ['', 'kept/']),
      'dist/_redirects': '/kept/ /\n/moved/ /\n/half',
    };
    const result = await auditDist(files);
    expect(loud(result)).toEqual({
      'hosting/ambiguous': 2,
      'hosting/ignored-rule': 1,
      'page/redirect': 1,
      'page/status': 1,
    });
    expect(exampleOf(result, 'hosting/ambiguous').message).toBe(
      `The answer depends on the host: Netlify serves kept/index.html; Cloudflare Pages redirects with 302 to ${UK} (dist/_redirects:1)`,
    );
    expect(exampleOf(result, 'hosting/ignored-rule')).toMatchObject({ sitemap: 'dist/_redirects', line: 3 });
  });

  it('is no concern of lint', async () => {
    const box = project({ ...listed('dist', ['']), 'vercel.json': '{' });
    expect(await lint(box.path('dist'))).toMatchObject({ verdict: 'pass', notes: [] });
  });
});

describe('sitemaps and robots.txt', () => {
  const onNetlify = (rules, files = {}) =>
    auditDist({ ...listed('dist', ['']), 'dist/_redirects': rules, ...files }, { hosting: 'netlify' });
  const named = (name) => ({ 'dist/robots.txt': `Sitemap: ${UK}${name}` });

  it('reads a sitemap that a rule leads to', async () => {
    expect(await onNetlify('/map.xml /sitemap.xml 200', named('map.xml'))).toMatchObject({
      findings: [],
      totals: { entries: 1 },
    });
    const redirected = await onNetlify('/map.xml /sitemap.xml 301', named('map.xml'));
    expect([loud(redirected), redirected.totals.entries]).toEqual([{ 'file/redirect': 1 }, 1]);
    expect(exampleOf(redirected, 'file/redirect').message).toContain('(dist/_redirects:1)');
  });

  it.each([
    ['/sitemap.xml /en/ 302!', `redirects to ${UK}en/ (dist/_redirects:1)`],
    ['/sitemap.xml / 404!', 'answers 404 (dist/_redirects:1)'],
    ['/* /index.html 200!', 'is answered with dist/index.html (dist/_redirects:1)'],
  ])('fails a sitemap that %s hides', async (rule, words) => {
    expect(exampleOf(await onNetlify(rule), 'file/unreadable').message).toContain(`${UK}sitemap.xml ${words}`);
  });

  it('has no verdict on a sitemap behind a proxy, and does not take a fallback for one', async () => {
    const proxied = await onNetlify('/map.xml https://cms.shop.example/map.xml 200', named('map.xml'));
    expect(proxied).toMatchObject({
      verdict: 'incomplete',
      incomplete: [expect.stringContaining('dist/_redirects:1')],
    });
    expect(exampleOf(await onNetlify('/* /index.html 200', named('map.xml')), 'file/unreadable').message).toContain(
      'does not exist',
    );
  });

  it('says when only one of two hosts would hide them', async () => {
    const result = await auditDist({ ...listed('dist', ['']), 'dist/_redirects': '/* /en/:splat' });
    expect(urlsOf(result, 'hosting/ambiguous')).toEqual([`${UK}robots.txt`, `${UK}sitemap.xml`, UK]);
  });

  it('names the rule in a folder that is mapped, too', async () => {
    const box = project({ ...listed('dist', ['']), ...named('map.xml'), 'dist/_redirects': '/map.xml /sitemap.xml' });
    const result = await audit(UK, { map: { [UK]: box.path('dist') }, hosting: 'netlify' });
    expect(exampleOf(result, 'file/redirect').message).toContain(box.path('dist/_redirects:1'));
  });

  it('obeys the robots.txt that is served, not the one on disk', async () => {
    const closed = { 'dist/closed.txt': `User-agent: *\nDisallow: /\nSitemap: ${UK}sitemap.xml` };
    expect(loud(await onNetlify('/robots.txt /closed.txt 200!', closed))).toHaveProperty(['robots/blocked']);
    expect(loud(await onNetlify('https://shop.netlify.app/robots.txt /closed.txt 200!', closed))).toEqual({});
    expect(loud(await onNetlify('/robots.txt /index.html 503!'))).toHaveProperty(['robots/unreachable']);
  });
});

describe('monorepos', () => {
  const docs = (folder, ...paths) => ({
    [`${folder}/sitemap.xml`]: urlset(...paths.map((path) => url(`${UK}docs/${path}`))),
    ...Object.fromEntries(paths.map((path) => [`${folder}/${path}index.html`, ownPage(`docs/${path}`)])),
  });
  const www = (folder, ...paths) => ({
    ...listed(folder, paths),
    [`${folder}/robots.txt`]: `Sitemap: ${UK}sitemap.xml\nSitemap: ${UK}docs/sitemap.xml`,
  });

  it("reads a folder that is mapped under another's URL, even past a leftover in the outer one", async () => {
    const box = project({ ...www('www', ''), ...docs('docs', '', 'a/'), ...docs('www/docs', 'stale/') });
    const result = await audit(box.path('www'), { map: { [`${UK}docs/`]: box.path('docs') } });
    expect([counts(result, 'error'), result.coverage.pagesChecked]).toEqual([{}, 3]);
  });

  it('audits the targets of the config, each with its own host and previous site', async () => {
    const targets = [
      { target: 'www', against: 'old/www' },
      { target: 'docs', baseUrl: `${UK}docs/`, against: 'old/docs', hosting: 'netlify' },
    ];
    const files = {
      ...www('www', ''),
      ...www('old/www', '', 'gone/'),
      ...docs('docs', '', 'new/'),
      ...docs('old/docs', '', 'old/'),
      'docs/_redirects': '/old/ /new/',
      'sitemapctl.config.json': JSON.stringify({ targets }),
    };
    const box = project(Object.fromEntries(Object.entries(files).map(([name, text]) => [`repo/${name}`, text])));
    const run = async (...args) =>
      JSON.parse(
        (await box.cli(['audit', '--config', 'repo/sitemapctl.config.json', '--format', 'json', ...args])).stdout,
      );
    const [all, one] = await Promise.all([run(), run('repo/docs/', '--hosting', 'static')]);
    expect(all).toMatchObject({
      targets: [join('repo', 'www'), join('repo', 'docs')],
      changes: { before: 4, added: 1, removed: 2, moved: 1 },
    });
    expect([loud(all), urlsOf(all, 'change/removed-without-redirect')]).toEqual([
      { 'change/removed-without-redirect': 1 },
      [`${UK}gone/`],
    ]);
    expect(one.changes).toMatchObject({ before: 2, removed: 1, moved: 0 });
  });

  it('asks for a target when neither the command nor the config has one', async () => {
    expect(await project({}).cli(['audit'])).toMatchObject({
      code: 2,
      stderr: expect.stringContaining('list "targets" in the config'),
    });
  });
});
