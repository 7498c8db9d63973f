// Mistakes that show in a way of their own in the builds of some generators.
import { expect, it } from 'vitest';
import { url, urlset } from '../../src/checks/example.js';
import { builtFiles, BY_HUGO, PAGES, settingsOf } from '../support/built-project.js';
import { audit } from '../support/commands.js';
import { sandbox } from '../support/sandbox.js';
import { canonicalTo, html, UK } from '../support/shop.js';

const SPHINX = { 'conf.py': `extensions = ["sphinx_sitemap"]\nhtml_baseurl = "${UK}"\n` };
const HUGO = { 'hugo.toml': `baseURL = "${UK}"\n` };
const auditIn = (folder, files, options = {}) => audit(sandbox(files).path(folder), options);

/** The canonicals are at the top, and the sitemap has its own start. */
const listedUnder = (start, folder, head = '') => ({
  ...builtFiles({ folder, head, listed: PAGES.map((path) => url(start + path)) }),
  [`${folder}/robots.txt`]: '',
});

it("blames MkDocs's empty sitemap on site_url only where that is not set", async () => {
  const built = { 'site/index.html': html('', '<h1>Home</h1>'), 'site/sitemap.xml': urlset() };
  expect(settingsOf(await auditIn('site', { ...built, 'mkdocs.yml': 'site_name: Shop' }))).toEqual([
    ['site-url', 'mkdocs.yml', 'file/empty'],
  ]);
  expect(settingsOf(await auditIn('site', { ...built, 'mkdocs.yml': `site_url: ${UK}` }))).toEqual([]);
});

it("blames a path that the canonicals lack on Sphinx's scheme, and on no setting of another generator", async () => {
  const result = await auditIn('_build/html', { ...SPHINX, ...listedUnder(`${UK}en/`, '_build/html') });
  expect(settingsOf(result)).toEqual([['added-path', 'conf.py', 'page/canonical']]);
  expect(result.settings[0].remedy).toContain('sitemap_url_scheme = "{link}"');
  expect(settingsOf(await auditIn('public', { ...HUGO, ...listedUnder(`${UK}en/`, 'public', BY_HUGO) }))).toEqual([]);
});

it('blames a sitemap that is named on another origin only where the pages have that origin too', async () => {
  const OLD = 'https://shop.github.io/shop/';
  const built = (home) => ({
    '_config.yml': 'url: https://shop.github.io\nbaseurl: /shop\n',
    ...builtFiles({ folder: '_site', base: OLD, heads: { '': canonicalTo(home) } }),
  });
  const result = await auditIn('_site', built(OLD), { baseUrl: UK });
  expect(settingsOf(result)).toEqual([['site-url', '_config.yml:1']]);
  expect(settingsOf(await auditIn('_site', built(UK), { baseUrl: UK }))).toEqual([]);
});

it('finds a missing base path that a section of the site has as its name', async () => {
  const built = builtFiles({ folder: 'public', pages: ['', 'docs/a/', 'docs/b/', 'docs/c/'] });
  const result = await auditIn('public', { ...HUGO, ...built, 'public/robots.txt': '' }, { baseUrl: `${UK}docs/` });
  expect(settingsOf(result)[0]).toEqual(expect.arrayContaining(['base-path', 'page/status', 'url/directory']));
});

it('finds that the host drops .html though index.html is listed', async () => {
  const names = ['index', 'a', 'b', 'c'].map((name) => `${name}.html`);
  const files = {
    ...SPHINX,
    ...Object.fromEntries(
      names.map((name) => [`_build/html/${name}`, html(canonicalTo(UK + name), `<h1>${name}</h1>`)]),
    ),
    '_build/html/sitemap.xml': urlset(...names.map((name) => url(UK + name))),
  };
  const result = await auditIn('_build/html', files, { hosting: 'cloudflare' });
  expect(settingsOf(result)).toEqual([['slash', 'conf.py', 'page/redirect']]);
});
