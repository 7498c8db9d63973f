import { describe, expect, it } from 'vitest';
import { SITE, url, urlset } from '../../src/checks/example.js';
import { loadConfig } from '../../src/options/load.js';
import { sandbox } from '../support/sandbox.js';

describe('init', () => {
  it('writes a config that the next run uses, and never a second one', async () => {
    const { cli, read } = sandbox({ 'sitemap.xml': urlset(url('https://other.example/')) });
    expect((await cli(['init', '--base-url', SITE])).code).toBe(0);
    expect((await cli(['lint', 'sitemap.xml'])).stdout).toContain('url/scope');

    const written = read('sitemapctl.config.yaml');
    for (const args of [['init'], ['init', 'sitemapctl.config.json']]) {
      expect(await cli(args)).toMatchObject({ code: 2, stderr: expect.stringContaining('config.yaml exists already') });
    }
    expect(read('sitemapctl.config.yaml')).toBe(written);
  });

  it.each(['yaml', 'ts', 'mjs', 'json'])(
    'writes .%s, valid as it is and with its suggestions turned on',
    async (extension) => {
      const { cli, path, read, write } = sandbox();
      await cli(['init', `a.${extension}`]);
      const { $schema, ...config } = await loadConfig(path(`a.${extension}`));
      expect([config, $schema !== undefined]).toEqual([{ preset: 'recommended' }, extension === 'json']);

      const turnedOn = read(`a.${extension}`).replace(/(#|\/\/) (?=\w+: )/g, '');
      const keys = Object.keys(await loadConfig(write(`b.${extension}`, turnedOn)));
      expect(keys).toHaveLength(extension === 'json' ? 2 : 8);
    },
  );

  const astro = (root, settings, listed) => ({
    [`${root}/package.json`]: '{ "dependencies": { "astro": "7" }, "scripts": { "build": "astro build" } }',
    [`${root}/astro.config.mjs`]: `export default { ${settings} };`,
    ...(listed && { [`${root}/dist/sitemap-0.xml`]: urlset(url(listed)) }),
  });

  it.each([
    [`site: '${SITE}'`, SITE, SITE],
    [`site: '${SITE}', base: '/help'`, `${SITE}help/`, `${SITE}help/`],
    [`site: '${SITE}'`, undefined, SITE],
    [`site: '${SITE}', base: process.env.BASE`, undefined, undefined],
    [`site: '${SITE}'`, 'https://other.example/', undefined],
    [`/* site: '${SITE}' */`, SITE, undefined],
    ["site: 'https://example.com'", 'https://example.com/', undefined],
    ["site: 'https://localhost:4321'", undefined, undefined],
  ])('with %s and a sitemap of %s, writes the base URL %s', async (settings, listed, baseUrl) => {
    const { cli, path } = sandbox(astro('.', settings, listed));
    const { stdout } = await cli(['init']);
    const config = await loadConfig(path('sitemapctl.config.yaml'));
    expect([config.baseUrl, config.targets]).toEqual([baseUrl, [{ target: path(listed ? 'dist' : '') }]]);
    expect(stdout.includes('npm run build')).toBe(!listed);
  });

  it('gives each site of a workspace its own URL, by paths from the config', async () => {
    const help = 'https://help.shop.example/';
    const { cli, read } = sandbox({
      'package.json': '{ "workspaces": ["apps/*"] }',
      'ci/.keep': '',
      ...astro('apps/help', `site: '${help}'`, help),
      ...astro('apps/shop', '', SITE),
    });
    await cli(['init', 'ci/a.json', '--base-url', SITE]);
    expect(JSON.parse(read('ci/a.json')).targets).toEqual([
      { target: '../apps/help/dist', baseUrl: help },
      { target: '../apps/shop/dist', baseUrl: SITE },
    ]);
    expect((await cli(['lint', '--config', 'ci/a.json'])).code).toBe(0);
    expect((await cli(['init', '--base-url', 'https://other.example/'])).stdout).toContain('without targets');
  });

  it('refuses a name or a URL that it cannot use', async () => {
    const { cli } = sandbox();
    expect((await cli(['init', 'config.toml'])).stderr).toContain('ends in .yaml');
    expect((await cli(['init', '--base-url', 'shop'])).stderr).toContain('is not a base URL');
  });
});
