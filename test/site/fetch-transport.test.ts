import nock from 'nock';
import { expect, it, onTestFinished } from 'vitest';
import { audit } from '../support/commands.js';
import { counts } from '../support/findings.js';
import { serve } from '../support/server.js';
import { shop } from '../support/shop.js';
import { webFor } from '../support/web.js';

it("uses the caller's fetch, with the same redirects, retries and cap", async () => {
  const { url, requests } = await serve();
  onTestFinished(() => nock.cleanAll());
  const scope = nock(url, { reqheaders: { 'x-key': 'k' } });
  scope.get('/a').reply(302, '', { location: '/b' }).get('/b').reply(503).get('/b').reply(200, 'from nock');
  const { get } = webFor(url, { fetch, headers: { 'X-Key': 'k' } });
  expect(await get(`${url}a`, { follow: true, maxBytes: 4 })).toMatchObject({
    body: Buffer.from('from'),
    truncated: true,
  });
  expect([scope.isDone(), requests]).toEqual([true, []]);
});

it('holds the deadline for a fetch that never answers', async () => {
  const { url } = await serve();
  const { get } = webFor(url, { fetch: () => new Promise(() => {}), timeout: 0.05 });
  expect(await get(url)).toMatchObject({ reason: expect.stringContaining('timed out') });
});

it.each([
  [['bingbot: nofollow', 'noindex'], 'incomplete', {}],
  [['noindex', 'bingbot: nofollow'], 'fail', { 'page/noindex': 1 }],
  [['bingbot: nofollow', 'googlebot: noindex'], 'fail', { 'page/noindex': 1 }],
  [['bingbot: noindex', 'nofollow'], 'pass', {}],
])('judges the joined X-Robots-Tag headers %j only where they are clear', async (values, verdict, errors) => {
  const site = await shop(['a', 'b']);
  site.routes['/a'] = { headers: { 'x-robots-tag': values }, body: site.routes['/a'] };
  const result = await audit(site.url, { fetch });
  expect([result.verdict, counts(result, 'error')]).toEqual([verdict, errors]);
});
