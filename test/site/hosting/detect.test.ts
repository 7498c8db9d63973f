import { expect, it } from 'vitest';
import { FolderListing } from '../../../src/site/folder-listing.js';
import { detectHosts } from '../../../src/site/hosting/detect.js';
import { readHeaderSigns } from '../../../src/site/hosting/signs.js';
import { project } from '../../support/hosting.js';

async function detect(files, folder = 'apps/www/dist', options = {}) {
  const all = Object.entries({ [`${folder}/index.html`]: '', 'other/index.html': '', ...files });
  const box = project(Object.fromEntries(all.filter(([, content]) => content !== undefined)));
  const { candidates, unused } = await detectHosts(new FolderListing(box.path(folder)), options).catch((error) => {
    throw new Error(`${error.name}: ${box.shorten(error.message)}`);
  });
  return { hosts: candidates.map(({ hosting }) => hosting), unused: unused.map(box.shorten) };
}

it.each([
  [{}, ['static']],
  [{ 'apps/www/dist/.nojekyll': '' }, ['github-pages']],
  [{ 'apps/www/dist/CNAME': '', 'vercel.json': '{}' }, ['vercel']],
  [{ 'netlify.toml': '[build]\nbase = "apps/www"\npublish = "dist/"' }, ['netlify']],
  [{ 'apps/www/netlify.toml': '[build]\nbase = "apps/www"\npublish = "dist"' }, ['netlify']],
  [{ 'netlify.toml': '[build]\npublish = "other"\n[context.production]\npublish = "apps/www/dist"' }, ['netlify']],
  [{ 'netlify.toml': '[build]\npublish = "other"' }, ['static']],
  [{ 'vercel.json': '{ "outputDirectory": "other" }' }, ['static']],
  [{ 'firebase.json': '{ "functions": {} }' }, ['static']],
  [{ 'wrangler.toml': 'main = "api.js"' }, ['static']],
  [
    { 'apps/www/wrangler.json': '{ "pages_build_output_dir": "./dist" }', 'apps/www/dist/_redirects': '/a /b' },
    ['cloudflare'],
  ],
  [{ 'apps/www/dist/_redirects': '/a /b' }, ['netlify', 'cloudflare']],
  [{ 'apps/www/dist/_redirects': '/* /index.html 200' }, ['netlify', 'cloudflare']],
  [{ 'apps/www/dist/_redirects': '/a /b 301!' }, ['netlify']],
  [{ 'apps/www/dist/_headers': 'https://:p.pages.dev/*\n X-Robots-Tag: noindex' }, ['cloudflare']],
  [{ 'netlify.toml': '', 'apps/vercel.json': '{}' }, ['netlify', 'vercel']],
])('takes %j for %j', async (files, hosts) => {
  expect((await detect(files)).hosts).toEqual(hosts);
});

const CNAME = { 'dist/CNAME': 'www.shop.example\n' };
const PUBLISHES = { 'firebase.json': '{ "hosting": { "public": "dist" } }' };
const LIVE = { live: [{ hosting: 'netlify', evidence: 'a header' }] };
const NGINX = { live: [{ hosting: 'nginx', evidence: 'a header' }] };
const TO_AZURE =
  'jobs: { a: { steps: [{ uses: Azure/static-web-apps-deploy@v1, with: { app_location: /, output_location: dist } }] } }';
const ON_VERCEL = { url: 'https://shop.vercel.app/' };

it.each([
  ['the flag beats the live site', {}, { ...LIVE, hosting: 'vercel' }, ['vercel']],
  ["the live site beats the build's output", { 'dist/_worker.js': '' }, LIVE, ['netlify']],
  ["the build's output beats the domain", { 'dist/_worker.js': '' }, ON_VERCEL, ['cloudflare']],
  ['a PHP home page beats CNAME', { ...CNAME, 'dist/index.html': undefined, 'dist/index.php': '' }, {}, ['static']],
  ['the domain beats CNAME', CNAME, ON_VERCEL, ['vercel']],
  ['CNAME beats a config', { ...CNAME, ...PUBLISHES }, { url: 'https://shop.example/' }, ['github-pages']],
  ["a config beats another site's CNAME", { ...CNAME, ...PUBLISHES }, { url: 'https://b.example/' }, ['firebase']],
  [
    "another site's CNAME beats stray files",
    { ...CNAME, 'vercel.json': '{}' },
    { url: 'https://b.example/' },
    ['github-pages'],
  ],
  ['a config beats stray files', { ...PUBLISHES, 'vercel.json': '{}', 'dist/_headers': '' }, {}, ['firebase']],
  ['stray files beat .nojekyll', { 'dist/.nojekyll': '', 'dist/web.config': '' }, {}, ['iis']],
  ['a broken file of a weaker host is not read', { ...CNAME, 'vercel.json': '{' }, {}, ['github-pages']],
  ['a workflow names Azure', { 'dist/.nojekyll': '', '.github/workflows/a.yml': TO_AZURE }, {}, ['azure']],
  ['nginx in a header may have any rules', PUBLISHES, NGINX, ['nginx', 'static']],
  ['nginx in a header may stand in front of Apache', { 'dist/.htaccess': '' }, NGINX, ['nginx', 'apache']],
  ['nginx in a header has the rules of its config', { 'nginx.conf': 'server { root /www; }' }, NGINX, ['nginx']],
  ['a mark counts in a folder of pages', { 'dist/a/Web.config': '', 'dist/a/b/c.html': '' }, {}, ['iis']],
  ['a mark does not count in a folder of assets', { 'dist/a/web.config': '', 'dist/a/b.css': '' }, {}, ['static']],
])('%s', async (_, files, options, hosts) => {
  expect((await detect(files, 'dist', options)).hosts).toEqual(hosts);
});

