import { gzipSync } from 'node:zlib';
import { expect, it } from 'vitest';
import { audit } from '../support/commands.js';
import { counts } from '../support/findings.js';
import { numbered, redirectTo, shop } from '../support/shop.js';

const HTML = { 'content-type': 'text/html' };

function flood(response, chunk) {
  const write = () => response.destroyed || response.write(chunk, write);
  write();
}

const UNJUDGED = {
  resets: (request) => void request.socket.resetAndDestroy(),
  stalls: () => {},
  'drips bytes': (_, response) => {
    const timer = setInterval(() => response.write('x'), 20);
    response.on('close', () => clearInterval(timer)).writeHead(200, HTML);
  },
  'ends early': (_, response) =>
    void response.writeHead(200, { 'content-length': 500 }).write('<html>', () => response.destroy()),
  'speaks no HTTP': (request) => void request.socket.end('SSH-2.0\r\n\r\n'),
  'sends endless headers': ({ socket }) => (
    socket.write('HTTP/1.1 200 OK\r\n'),
    flood(socket, `x: ${'y'.repeat(5000)}\r\n`)
  ),
  'sends broken gzip': { headers: { 'content-encoding': 'gzip' }, body: 'not gzip' },
  throttles: { status: 429 },
};

it.each(Object.keys(UNJUDGED))('a page that %s is unchecked, not sound and not broken', async (name) => {
  const site = await shop(['fine', 'bad']);
  site.routes['/bad'] = UNJUDGED[name];
  const result = await audit(site.url, { timeout: 1 });
  expect([result.verdict, counts(result), result.coverage.pagesChecked]).toEqual(['incomplete', {}, 1]);
  expect(result.pages.unchecked).toMatchObject([
    { count: 1, code: 'no-answer', reason: expect.not.stringContaining('the request failed') },
  ]);
});

it.each([
  ['has no end', (_, response) => flood(response.writeHead(200, HTML), 'x'.repeat(65_536)), 'page/too-large'],
  [
    'unpacks to 50 MB',
    { headers: { 'content-encoding': 'gzip' }, body: gzipSync(Buffer.alloc(5e7, 'x')) },
    'page/too-large',
  ],
  ['redirects to itself', redirectTo('/bad'), 'page/status'],
  ['redirects for ever', ({ url }) => redirectTo(`${url}x`), 'page/status'],
  ['redirects nowhere', { status: 302 }, 'page/status'],
  ['redirects to a file', redirectTo('file:///index.html'), 'page/status'],
])('a page that %s is a finding', async (_, answer, check) => {
  const site = await shop(['fine', 'bad']);
  site.routes['/bad'] = site.routes['*'] = answer;
  expect(counts(await audit(site.url, { checks: { 'page/soft-404': 'off' } }), 'error', 'warning')).toEqual({
    [check]: 1,
  });
});

it('gets every page from a host that throttles above its own rate', async () => {
  const site = await shop(numbered('p', 80));
  const recent = [];
  for (const path of numbered('/p', 80)) {
    const page = site.routes[path];
    site.routes[path] = () => {
      const now = performance.now();
      return recent.filter((time) => time > now - 100).length >= 5 ? { status: 429 } : (recent.push(now), page);
    };
  }
  const result = await audit(site.url);
  expect([result.verdict, result.coverage.pagesChecked]).toEqual(['pass', 80]);
});
