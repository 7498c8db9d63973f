import { text } from 'node:stream/consumers';
import { expect, it } from 'vitest';
import { SITE, url, urlset } from '../../src/checks/example.js';
import { sandbox } from '../support/sandbox.js';
import { serve } from '../support/server.js';

it('submits every URL on a first deploy, with the key from the environment, and exits 1 when refused', async () => {
  const bodies = [];
  const server = await serve({
    '/indexnow': async (request) => ({ status: bodies.push(JSON.parse(await text(request))) === 1 ? 200 : 403 }),
  });
  const { cli } = sandbox({ 'sitemap.xml': urlset(url(SITE)) });
  const args = ['submit', 'sitemap.xml', '--against', server.url, '--endpoint', `${server.url}indexnow`];
  const env = { INDEXNOW_KEY: 'a1b2c3d4e5' };

  expect(await cli(args, { env })).toMatchObject({ code: 0, stdout: expect.stringContaining('accepted 1 of 1 URL') });
  expect(bodies).toEqual([{ host: 'www.shop.example', key: 'a1b2c3d4e5', urlList: [SITE] }]);
  const { code, stdout } = await cli([...args, '--format', 'json'], { env });
  expect([code, JSON.parse(stdout).batches[0].status]).toEqual([1, 403]);
});