it.each([
  [{ server: 'cloudflare', 'cf-ray': '1-FRA' }, []],
  [{ server: 'cloudflare', 'x-github-request-id': 'A1' }, ['github-pages']],
  [{ server: 'Microsoft-IIS/10.0', 'x-vercel-id': 'fra1::a' }, ['vercel']],
  [{ server: 'Netlify' }, ['netlify']],
  [{ vary: 'x-fh-requested-host, accept-encoding' }, ['firebase']],
  [{ vary: 'accept-encoding' }, []],
])('takes the headers %j for %j', (headers, hosts) => {
  expect(readHeaderSigns({ url: 'https://www.shop.example/', headers }).map(({ hosting }) => hosting)).toEqual(hosts);
});

it('looks no higher than the working directory', async () => {
  const box = project({ 'vercel.json': '{}', 'site/dist/index.html': '' });
  const { candidates } = await detectHosts(new FolderListing(box.path('site/dist')), { cwd: box.path('site') });
  expect(candidates[0].hosting).toBe('static');
});

it('says which files it did not apply', async () => {
  expect((await detect({ ...CNAME, ...PUBLISHES, 'dist/web.config': '' }, 'dist')).unused).toEqual([
    'dist/web.config was not applied: GitHub Pages does not take its rules from it.',
    'firebase.json was not applied: GitHub Pages does not take its rules from it.',
  ]);
  const files = { 'netlify.toml': '[build]\npublish = "other"', _headers: '' };
  expect((await detect(files, 'dist')).unused).toEqual([
    '_headers was not applied: hosts read it only inside dist.',
    'netlify.toml was not applied to dist: it publishes other.',
  ]);
  expect((await detect({ 'dist/_redirects': '', 'firebase.json': '{' }, 'dist', { hosting: 'vercel' })).unused).toEqual(
    [
      'dist/_redirects was not applied: Vercel does not take its rules from it.',
      'firebase.json was not applied: Vercel does not take its rules from it.',
    ],
  );
});

it.each([
  ['vercel.json', '{\n"redirects": [', /vercel.json:2 cannot be read: it is not valid JSON/],
  ['vercel.json', '', /vercel.json:1 cannot be read/],
  ['vercel.json', '{ "redirects": [\n{ "source": "/a" }] }', /vercel.json:2 cannot be read: redirects\[0].destination/],
  [
    'vercel.json',
    '{ "rewrites": [{ "source": "/a", "destination": "/" },\n{ "source": "/(", "destination": "/" }] }',
    /vercel.json:2 .*invalid `source`/,
  ],
  ['netlify.toml', '[build]\npublish = dist', /netlify.toml:2 cannot be read/],
  ['netlify.toml', '\n[[redirects]]\nforce = []', /netlify.toml:2 cannot be read: redirects\[0].force/],
  ['wrangler.jsonc', '{ "assets": { "html_handling": "pretty" } }', /assets.html_handling/],
  [
    'firebase.json',
    '{ "hosting": { "rewrites": [\n{ "regex": "(", "destination": "/" }] } }',
    /firebase.json:2 cannot be read/,
  ],
  ['dist/_redirects', Buffer.from('\uFEFF/a /b', 'utf16le'), /_redirects cannot be read: it is not UTF-8/],
  ['dist/_headers/oops', '', /_headers cannot be read: EISDIR/],
])('refuses a broken %s (%#)', async (name, content, message) => {
  await expect(detect({ [name]: content }, 'dist')).rejects.toThrow(new RegExp(`^UsageError: .*${message.source}`));
});
