import { describe, expect, it } from 'vitest';
import { alternate, url, urlset } from '../../src/checks/example.js';
import {
  astroProject,
  astroSources,
  builtFiles,
  NOINDEX,
  PAGES,
  settingsOf,
  withoutSlashes,
} from '../support/built-project.js';
import { audit, lint } from '../support/commands.js';
import { sandbox } from '../support/sandbox.js';
import { canonicalTo, FR, html, numbered, UK } from '../support/shop.js';

const MANY = ['', ...numbered('p', 40).map((path) => `${path}/`)];
const auditBuilt = (built, others = {}, options = {}) => audit(astroProject(built, others).path('dist'), options);

it('names the setting for a base path that only the pages show', async () => {
  const page = html('<script src="/docs/_next/static/a.js"></script>', '<a href="/docs/">Home</a>');
  const box = sandbox({
    'package.json': '{ "dependencies": { "next": "16" } }',
    'next.config.js': "export default { output: 'export', basePath: '/docs' };",
    'app/sitemap.ts': `export default () => [{ url: '${UK}' }];`,
    'out/index.html': page,
    'out/_next/static/a.js': '',
    'out/sitemap.xml': urlset(url(UK)),
  });
  const { verdict, settings } = await audit(box.dir);
  expect([verdict, settings[0].cause, settings[0].remedy]).toEqual([
    'fail',
    'base-path',
    expect.stringContaining(`${UK}docs`),
  ]);
});

describe('the closing slash', () => {
  it('explains the redirects, and the alternates that lead to them', async () => {
    const links = [alternate('en', `${UK}a`), alternate('fr', `${UK}b`)];
    const listed = [url(UK), url(`${UK}a/`, ...links), url(`${UK}a`, ...links), url(`${UK}b`, ...links), url(`${UK}c`)];
    const result = await auditBuilt({ listed, pages: ['', 'a/', 'b/', 'c/'] });
    expect(settingsOf(result)).toEqual([['slash', 'astro.config.mjs:5', 'hreflang/target-broken', 'page/redirect']]);
    expect(result.settings[0].remedy).toContain("trailingSlash to 'always'");
  });

  it('explains pages that the host serves only with .html, and so counts as unlisted', async () => {
    const flat = Object.fromEntries([...'abc'].map((name) => [`dist/${name}.html`, html('', `<h1>${name}</h1>`)]));
    const listed = ['', 'a/', 'b/', 'c/'].map((path) => url(UK + path));
    const result = await auditBuilt({ pages: [''], listed }, { ...flat, 'dist/.nojekyll': '' });
    expect(settingsOf(result)).toEqual([['slash', 'astro.config.mjs:5', 'page/status', 'page/unlisted']]);
  });

  it.each([
    ['all pages are checked', {}],
    ['only those are checked', { only: { include: ['/p0', '/p1'] } }],
  ])('is not blamed for 2 URLs of 41 when %s', async (_, options) => {
    const listed = MANY.map((path) => url(UK + path.replace(/^(p[01])\/$/, '$1')));
    const result = await auditBuilt({ pages: MANY, listed }, {}, options);
    expect(result.findings.find(({ check }) => check === 'page/redirect').count).toBe(2);
    expect(result.settings).toBeUndefined();
  });

  it('is not blamed for canonical links that redirect back', async () => {
    const heads = Object.fromEntries(PAGES.map((path) => [path, canonicalTo(UK + path.replace(/\/$/, ''))]));
    const result = await auditBuilt({ heads });
    expect(result.findings[0]).toMatchObject({ check: 'page/canonical', count: 4 });
    expect(result.settings).toBeUndefined();
  });
});

describe("the site's URL", () => {
  it.each([
    ['https://example.com/', undefined, ['url/placeholder']],
    ['https://example.com/', UK, ['robots/sitemap-url', 'url/placeholder', 'url/scope']],
    ['http://localhost:4321/', undefined, ['url/private-host']],
    ['https://old.example/', UK, ['robots/sitemap-url', 'url/scope']],
    ['/', UK, ['robots/sitemap-url', 'url/absolute']],
  ])('explains a build for %s, with the base URL %s', async (base, baseUrl, checks) => {
    const result = await auditBuilt({ base }, {}, { baseUrl });
    expect(settingsOf(result)).toEqual([['site-url', 'astro.config.mjs:4', ...checks]]);
    expect(result.settings[0].remedy).toContain(baseUrl ? "'https://www.shop.example'" : '<your domain>');
  });

  it('is taken from the canonical links where the sitemap has a sample', async () => {
    const heads = Object.fromEntries(PAGES.map((path) => [path, canonicalTo(UK + path)]));
    const result = await auditBuilt({ base: 'https://example.com/', heads });
    expect(settingsOf(result)).toEqual([['site-url', 'astro.config.mjs:4', 'page/canonical', 'url/placeholder']]);
    expect(result.settings[0].remedy).toContain("'https://www.shop.example'");
  });

  it('is taken from CNAME, which may be the one at fault', async () => {
    const { settings } = await auditBuilt({ base: 'https://me.github.io/' }, { 'dist/CNAME': 'www.shop.example' });
    expect(settings[0].remedy).toMatch(/'https:\/\/www\.shop\.example'.*correct or delete \S*CNAME instead/);
  });

  it('is not blamed for one stray URL, nor where nothing shows which of two hosts is right', async () => {
    const stray = await auditBuilt({ listed: [...PAGES.map((path) => url(UK + path)), url('http://localhost/x')] });
    const heads = Object.fromEntries(PAGES.map((path) => [path, canonicalTo(FR + path)]));
    const disputed = await auditBuilt({ heads });
    expect([stray, disputed].map(({ verdict, settings }) => [verdict, settings])).toEqual([
      ['fail', undefined],
      ['fail', undefined],
    ]);
  });

  it('is named by lint too, for a folder or one of its files', async () => {
    const box = astroProject({ base: 'http://localhost:4321/' });
    for (const target of ['dist', 'dist/sitemap.xml'])
      expect(settingsOf(await lint(box.path(target)))).toEqual([
        ['site-url', 'astro.config.mjs:4', 'url/private-host'],
      ]);
  });
});

