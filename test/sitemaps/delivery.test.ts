import { brotliCompressSync, deflateSync, gzipSync } from 'node:zlib';
import { describe, expect, test } from 'vitest';
import { SITE, url, urlset } from '../../src/checks/example.js';
import { fileUnreliable } from '../../src/checks/file/unreliable.js';
import { HostClient } from '../../src/site/host-client.js';
import { Pacer } from '../../src/site/pacer.js';
import { audit } from '../support/commands.js';
import { counts, exampleOf } from '../support/findings.js';
import { serve } from '../support/server.js';

const XML = urlset(url(SITE));
const DAY = 86_400;

async function auditAnswer(answer, name = 'sitemap.xml', options = {}) {
  const server = await serve({ '/robots.txt': `Sitemap: ${SITE}${name}\n`, [`/${name}`]: answer });
  return audit(SITE, { map: { [SITE]: server.url }, sample: 0, ...options });
}

const encoded = (coding, body) => ({ headers: { 'content-encoding': coding }, body });

describe('Content-Encoding', () => {
  test.each([
    ['gzip', 'sitemap.xml', XML, 'not compressed'],
    ['br', 'sitemap.xml', XML, 'not compressed'],
    ['deflate', 'sitemap.txt', `${SITE}\n`, 'not compressed'],
    ['zstd', 'sitemap.xml', XML, 'not compressed'],
    ['gzip', 'sitemap.xml.gz', XML, 'not compressed'],
    ['br', 'sitemap.xml.gz', gzipSync(XML), 'gzip and not br'],
    ['compress', 'sitemap.xml.gz', gzipSync(XML), 'gzip and not compress'],
    ['deflate', 'sitemap.xml', gzipSync(XML), 'gzip and not deflate'],
    ['gzip, gzip', 'sitemap.xml', gzipSync(XML), 'not compressed in all those ways'],
    ['gzip', 'sitemap.xml', gzipSync(gzipSync(XML)), 'still gzipped'],
  ])('%#: %s on %s is one error, and the file is read', async (coding, name, body, words) => {
    const result = await auditAnswer(encoded(coding, body), name);
    expect([counts(result), result.verdict, result.totals.urls]).toEqual([{ 'file/content-encoding': 1 }, 'fail', 1]);
    expect(exampleOf(result, 'file/content-encoding').message).toMatch(
      new RegExp(`Content-Encoding "${coding}".*${words}`),
    );
  });

  test.each([
    ['gzip', brotliCompressSync(XML)],
    ['gzip', deflateSync(XML)],
    ['gzip', gzipSync(XML).subarray(0, -12)],
    ['zstd', Buffer.from('28b52ffd2000010000', 'hex')],
  ])('%#: %s on bytes that cannot be read is named', async (coding, body) => {
    const result = await auditAnswer(encoded(coding, body));
    expect(counts(result)).toEqual({ 'file/unreadable': 1 });
    expect(exampleOf(result, 'file/unreadable').message).toContain(`Content-Encoding "${coding}"`);
  });

  test("is named when the caller's fetch fails to unpack", async () => {
    const result = await auditAnswer(encoded('gzip', XML), 'sitemap.xml', { fetch });
    expect(exampleOf(result, 'file/unreadable').message).toContain('Content-Encoding "gzip"');
  });

  test.each([
    ['gzip', 'sitemap.xml', gzipSync(XML)],
    ['X-Gzip', 'sitemap.xml.gz', gzipSync(XML)],
    ['gzip', 'sitemap.xml.gz', gzipSync(gzipSync(XML))],
    ['br', 'sitemap.xml.gz', brotliCompressSync(XML)],
    ['identity', 'sitemap.xml', XML],
  ])('%#: %s on %s is fine', async (coding, name, body) => {
    const result = await auditAnswer(encoded(coding, body), name);
    expect([counts(result), result.totals.urls]).toEqual([{}, 1]);
  });

  test('that names no compression is a warning', async () => {
    const result = await auditAnswer(encoded('UTF-8', XML));
    expect([counts(result, 'warning'), result.verdict]).toEqual([{ 'file/content-encoding': 1 }, 'pass']);
  });
});

describe('a first try that fails', () => {
  const afterStatus = (status) => {
    const answers = [{ status }];
    return auditAnswer(() => answers.shift() ?? XML);
  };

  test.each([500, 503, 504, 408])('with %i is named', async (status) => {
    const result = await afterStatus(status);
    expect(counts(result)).toEqual({ 'file/unreliable': 1 });
    expect(exampleOf(result, 'file/unreliable').message).toContain(`answered ${status}`);
  });

  test("with 429 is not the site's fault", async () => {
    expect(counts(await afterStatus(429))).toEqual({});
  });
});

describe('the effort of a request', () => {
  const reply = (status) => ({ status, headers: {}, body: Buffer.alloc(0), truncated: false });
  const exchange = { origin: 'http://127.0.0.1', path: '/', headers: {}, maxBytes: 1, timeout: 1, guarded: false };
  const newPacer = () => new Pacer({ connections: 4, rate: Infinity });

  test('counts the wait for the server, and not that for our turn', async () => {
    let clock = 0;
    const pacer = Object.assign(newPacer(), { turn: async () => void (clock += 60_000) });
    const client = new HostClient({ send: async () => ((clock += 21_000), reply(200)) }, pacer, () => clock);
    expect((await client.get(exchange)).effort).toEqual({ failedWith: [], waited: 21_000 });
  });

  test('leaves out a 503 that came while we had other requests open', async () => {
    const statuses = [503, 502];
    const client = new HostClient({ send: async () => reply(statuses.shift() ?? 200) }, newPacer());
    const answers = await Promise.all([client.get(exchange), client.get(exchange)]);
    expect(answers.map(({ effort }) => effort.failedWith)).toEqual([[], [502]]);
  });

  test.each([
    [21_000, 1000, [], ['A request for the sitemap took 21 seconds.']],
    [29_000, 1000, [504], ['The sitemap answered 504, and came only when asked again. One try took 29 seconds.']],
    [5000, 1000, [], []],
    [21_000, 50e6, [], []],
  ])('of %i ms for %i bytes, after %j', (waited, bytes, failedWith, messages) => {
    const found = [];
    fileUnreliable.file({ bytes, http: { delivery: { failedWith, waited } } }, (detail) => found.push(detail));
    // The baseline knows a finding by its subject, so that may not hold the time.
    expect(found).toEqual(messages.map((message) => ({ message })));
  });
});

describe('a cached copy', () => {
  const longAgo = new Date(Date.now() - 40.5 * DAY * 1000).toUTCString();

  test.each([
    [{ age: `${40 * DAY}` }, 'warning'],
    [{ date: longAgo }, 'warning'],
    [{ age: `${40 * DAY}`, 'x-vercel-cache': 'HIT' }, 'info'],
  ])('with %j has its age named', async (headers, severity) => {
    const result = await auditAnswer({ headers, body: XML });
    expect(counts(result, severity)).toEqual({ 'file/stale-cache': 1 });
    expect(exampleOf(result, 'file/stale-cache').message).toContain('40 days old');
  });

  test.each([{ age: `${DAY}` }, { age: 'soon' }, { 'last-modified': longAgo }])('with %j is fine', async (headers) => {
    expect(counts(await auditAnswer({ headers, body: XML }))).toEqual({});
  });
});
