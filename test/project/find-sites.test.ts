import { existsSync, symlinkSync } from 'node:fs';
import { relative } from 'node:path';
import { describe, expect, it } from 'vitest';
import { SITE, url, urlset } from '../../src/checks/example.js';
import { audit, lint } from '../../src/index.js';
import { chooseTargets } from '../../src/run/choose-targets.js';
import { sandbox } from '../support/sandbox.js';

const PAGE = '<!doctype html><html lang="en"><title>Shop</title><h1>Shop</h1></html>';
const SITEMAP = urlset(url(SITE));
const site = (folder) => ({ [`${folder}/index.html`]: PAGE, [`${folder}/sitemap.xml`]: SITEMAP });
const manifest = (packages, scripts = {}, more = {}) =>
  JSON.stringify({ scripts, devDependencies: Object.fromEntries(packages.map((name) => [name, '1'])), ...more });
const astro = (root = '.') => ({
  [`${root}/package.json`]: manifest(['astro'], { build: 'astro build' }),
  [`${root}/astro.config.mjs`]: "import fs from 'node:fs';\nfs.writeFileSync('ran', '');\nexport default {};",
});
const QUOTE = process.platform === 'win32' ? '"' : "'";
const NEXT = { 'package.json': manifest(['next'], { build: 'next build', start: 'next start' }) };
const VITE = { 'package.json': manifest(['vite'], { build: 'vite build' }), 'public/sitemap.xml': SITEMAP };

async function find(files, command = 'audit') {
  const { dir } = sandbox({ '.git/HEAD': '', ...files });
  const { targets } = await chooseTargets(dir, {}, command);
  return targets.map((target) => relative(dir, target).replaceAll('\\', '/') || '.').join();
}

