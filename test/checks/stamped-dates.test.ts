import { expect, test } from 'vitest';
import { SITE, url, urlset } from '../../src/checks/example.js';
import { audit } from '../support/commands.js';
import { counts, exampleOf } from '../support/findings.js';
import { lintText, NOW } from '../support/lint.js';
import { serve } from '../support/server.js';

const section = (name, count, dateOf) =>
  Array.from({ length: count }, (_, n) => url(`${SITE}${name}/${n}`, `<lastmod>${dateOf(n)}</lastmod>`));
const before = (milliseconds) => new Date(Date.parse(NOW) - milliseconds).toISOString();
const POSTS = section('posts', 30, (n) => before((n + 1) * 1e8));

test('a section that has the time of the build is found among true dates', async () => {
  const result = await lintText(urlset(...POSTS, ...section('tags', 25, (n) => before(60_000 - n * 100))));
  expect(counts(result)).toEqual({ 'lastmod/uniform': 1 });
  expect(exampleOf(result, 'lastmod/uniform').message).toContain(`All 25 dated entries in ${SITE}tags/*`);
});

test.each([
  ['was imported at once, long ago', section('tags', 25, () => before(1e9))],
  ['is busy', section('tags', 25, (n) => before(n * 10_000))],
  ['has just had some of its pages changed', section('tags', 50, (n) => before(n < 25 ? 0 : n * 1e7))],
  ['is small', section('tags', 5, () => NOW)],
])('a section that %s is fine', async (_, entries) => {
  expect(counts(await lintText(urlset(...POSTS, ...entries)))).toEqual({});
});

test("even a small section is found when it has the time of the server's answer", async () => {
  const body = urlset(...POSTS, ...section('tags', 5, () => before(3_600_000)));
  const server = await serve({
    '/sitemap.xml': { headers: { date: new Date(before(3_600_000)).toUTCString() }, body },
  });
  const result = await audit(SITE, { map: { [SITE]: server.url }, sample: 0, now: NOW });
  expect(exampleOf(result, 'lastmod/uniform').message).toContain('which is the time of the request');
});
