import { setTimeout as sleep } from 'node:timers/promises';
import { brotliCompressSync, deflateRawSync, deflateSync, gzipSync } from 'node:zlib';
import { describe, expect, it, onTestFinished, vi } from 'vitest';
import { parseRetryAfter } from '../../src/site/trouble.js';
import { accessSettings } from '../../src/site/settings.js';
import { serve } from '../support/server.js';
import { numbered, redirectTo } from '../support/shop.js';
import { webFor } from '../support/web.js';

async function site(routes, options = {}) {
  const server = await serve(routes);
  const { web, get } = webFor(server.url, options);
  return { ...server, web, get: (path, more = {}) => get(server.url + path, more) };
}

const inTurn =
  (...answers) =>
  () =>
    answers.length > 1 ? answers.shift() : answers[0];

describe('bodies', () => {
  it.each([
    ['gzip', gzipSync],
    ['deflate', deflateSync],
    ['deflate', deflateRawSync],
    ['br', brotliCompressSync],
    ['gzip, br', (text) => brotliCompressSync(gzipSync(text))],
  ])('unpacks %s, up to the cap', async (coding, pack) => {
    const headers = { 'content-encoding': coding };
    const { get } = await site({
      '/a': { headers, body: pack('hello') },
      '/bomb': { headers, body: pack(' '.repeat(5e6)) },
    });
    expect(await get('a')).toMatchObject({ body: Buffer.from('hello'), truncated: false });
    const bomb = await get('bomb');
    expect([bomb.body.length, bomb.truncated]).toEqual([100_000, true]);
  });

  it('does not take a cut-off gzip body for the whole', async () => {
    const { get } = await site({
      '/a': { headers: { 'content-encoding': 'gzip' }, body: gzipSync('hello').subarray(0, 15) },
    });
    expect(await get('a')).toMatchObject({ kind: 'unchecked', reason: expect.stringContaining('unpacked') });
  });

  it('accepts 100 KB of headers', async () => {
    const { get } = await site({ '/a': { headers: { 'content-security-policy': 'x'.repeat(100_000) } } });
    expect(await get('a')).toMatchObject({ status: 200 });
  });
});

describe('retries', () => {
  it('get past a passing fault', async () => {
    const { get } = await site({ '/a': inTurn({ status: 502 }, { status: 429 }, 'fine') });
    expect(await get('a')).toMatchObject({ status: 200 });
  });

  it.each([
    [404, 1, { status: 404 }],
    [500, 3, { status: 500 }],
    [429, 4, { kind: 'unchecked' }],
  ])('of a lasting %i end after %i', async (status, tries, expected) => {
    const { get, requests } = await site({ '/a': { status } });
    expect(await get('a')).toMatchObject(expected);
    expect(requests).toHaveLength(tries);
  });

  it('hold the whole host back for Retry-After', async () => {
    const times = [];
    const answer = inTurn({ status: 503, headers: { 'retry-after': '1' } }, 'fine');
    const { get } = await site({ '*': () => (times.push(performance.now()), answer()) });
    const first = get('a');
    await vi.waitUntil(() => times.length > 0);
    await sleep(300);
    await Promise.all([first, get('b')]);
    expect(Math.min(...times.slice(1)) - times[0]).toBeGreaterThan(990);
  });

  it('end at once when the wait is past the cap', async () => {
    const { get, requests } = await site({ '/a': { status: 503, headers: { 'retry-after': '86400' } } });
    expect(await get('a')).toMatchObject({ kind: 'unchecked', reason: expect.stringContaining('over a minute') });
    expect(requests).toHaveLength(1);
  });

  it.each([
    ['120', 120_000],
    ['Sun, 06 Nov 1994 08:49:37 GMT', 7000],
    ['Sunday, 06-Nov-94 08:49:37 GMT', 7000],
    ['Sun Nov  6 08:49:37 1994', 7000],
    ['Sun, 06 Nov 1994 08:00:00 GMT', 0],
    ['-1', undefined],
    ['soon', undefined],
  ])('read Retry-After: %s', (value, expected) => {
    expect(parseRetryAfter(value, 'Sun, 06 Nov 1994 08:49:30 GMT')).toBe(expected);
  });
});

