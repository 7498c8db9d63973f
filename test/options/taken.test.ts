import { expect, it } from 'vitest';
import { alternate, index, url, urlset } from '../../src/checks/example.js';
import { optionsFor } from '../../src/options/taken.js';
import { sandbox } from '../support/sandbox.js';
import { html, shop, UK } from '../support/shop.js';

it('leaves out what steers other commands, and keeps what describes the site', () => {
  const config = {
    against: 'old',
    shard: '1/2',
    sample: 0,
    baseUrl: UK,
    targets: [{ target: 'dist', against: 'old' }],
  };
  expect(optionsFor('urls', config)).toEqual({ baseUrl: UK, targets: [{ target: 'dist' }] });
  expect(optionsFor('audit', config)).toEqual(config);
});

it.each([
  ['inspect', UK, 'dist'],
  ['urls', 'dist'],
  ['generate', 'dist', '--from', 'sitemap', '--out', 'out'],
])('%s does not contact the previous site', async (...args) => {
  const previous = await shop(['fr']);
  const against = previous.url;
  const box = sandbox({
    'sitemapctl.config.json': JSON.stringify({ against, targets: [{ target: 'dist', baseUrl: UK, against }] }),
    'dist/sitemap.xml': index(`${UK}pages.xml`, `${against}other.xml`),
    'dist/pages.xml': urlset(url(UK, alternate('en', UK), alternate('fr', `${against}fr`))),
    'dist/index.html': html('', '<h1>Home</h1>'),
  });
  const { stdout, stderr } = await box.cli(args);
  expect([previous.requests, stdout + stderr]).toEqual([[], expect.stringContaining('other.xml')]);
});

it("lets --base-url beat a target's own in any command", async () => {
  const box = sandbox({
    'sitemapctl.config.json': JSON.stringify({ targets: [{ target: 'dist', baseUrl: 'https://old.example/' }] }),
    'dist/sitemap.xml': urlset(url(UK)),
    'dist/index.html': html('', '<h1>Home</h1>'),
  });
  const { stdout } = await box.cli(['inspect', '/', 'dist', '--base-url', UK, '--format', 'json']);
  expect(JSON.parse(stdout)).toMatchObject({ url: UK, page: { status: 200 } });
});
