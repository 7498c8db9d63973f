import { gzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { index, SITE, url, urlset } from '../../src/checks/example.js';
import { readEntries } from '../../src/index.js';
import { audit, lint } from '../support/commands.js';
import { exampleOf } from '../support/findings.js';
import { sandbox } from '../support/sandbox.js';
import { serve } from '../support/server.js';
import { html, redirectTo, shop } from '../support/shop.js';

const longList = (count) => Array.from({ length: count }, (_, n) => `${SITE}${n}/${'x'.repeat(1900)}\n`).join('');
const compressed = (text) => ({ headers: { 'content-encoding': 'gzip' }, body: gzipSync(text, { level: 1 }) });

test('a remote sitemap of over 100 MiB is read whole for its entries', async () => {
  const server = await serve({ '/big.txt': compressed(longList(56_000)) });
  let last;
  let count = 0;
  for await (last of readEntries(`${server.url}big.txt`)) count++;
  expect([count, last.url]).toEqual([56_000, `${SITE}55999/${'x'.repeat(1900)}`]);
});

test('a large sitemap that was fetched ahead of its turn is read whole, and ends the fetching ahead', async () => {
  const names = ['a', 'b', 'c', 'd', 'e', 'f'].map((name) => `${name}.txt`);
  const site = await shop([], SITE);
  site.routes['/sitemap.xml'] = index(...names.map((name) => SITE + name));
  const large = compressed(longList(9000));
  for (const name of names) site.routes[`/${name}`] = name === 'a.txt' ? `${SITE}\n` : large;
  const result = await audit(SITE, { map: { [SITE]: site.url }, sample: 0, jobs: 1 });
  expect(result.sitemaps.map(({ entries, complete }) => complete && entries)).toEqual([6, 1, ...Array(5).fill(9000)]);
  expect([site.hits('/b.txt').length, site.hits('/f.txt').length]).toEqual([2, 1]);
});

test.each([true, false])('shows the redirect that leads a sitemap to a 404; named in robots.txt: %s', async (named) => {
  const site = await shop([]);
  if (!named) delete site.routes['/robots.txt'];
  site.routes['/sitemap.xml'] = redirectTo('/en/sitemap.xml');
  expect(exampleOf(await audit(site.url), 'file/unreadable')).toMatchObject({
    message: `${site.url}sitemap.xml redirects to ${site.url}en/sitemap.xml, which answers 404.`,
    remedy: expect.stringContaining('Exempt the sitemap'),
  });
});

test('a 404 with a sitemap for its body is told to mend the status, and is no first deploy', async () => {
  const site = await shop([]);
  delete site.routes['/robots.txt'];
  site.routes['/sitemap.xml'] = { status: 404, body: urlset(url(SITE)) };
  expect(exampleOf(await audit(site.url), 'file/unreadable')).toMatchObject({
    message: expect.stringContaining('answers 404, although its body is a sitemap'),
    remedy: expect.stringContaining('status 200'),
  });
  const compared = await lint(sandbox().write('sitemap.xml', urlset(url(SITE))), { against: site.url });
  expect(compared.verdict).toBe('incomplete');
});

test('an index that lists pages is told so, served or in a folder', async () => {
  const site = await shop(['boots']);
  site.routes['/sitemap.xml'] = index(`${site.url}boots`);
  const box = sandbox({ 'sitemap.xml': index(`${SITE}boots/`, `${SITE}gone.xml`), 'boots/index.html': html() });
  expect(exampleOf(await audit(site.url), 'file/not-a-sitemap').remedy).toContain('list pages');
  const { examples } = (await lint(box.dir)).findings[0];
  expect(examples.map(({ remedy }) => remedy)).toEqual([expect.stringContaining('list pages'), undefined]);
});

test('the URL of one page says that the whole site was read, or what to run', async () => {
  const site = await shop(['products/boots']);
  const page = `${site.url}products/boots`;
  expect((await audit(page)).notes).toEqual([expect.stringContaining(`those of the whole site ${site.url} were read`)]);
  delete site.routes['/robots.txt'];
  expect(exampleOf(await audit(page), 'file/unreadable').remedy).toContain(`sitemapctl audit ${site.url.slice(0, -1)}`);
});

test('a missing robots.txt is told which line to publish', async () => {
  const result = await audit(sandbox({ 'sitemap.xml': urlset(url('https://boots.example/')) }).dir, { sample: 0 });
  expect(exampleOf(result, 'robots/no-sitemap').remedy).toBe(
    'Publish a robots.txt with the line "Sitemap: https://boots.example/sitemap.xml".',
  );
});
