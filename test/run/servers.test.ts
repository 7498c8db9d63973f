import { expect, test } from 'vitest';
import { url, urlset } from '../../src/checks/example.js';
import { verdictLine } from '../../src/report/summary.js';
import { audit, lint } from '../support/commands.js';
import { counts, exampleOf } from '../support/findings.js';
import { listed, project } from '../support/hosting.js';
import { ownPage, shop, UK } from '../support/shop.js';

const codesOf = ({ pages }) => pages.unchecked.map(({ code, count }) => [code, count]);
const FLAT = { ...listed('dist', ['', 'about'], ['']), 'dist/about.html': ownPage('about') };

test.each([
  ['dist/browser', { 'dist/server/server.mjs': '' }],
  ['.output/public', { '.output/nitro.json': '{}', '.output/server/index.mjs': '' }],
  ['public', { 'next.config.mjs': '' }],
])('what %s lacks is left to its server, and what it has is judged', async (folder, beside) => {
  const files = { ...listed(folder, ['', 'a', 'b/', 'c'], ['']), ...beside, [`${folder}/a/index.html`]: ownPage('a') };
  const box = project(files);
  const result = await audit(box.path(folder));
  expect([counts(result, 'error'), codesOf(result)]).toEqual([{}, [['needs-server', 2]]]);
  expect(result.incomplete).toEqual([expect.stringContaining(`audit ${UK} --map ${UK}=http://localhost:`)]);
  const plain = await audit(box.path(folder), { hosting: 'static' });
  expect(counts(plain, 'error')).toEqual({ 'page/status': 2, 'page/redirect': 1 });
});

test("a site's public folder is not taken for half of the server beside it", async () => {
  const box = project({ ...listed('public', ['', 'a/'], ['']), 'server/api.js': '' });
  expect(counts(await audit(box.path('public')), 'error')).toEqual({ 'page/status': 1 });
});

test('a whole server build is told to be started, and nothing in it is called missing', async () => {
  const next = await audit(project({ BUILD_ID: 'a', 'routes-manifest.json': '{}' }).dir, { baseUrl: UK });
  expect([counts(next, 'error'), next.incomplete.join()]).toEqual([{}, expect.stringContaining('build of Next.js')]);
  const astro = await audit(project({ 'server/entry.mjs': '', 'client/sitemap-0.xml': urlset(url(`${UK}a/`)) }).dir);
  expect([counts(astro, 'error'), astro.verdict]).toEqual([{}, 'incomplete']);
  expect(astro.incomplete.join()).toContain('--start');
});

test('a sitemap that a script writes is unread, and is not judged by its source', async () => {
  const named = project({ 'robots.txt': `Sitemap: ${UK}sitemap.php`, 'sitemap.php': '<?php echo $urls;' }).dir;
  const unnamed = project({ 'index.php': '<?php', 'robots.txt': '' }).dir;
  for (const result of [await audit(named), await lint(named), await audit(unnamed)]) {
    expect([counts(result, 'error'), result.verdict]).toEqual([{}, 'incomplete']);
    expect(result.incomplete.join()).toContain('--start');
  }
});

test('a page on which the hosts disagree is unjudged until one is named', async () => {
  const box = project({ ...listed('dist', ['', 'kept/']), 'dist/404.html': '', 'dist/_redirects': '/kept/ / 301' });
  const result = await audit(box.path('dist'));
  expect([result.verdict, codesOf(result)]).toEqual(['incomplete', [['hosts-disagree', 1]]]);
  expect(result.incomplete).toEqual([expect.stringContaining('--hosting netlify or --hosting cloudflare')]);
  expect((await audit(box.path('dist'), { hosting: 'netlify' })).verdict).toBe('pass');
  expect((await audit(box.path('dist'), { hosting: 'cloudflare' })).verdict).toBe('fail');
});

test('a fault of the file itself is one on both hosts', async () => {
  const hidden = { 'dist/kept/index.html': ownPage('kept/', '<meta name="robots" content="noindex">') };
  const box = project({ ...listed('dist', ['', 'kept/']), ...hidden, 'dist/_redirects': '/kept/ / 301' });
  const result = await audit(box.path('dist'));
  expect([counts(result, 'error'), codesOf(result)]).toEqual([{ 'page/noindex': 1 }, []]);
});