describe('a project stands for its build', () => {
  it.each([
    ['dist', 'Astro', { ...astro(), ...site('dist'), ...site('public'), ...site('test/fixtures') }],
    ['dist', 'a page called client', { ...astro(), ...site('dist'), 'dist/client/index.html': PAGE }],
    ['dist/client', 'Astro with a server', { ...astro(), ...site('dist/client') }],
    ['dist', 'a build without a sitemap', { ...astro(), 'dist/index.html': PAGE }],
    [
      'www',
      'a flag in the script',
      { ...astro(), 'package.json': manifest(['astro'], { build: 'astro build --outDir www' }), ...site('www') },
    ],
    ['dist', 'a BOM', { ...astro(), 'package.json': `\uFEFF${manifest(['astro'])}`, 'dist/index.html': PAGE }],
    ['out', 'an export', { ...NEXT, 'next.config.js': "module.exports = { output: 'export' }", ...site('out') }],
    ['dist', 'Vite', { ...VITE, 'public/index.html': PAGE, 'index.html': PAGE, ...site('dist') }],
    ['dist/shop/browser', 'Angular', { 'package.json': '{}', ...site('dist/shop/browser') }],
    ['web/a', 'netlify.toml', { 'netlify.toml': '[build]\nbase="web"\npublish="a"', ...site('web/a'), ...site('out') }],
    [
      'a,b',
      'firebase.json',
      { 'firebase.json': '{"hosting":[{"public":"a"},{"public":"b"}]}', ...site('a'), ...site('b') },
    ],
    ['a', 'vercel.toml', { 'vercel.toml': 'outputDirectory = "a"', ...site('a'), ...site('out') }],
    [
      'a',
      'vercel.ts',
      { 'vercel.ts': "export const config = { outputDirectory: 'a' };", ...site('a'), ...site('out') },
    ],
    [
      'web/a',
      'the wrangler config that counts, written on Windows',
      {
        'wrangler.json': JSON.stringify({ assets: { directory: 'web\\a' } }),
        'wrangler.toml': 'pages_build_output_dir = "out"',
        ...site('web/a'),
        ...site('out'),
      },
    ],
    [
      'docs/a',
      'a netlify.toml whose path starts at the top of the repository',
      { 'docs/netlify.toml': '[build]\npublish="docs/a"', ...site('docs/a') },
    ],
    [
      'web/dist',
      'a netlify.toml that names only its base',
      { 'netlify.toml': '[build]\nbase="web"', 'web/index.html': PAGE, ...astro('web'), ...site('web/dist') },
    ],
    ['dist', 'a broken host config', { 'vercel.json': '{', ...site('dist') }],
    ['public', 'languages', { 'public/en/index.html': PAGE, 'public/en/sitemap.xml': SITEMAP }],
    [
      'website/dist',
      'a site in website/',
      { 'package.json': manifest(['next']), ...astro('website'), ...site('website/dist') },
    ],
    ['shop/dist', 'a site in any folder', { ...astro('shop'), ...site('shop/dist') }],
    ['_site', 'Jekyll', { '_config.yml': 'theme: minima', ...site('.'), ...site('_site') }],
    [
      'dist',
      'a report named like a sitemap',
      { 'sitemaps.junit.xml': '<testsuites/>', 'index.html': PAGE, ...site('dist') },
    ],
    ['.', 'a site beside a package.json', { 'package.json': manifest([], { build: 'tailwindcss' }), ...site('.') }],
    ['.', 'a site beside a _config.yml', { '_config.yml': 'theme: minima', ...site('.'), ...site('docs') }],
    ['.', 'a site whose section has the sitemap', { 'index.html': PAGE, ...site('docs') }],
    ['.', 'a repository of sitemaps', { 'package.json': '{}', 'maps/a.xml': SITEMAP }],
  ])('is %s with %s', async (folder, _, files) => {
    expect(await find(files)).toBe(folder);
  });

  it("takes no folder above the project for Netlify's base", async () => {
    const toml = '[build]\nbase="www"\npublish="a"';
    const { path } = sandbox({ 'www/shop/netlify.toml': toml, ...astro('www/shop/www'), ...site('www/a') });
    await expect(chooseTargets(path('www/shop'), {}, 'audit')).rejects.toThrow('is not built yet');
  });

  it('counts a link to the build once', async () => {
    const { dir, path } = sandbox({ 'package.json': '{}', ...site('.output/public') });
    symlinkSync(path('.output/public'), path('dist'), 'junction');
    expect((await chooseTargets(dir, {}, 'audit')).targets).toHaveLength(1);
  });

  it('leaves a named folder that is no project alone', async () => {
    const { path } = sandbox(site('dist/docs'));
    expect((await chooseTargets(path('dist'), {}, 'audit')).targets).toEqual([path('dist')]);
  });

  it('lints the sitemaps that next-sitemap wrote for a server', async () => {
    const files = { 'package.json': manifest(['next', 'next-sitemap']), 'public/sitemap.xml': SITEMAP };
    expect(await find(files, 'lint')).toBe('public');
    await expect(find(files, 'audit')).rejects.toThrow('--start');
  });
});

describe('with nothing to check', () => {
  it.each([
    ['Build it with: npm run build', { ...astro(), 'public/robots.txt': '', 'dist/.gitkeep': '' }],
    ['Build it with: bun run build', { ...astro(), 'bun.lock': '', 'sitemapctl.config.yaml': 'targets: [dist]' }],
    ['Build it with: yarn run build', { ...VITE, 'yarn.lock': '' }],
    [
      'Build it with: pnpm exec astro build',
      { ...astro(), 'package.json': manifest(['astro'], { build: 'tsc' }, { packageManager: 'pnpm@9.0.0' }) },
    ],
    [
      'Build it with: npm run site',
      { 'package.json': manifest(['@11ty/eleventy'], { start: 'eleventy --serve', site: 'npx @11ty/eleventy' }) },
    ],
    [
      'Build it with: npx vitepress build docs',
      { 'package.json': manifest(['vitepress']), 'docs/.vitepress/config.ts': '' },
    ],
    [
      'Build it with: sphinx-build -M html docs docs/_build',
      { 'docs/conf.py': 'html_theme = "a"', 'docs/Makefile': '' },
    ],
    [
      'Build it with: jekyll build',
      { '_config.yml': 'theme: minima', 'index.html': PAGE, 'sitemap.xml': '---\n---\n' },
    ],
    ['(if public is its build, name that)', { 'mkdocs.yml': 'site_name: A', ...site('public') }],
    [
      'Build it with: cd website && npm run build',
      {
        ...astro('website'),
        'netlify.toml': '[build]\npublish="website/dist"',
        'package.json': manifest([], { build: 'tsc' }),
      },
    ],
    [`=http://localhost:3000 --start ${QUOTE}npm run start${QUOTE}`, { ...NEXT, 'next.config.js': '', ...site('out') }],
    ['Audit the live site', { 'wp-config.php': '<?php', 'index.php': '' }],
    ['a built site: dist, build.', { ...site('dist'), ...site('build') }],
    ['dist has pages, but no sitemap', { ...VITE, 'dist/index.html': PAGE }],
    [
      'If it is not built yet, run: npm run build',
      { 'package.json': manifest([], { build: 'make' }), ...site('test/fixtures') },
    ],
  ])('says "%s", once', async (words, files) => {
    const { cli } = sandbox({ '.git/HEAD': '', ...files });
    for (const { code, stderr } of await Promise.all([cli(['audit']), cli(['lint', '.'])])) {
      expect([code, stderr]).toEqual([2, expect.stringContaining(words)]);
      expect(stderr.split('Build it with').length).toBeLessThan(3);
    }
  });
});

