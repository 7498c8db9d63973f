import { spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { createServer as createProxy } from 'node:http';
import { createSecureServer, createServer } from 'node:http2';
import { connect } from 'node:net';
import { setTimeout as sleep } from 'node:timers/promises';
import { afterEach, describe, expect, it, onTestFinished, vi } from 'vitest';
import { SITE, url, urlset } from '../../src/checks/example.js';
import { undiciTransport } from '../../src/site/undici-transport.js';
import { submit } from '../../src/submit/submit.js';
import { sandbox } from '../support/sandbox.js';
import { serve } from '../support/server.js';
import { html, numbered } from '../support/shop.js';
import { webFor } from '../support/web.js';

const NO_PROXIES = { http_proxy: '', https_proxy: '', no_proxy: '' };

afterEach(() => void vi.unstubAllEnvs());

function useProxies(settings) {
  for (const [name, value] of Object.entries({ ...NO_PROXIES, ...settings })) vi.stubEnv(name, value);
}

async function listen(server) {
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => void server.close());
  return `127.0.0.1:${server.address().port}`;
}

/** A site of 20 pages, which notes the HTTP versions that it is asked in and the most requests that were open. */
async function siteOn(server, scheme) {
  const site = { url: `${scheme}://${await listen(server)}/`, versions: new Set(), open: 0, peak: 0 };
  const sitemap = urlset(...numbered(`${site.url}p`, 20).map((href) => url(href)));
  server.on('request', async (request, response) => {
    site.versions.add(request.httpVersion);
    site.peak = Math.max(site.peak, ++site.open);
    await sleep(20);
    site.open--;
    if (request.url === '/sitemap.xml') response.writeHead(200, { 'content-type': 'application/xml' }).end(sitemap);
    else if (/^\/p\d/.test(request.url))
      response.writeHead(200, { 'content-type': 'text/html' }).end(html('', request.url));
    else response.writeHead(404).end();
  });
  return site;
}

async function auditOf(site, env = {}) {
  const args = ['audit', site.url, '--format', 'json', '--concurrency', '3'];
  const { stdout, stderr } = await sandbox().cli(args, { env: { ...NO_PROXIES, ...env } });
  return { checked: stdout && JSON.parse(stdout).coverage.pagesChecked, text: stdout + stderr };
}

describe('proxies', () => {
  it('pass on 100 KB of headers', async () => {
    const proxy = await serve({ '*': { headers: { 'content-security-policy': 'x'.repeat(100_000) } } });
    const site = await serve();
    useProxies({ http_proxy: proxy.url });
    expect(await webFor(site.url).get(site.url)).toMatchObject({ status: 200 });
  });

  it.each(['http', 'https'])('that cannot be used fail a request by %s, which is not sent directly', async (scheme) => {
    const site = await serve();
    const address = site.url.replace('http', scheme);
    useProxies({ [`${scheme}_proxy`]: (await serve()).url.replace('http', 'socks5') });
    expect((await webFor(address).get(address)).reason).toContain('must be http(s) URLs, unless NO_PROXY');
    expect(site.requests).toEqual([]);
  });

  it('that cannot be used do not matter to a host that NO_PROXY names', async () => {
    const site = await serve({ '/': 'direct' });
    const socks = (await serve()).url.replace('http', 'socks5');
    useProxies({ http_proxy: socks, https_proxy: socks, no_proxy: '127.0.0.1' });
    expect(await webFor(site.url).get(site.url)).toMatchObject({ status: 200 });
  });

  it('carry a submission, unless NO_PROXY names the endpoint', async () => {
    const [proxy, engine] = [await serve({ '*': '' }), await serve({ '*': '' })];
    const sitemap = sandbox().write('sitemap.xml', urlset(url(SITE)));
    for (const exempt of ['', '127.0.0.1']) {
      useProxies({ http_proxy: proxy.url, no_proxy: exempt });
      expect((await submit(sitemap, { all: true, key: 'a1b2c3d4', endpoint: `${engine.url}now` })).verdict).toBe(
        'pass',
      );
    }
    expect([...proxy.requests, ...engine.requests].map(({ path }) => path)).toEqual([`${engine.url}now`, '/now']);
  });
});

it('audits a server that speaks only HTTP/2 without TLS', async () => {
  const site = await siteOn(createServer(), 'http');
  expect([(await auditOf(site)).checked, site.peak]).toEqual([20, 3]);
});

// A body is handed over to the thread that reads it, and its memory with it.
// Where Node's pool is larger, a body that fits into one frame is copied to a thread, and may share its memory.
it.skipIf(Buffer.poolSize > 10_000)('gives HTTP/2 responses that arrive together memory of their own', async () => {
  const server = createServer();
  const origin = `http://${await listen(server)}`;
  const waiting = [];
  server.on('request', (request, response) => {
    if (request.url === '/first') response.end();
    else if (waiting.push(response) === 3) for (const each of waiting) each.end('x'.repeat(5000));
  });
  const transport = undiciTransport(5000);
  onTestFinished(() => transport.close());
  const get = (path) => transport.send({ origin, path, headers: {}, maxBytes: 1e6, timeout: 5000, guarded: false });
  await get('/first');
  const replies = await Promise.all(['/a', '/b', '/c'].map(get));
  expect(replies.map(({ body }) => body.buffer.byteLength)).toEqual([5000, 5000, 5000]);
});

describe.skipIf(spawnSync('openssl', ['version']).error)('over TLS', () => {
  async function secureSite({ name = 'IP:127.0.0.1', allowHTTP1 = false } = {}) {
    const box = sandbox();
    const request = 'req -x509 -newkey rsa:2048 -nodes -subj /CN=test -keyout key -out cert -addext';
    spawnSync('openssl', [...request.split(' '), `subjectAltName=${name}`], { cwd: box.dir });
    const site = await siteOn(
      createSecureServer({ key: box.read('key'), cert: box.read('cert'), allowHTTP1 }),
      'https',
    );
    return [site, { NODE_EXTRA_CA_CERTS: box.path('cert') }];
  }

  it.each([
    [false, '2.0'],
    [true, '1.1'],
  ])('a server that also speaks HTTP/1.1 (%s) is asked in HTTP/%s, within the limit', async (allowHTTP1, version) => {
    const [site, trust] = await secureSite({ allowHTTP1 });
    expect([(await auditOf(site, trust)).checked, [...site.versions], site.peak]).toEqual([20, [version], 3]);
  });

  it('HTTP/2 goes through a tunnel', async () => {
    const [site, trust] = await secureSite();
    const tunnels = new Set();
    const proxy = createProxy().on('connect', (request, client) => {
      tunnels.add(`https://${request.url}/`);
      const upstream = connect(Number(new URL(site.url).port), '127.0.0.1');
      for (const socket of [client, upstream]) socket.on('error', () => undefined);
      client.write('HTTP/1.1 200 OK\r\n\r\n');
      client.pipe(upstream).pipe(client);
    });
    const { checked } = await auditOf(site, { ...trust, https_proxy: await listen(proxy) });
    expect([checked, [...tunnels]]).toEqual([20, [site.url]]);
  });

  it('a certificate for another name is told from one that is not trusted', async () => {
    const [site, trust] = await secureSite({ name: 'DNS:other.example', allowHTTP1: true });
    expect((await auditOf(site, trust)).text).toContain('the TLS certificate is for another host name');
    expect((await auditOf(site)).text).toContain('the TLS certificate is not trusted');
  });
});