test('a sitemap that only one of the hosts would serve leaves no verdict', async () => {
  const box = project({ ...listed('dist', ['']), 'dist/_redirects': '/sitemap.xml / 301' });
  expect((await audit(box.path('dist'))).incomplete).toEqual([
    expect.stringMatching(/sitemap.xml .* --hosting netlify/),
  ]);
});

test('rules that cannot be read leave no verdict, and the advice gives one', async () => {
  const box = project({ ...listed('dist', ['']), 'dist/web.config': '<httpRedirect enabled="true"/>' });
  const result = await audit(box.path('dist'));
  expect([counts(result, 'error'), codesOf(result)]).toEqual([{}, [['unread-rules', 1]]]);
  expect(result.incomplete).toEqual([expect.stringMatching(/web.config:1 .* --hosting static/)]);
  expect((await audit(box.path('dist'), { hosting: 'static' })).verdict).toBe('pass');
});

test('a rule for https and www hides neither robots.txt nor the sitemap', async () => {
  const rules = `RewriteEngine On\nRewriteCond %{HTTP_HOST} !^www\\.\nRewriteRule (.*) ${UK}$1 [R=301,L]`;
  const files = { ...listed('dist', ['']), 'dist/.htaccess': rules, 'dist/robots.txt': 'User-agent: *' };
  expect((await audit(project(files).path('dist'))).verdict).toBe('pass');
  const old = await audit(project({ ...files, 'dist/sitemap.xml': urlset(url('http://shop.example/')) }).path('dist'));
  expect([counts(old, 'error'), old.incomplete]).toEqual([{ 'page/redirect': 1 }, []]);
});

test('a pass says when it rests on an unknown host adding .html', async () => {
  const lineOf = async (files, options) => verdictLine(await audit(project(files).path('dist'), options));
  const proviso = '1 page is served only if the host adds .html';
  expect(await lineOf(FLAT)).toContain(proviso);
  expect(await lineOf({ ...FLAT, 'dist/.nojekyll': '' })).toContain(proviso);
  expect(await lineOf({ ...FLAT, 'dist/CNAME': 'www.shop.example' })).toMatch(/^Passed.*\(100%\)\.$/);
  expect(await lineOf(FLAT, { hosting: 'static' })).toMatch(/^Passed.*\(100%\)\.$/);
});

test.each(['docs.shop.example', 'shop.example'])(
  'URLs that are not on %s, which CNAME names, are out of scope',
  async (host) => {
    const folder = project({ ...listed('dist', ['', 'a/']), 'dist/CNAME': `${host}\r\n` }).path('dist');
    const result = await audit(folder);
    expect(counts(result, 'error')).toEqual({ 'url/scope': 2 });
    expect(exampleOf(result, 'url/scope').message).toContain(`CNAME has GitHub Pages publish the site at ${host}.`);
    for (const options of [{ hosting: 'netlify' }, { baseUrl: UK }])
      expect((await audit(folder, options)).verdict).toBe('pass');
  },
);

test('CNAME puts the folder at the top of its host, whatever path its URLs agree on', async () => {
  const files = { 'index.html': ownPage('shop/'), 'robots.txt': `Sitemap: ${UK}shop/sitemap.xml` };
  const site = { ...files, 'sitemap.xml': urlset(url(`${UK}shop/`)) };
  expect((await audit(project(site).dir)).verdict).toBe('pass');
  expect(counts(await audit(project({ ...site, CNAME: 'www.shop.example' }).dir), 'error')).toHaveProperty(
    'page/status',
    1,
  );
});

test('the live site tells the host, through a CDN that answers for robots.txt', async () => {
  const live = await shop([''], UK);
  const options = { baseUrl: UK, against: live.url };
  const folder = project(FLAT).path('dist');
  expect((await audit(folder, options)).verdict).toBe('pass');
  live.routes['/sitemap.xml'] = { headers: { server: 'cloudflare', 'x-vercel-id': 'a' }, body: urlset(url(UK)) };
  const result = await audit(folder, options);
  expect(counts(result, 'error')).toEqual({ 'page/status': 1 });
  expect(result.notes.join()).toContain('as Vercel does, because of the x-vercel-id header');
  expect(new Set(live.hits('/'))).toEqual(new Set(['/robots.txt', '/sitemap.xml']));
});