describe('the base path', () => {
  it('is named where the run has no finding, and no verdict', async () => {
    const result = await auditBuilt({}, {}, { baseUrl: `${UK}shop/` });
    expect(result.verdict).toBe('incomplete');
    expect(result.incomplete.at(-1)).toMatch(
      /published under \/shop\/.*astro\.config\.mjs \(Astro\): Add base: '\/shop\/'/,
    );
  });

  it('is named where the URLs have one that the site lacks', async () => {
    const config = astroSources()['astro.config.mjs'].replace('  trail', "  base: '/shop',\n  trail");
    const listed = PAGES.map((path) => url(`${UK}shop/${path}`));
    const heads = Object.fromEntries(PAGES.map((path) => [path, '']));
    const result = await auditBuilt({ listed, heads }, { 'astro.config.mjs': config }, { baseUrl: UK });
    expect(settingsOf(result)).toEqual([['added-path', 'astro.config.mjs:5', 'page/status', 'page/unlisted']]);
  });
});

describe('noindex', () => {
  it('on some pages names all of them, however few examples are shown', async () => {
    const hidden = MANY.slice(1, 9);
    const heads = Object.fromEntries(hidden.map((path) => [path, NOINDEX]));
    const result = await auditBuilt({ pages: MANY, heads }, {}, { maxExamples: 1 });
    expect(settingsOf(result)).toEqual([['hidden-pages', 'astro.config.mjs:6', 'page/noindex']]);
    expect(hidden.filter((path) => !result.settings[0].remedy.includes(`'/${path}'`))).toEqual([]);
  });

  it.each([
    ['the home page', { heads: { '': NOINDEX } }],
    ['every page', { head: NOINDEX }],
  ])('on %s is never mended by listing less', async (_, built) => {
    const result = await auditBuilt(built);
    expect(result.findings[0].check).toBe('page/noindex');
    expect(settingsOf(result).map(([cause]) => cause)).not.toContain('hidden-pages');
  });
});

it('names the setting for the sitemaps of other languages, and not for a leftover', async () => {
  const other = urlset(url(`${UK}fr/`));
  expect(settingsOf(await auditBuilt({}, { 'dist/fr/sitemap.xml': other }))).toEqual([
    ['locale-sitemaps', 'astro.config.mjs:6', 'file/unreferenced'],
  ]);
  expect(settingsOf(await auditBuilt({}, { 'dist/sitemap-old.xml': other }))).toEqual([]);
});

it('names the setting that dates every page by the build', async () => {
  const config = astroSources()['astro.config.mjs'].replace('sitemap()', 'sitemap({ lastmod: new Date() })');
  const listed = MANY.map((path) => url(UK + path, '<lastmod>2026-01-05T10:00:00Z</lastmod>'));
  const result = await auditBuilt({ pages: MANY, listed }, { 'astro.config.mjs': config });
  expect(settingsOf(result)).toEqual([['build-dates', 'astro.config.mjs:6', 'lastmod/uniform']]);
});

it('gives each site of a run its own setting', async () => {
  const site = (folder, base) =>
    Object.entries({ ...astroSources(base), ...builtFiles({ base, listed: withoutSlashes(PAGES, base) }) }).map(
      ([name, text]) => [`${folder}/${name}`, text],
    );
  const box = sandbox(Object.fromEntries([...site('uk', UK), ...site('fr', FR)]));
  const { stdout } = await box.cli(['audit', 'uk/dist', 'fr/dist', '--format', 'github']);
  expect(stdout.match(/(?<=^::error file=)[^,]*,line=\d+/gm)).toEqual([
    'uk/astro.config.mjs,line=5',
    'fr/astro.config.mjs,line=5',
  ]);
});
