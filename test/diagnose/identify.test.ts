import { describe, expect, it } from 'vitest';
import { url, urlset } from '../../src/checks/example.js';
import {
  astroProject,
  astroSources,
  builtFiles,
  BY_HUGO,
  NOINDEX,
  settingsOf,
  withoutSlashes,
} from '../support/built-project.js';
import { audit, lint } from '../support/commands.js';
import { sandbox } from '../support/sandbox.js';
import { html, redirectTo, shop, UK } from '../support/shop.js';

const LOCAL = { base: 'http://localhost:1313/' };
const BY_WORDPRESS = '<meta name="generator" content="WordPress 6.8">';
const generatorsOf = ({ settings = [] }) => settings.map(({ generator, file }) => [generator, file !== undefined]);

describe('the generator of a folder', () => {
  it.each([
    ['its project', { ...astroSources(), ...builtFiles(LOCAL) }, 'dist', [['Astro', true]]],
    ['its pages', builtFiles({ ...LOCAL, head: BY_HUGO }), 'dist', [['Hugo', false]]],
    [
      'its pages, within the project of another',
      { ...astroSources(), ...builtFiles({ ...LOCAL, head: BY_HUGO }) },
      'dist',
      [['Hugo', false]],
    ],
    [
      'nothing, in a folder that the project did not build',
      { ...astroSources(), ...builtFiles({ ...LOCAL, folder: 'test/site' }) },
      'test/site',
      [],
    ],
    ['nothing', builtFiles(LOCAL), 'dist', []],
  ])('is known from %s', async (_, files, folder, expected) => {
    const result = await lint(sandbox(files).path(folder));
    expect(result.findings[0].check).toBe('url/private-host');
    expect(generatorsOf(result)).toEqual(expected);
  });

  it('is not blamed for a sitemap that it only copied', async () => {
    const listed = withoutSlashes();
    const result = await audit(astroProject({ listed }, { 'public/sitemap.xml': urlset(...listed) }).path('dist'));
    expect(result.settings).toBeUndefined();
    expect(Object.values(result.sources)).toEqual([expect.stringMatching(/public\/sitemap\.xml$/)]);
  });

  it('gets the right line in a config with a byte order mark and CRLF', async () => {
    const config = '\ufefftitle = "Shop"\r\n\r\n\r\n  baseURL = "/"\r\n';
    const box = sandbox({ 'hugo.toml': config, ...builtFiles({ ...LOCAL, folder: 'public' }) });
    expect(settingsOf(await lint(box.path('public')))).toEqual([['site-url', 'hugo.toml:4', 'url/private-host']]);
  });
});

describe('the generator of a live site', () => {
  async function liveSite(paths, answer) {
    const site = await shop(paths, UK);
    for (const path of ['', ...paths]) site.routes[`/${path}`] = answer(path);
    const run = (options = {}) => audit(UK, { map: { [UK]: site.url }, ...options });
    return { ...site, run, timesHome: () => site.requests.filter(({ path }) => path === '/').length };
  }

  it('is known from the pages that the audit reads anyway', async () => {
    const site = await liveSite(['', 'a', 'b'], (path) => html(BY_WORDPRESS + NOINDEX, `<h1>Page ${path}</h1>`));
    const result = await site.run();
    expect(settingsOf(result)).toEqual([['hidden-site', '', 'page/noindex']]);
    expect(site.timesHome()).toBe(1);
  });

  it('is not blamed for a noindex that only the server adds', async () => {
    const headers = { 'x-robots-tag': 'noindex' };
    const site = await liveSite(['', 'a', 'b'], (path) => ({
      headers,
      body: html(BY_WORDPRESS, `<h1>Page ${path}</h1>`),
    }));
    const result = await site.run();
    expect(result.findings[0]).toMatchObject({ check: 'page/noindex', count: 3 });
    expect(result.settings).toBeUndefined();
  });

  it.each([
    ['asks once for the home page where no page was read', '', {}, 1],
    ['leaves it where robots.txt says so', 'User-agent: *\nDisallow: /$\n', {}, 0],
    ['leaves it with --sample 0', '', { sample: 0 }, 0],
  ])('%s', async (_, rules, options, times) => {
    const site = await liveSite([], () => html(BY_HUGO));
    site.routes['/sitemap.xml'] = urlset(url('http://localhost:1313/'), url('http://localhost:1313/a/'));
    site.routes['/robots.txt'] = `${rules}Sitemap: ${UK}sitemap.xml\n`;
    const result = await site.run(options);
    expect([site.timesHome(), generatorsOf(result).length]).toEqual([times, times]);
  });

  it('is told where all pages have moved to', async () => {
    const NEW = 'https://shop.example/';
    const moved = await shop(['', 'a', 'b'], NEW);
    moved.routes['/'] = html(BY_HUGO);
    const site = await liveSite(['', 'a', 'b'], (path) => redirectTo(NEW + path));
    const result = await site.run({ map: { [UK]: site.url, [NEW]: moved.url } });
    expect(settingsOf(result)).toEqual([['site-url', '', 'page/redirect']]);
    expect(result.settings[0].remedy).toContain(`"${NEW}"`);
  });
});