describe('a workspace', () => {
  const members = {
    ...astro('apps/shop'),
    ...site('apps/shop/dist'),
    ...astro('apps/help'),
    ...astro('apps/old'),
    ...astro('examples/blog'),
    'apps/plugin/package.json': manifest(['astro'], { build: 'tsc' }),
    'apps/plugin/dist/index.js': '',
  };
  const patterns = ['./apps/*', 'examples/**', '!apps/old'];

  it.each([
    { 'package.json': JSON.stringify({ workspaces: patterns }) },
    { 'package.json': JSON.stringify({ workspaces: { packages: patterns } }) },
    { 'pnpm-workspace.yaml': `packages: ${JSON.stringify(patterns)} # all\r\n` },
  ])('passes only once every site is built: %j', async (top) => {
    const { cli, write } = sandbox({ ...top, ...members });
    const first = await cli(['audit', '--format', 'json']);
    const { targets, incomplete } = JSON.parse(first.stdout);
    expect([first.code, targets.length, incomplete]).toEqual([2, 1, [expect.stringMatching(/help is not built yet/)]]);

    write('apps/help/dist/index.html', PAGE.replaceAll('Shop', 'Help'));
    write('apps/help/dist/sitemap.xml', urlset(url('https://help.shop.example/')));
    const second = await cli(['audit', '--format', 'json']);
    expect([second.code, JSON.parse(second.stdout).targets.length]).toEqual([0, 2]);
    expect((await cli(['audit', '--base-url', SITE])).stderr).toContain('--base-url is for one site');
  });
});

describe('a run', () => {
  it('says which folder it found, and never runs the config', async () => {
    const { cli, path } = sandbox({ ...astro(), ...site('dist') });
    expect(await cli(['audit'])).toMatchObject({ code: 0, stdout: expect.stringContaining('dist (built by Astro)') });
    expect(existsSync(path('ran'))).toBe(false);
  });

  it("prefers the config's targets", async () => {
    const { cli } = sandbox({ ...astro(), ...site('dist'), ...site('a'), 'sitemapctl.config.yaml': 'targets: [a]' });
    expect(JSON.parse((await cli(['lint', '--format', 'json'])).stdout).targets).toEqual(['a']);
  });

  it('repairs only the build', async () => {
    const broken = urlset(url(`${SITE}a b`));
    const others = { 'public/sitemap.xml': broken, 'test/sitemap.xml': broken, 'sitemap.xml': broken };
    const { cli, read } = sandbox({ ...astro(), ...others, 'dist/sitemap.xml': broken });
    await cli(['lint', '--fix']);
    expect(read('dist/sitemap.xml')).toContain('a%20b');
    expect(Object.keys(others).map(read)).toEqual(Object.values(others));
  });

  it("gives a program the same, with the project's host and its settings", async () => {
    const { dir, path } = sandbox({ ...astro(), ...site('dist'), 'netlify.toml': '[build]\npublish = "dist"' });
    expect((await audit(dir)).hosting).toMatchObject([{ folder: path('dist'), hosts: ['Netlify'] }]);
    const { sites } = await lint([], { targets: [{ target: dir, baseUrl: SITE }] });
    expect(sites).toEqual([{ baseUrl: SITE, inferred: false }]);
  });
});