it.each([
  { status: 403, headers: { 'cf-mitigated': 'challenge' } },
  { status: 202, headers: { 'x-amzn-waf-action': 'challenge' } },
  { status: 503, body: '<title>Just a moment...</title>' },
])('takes %j for a firewall', async (answer) => {
  const { get } = await site({ '/a': answer });
  expect(await get('a')).toMatchObject({ kind: 'unchecked', reason: expect.stringContaining('firewall') });
});

it('keeps to the concurrency and the rate, which shards divide', async () => {
  let [open, peak] = [0, 0];
  const slow = async () => {
    peak = Math.max(peak, ++open);
    await sleep(30);
    open--;
    return 'fine';
  };
  const limited = await site({ '*': slow }, { concurrency: 3 });
  await Promise.all(numbered('p', 20).map((path) => limited.get(path)));
  expect(peak).toBe(3);

  const paced = await site({ '*': 'fine' }, { rate: 100, rateShares: accessSettings({ shard: '1/4' }).rateShares });
  const start = performance.now();
  await Promise.all(numbered('p', 11).map((path) => paced.get(path)));
  expect(performance.now() - start).toBeGreaterThan(390);
});

it('follows redirects, and gives the last of a loop', async () => {
  const { get, url } = await site({
    '/a': redirectTo(Buffer.from('/café').toString('latin1')),
    '/caf%C3%A9': 'fine',
    '/x': redirectTo('y'),
    '/y': redirectTo('x'),
  });
  expect(await get('a', { follow: true })).toMatchObject({
    status: 200,
    url: `${url}caf%C3%A9`,
    redirects: [`${url}a`],
  });
  expect(await get('x', { follow: true })).toMatchObject({ status: 301, location: `${url}x` });
});

it('sees no redirect in a server that respells escapes', async () => {
  const { get } = await site({ '/caf%C3%A9': redirectTo('/caf%c3%a9'), '/caf%c3%a9': 'fine' });
  expect(await get('caf%c3%a9')).toMatchObject({ status: 200 });
});

it('says who it is', async () => {
  const { get, requests } = await site({});
  await get('a');
  expect(requests[0].headers['user-agent']).toMatch(/^sitemapctl\/\d/);
});

it('ends open and waiting requests on abort', async () => {
  const controller = new AbortController();
  const { get } = await site({ '*': () => controller.abort() }, { signal: controller.signal, concurrency: 1 });
  const answers = await Promise.all([get('a'), get('b')]);
  expect(answers.map(({ reason }) => reason)).toEqual(Array(2).fill('the run was interrupted'));
});

it('names the proxy when it turns a tunnel down', async () => {
  const proxy = await serve();
  onTestFinished(() => void vi.unstubAllEnvs());
  vi.stubEnv('https_proxy', proxy.url);
  vi.stubEnv('no_proxy', '');
  const url = (await serve()).url.replace('http:', 'https:');
  expect(await webFor(url).get(url)).toMatchObject({ reason: expect.stringContaining('the proxy refused') });
});

it('goes through HTTP_PROXY, unless NO_PROXY names the host', async () => {
  const proxy = await serve({ '*': 'from the proxy' });
  onTestFinished(() => void vi.unstubAllEnvs());
  const ask = async (noProxy) => {
    for (const name of ['http_proxy', 'no_proxy']) vi.stubEnv(name, undefined);
    vi.stubEnv('HTTP_PROXY', proxy.url.replace('http://', ''));
    vi.stubEnv('NO_PROXY', noProxy);
    return (await (await site({ '/a': 'direct' })).get('a')).body.toString();
  };
  expect([await ask(''), await ask('127.0.0.1')]).toEqual(['from the proxy', 'direct']);
  expect(proxy.requests.map(({ path }) => path)).toEqual([expect.stringMatching(/^http:\/\/127.0.0.1:\d+\/a$/)]);
});
