import { describe, expect, it, onTestFinished, vi } from 'vitest';
import { alternate, url, urlset } from '../../src/checks/example.js';
import { undiciTransport } from '../../src/site/undici-transport.js';
import { audit } from '../support/commands.js';
import { counts } from '../support/findings.js';
import { serve } from '../support/server.js';
import { alternateTo, canonicalTo, FR, html, numbered, redirectTo, UK } from '../support/shop.js';
import { webFor } from '../support/web.js';

// Public hosts exist only in this table, and only `pretend` answers for them.
vi.mock('node:dns/promises', () => {
  const addresses = {
    'www.shop.example': ['203.0.113.1'],
    'fr.shop.example': ['203.0.113.2', '203.0.113.1'],
    'cdn.example': ['203.0.113.9'],
    'inside.example': ['203.0.113.9', '127.0.0.1'],
    'loopback.example': ['127.0.0.1'],
  };
  return {
    lookup: async (name) => {
      if (!addresses[name]) throw Object.assign(new Error(name), { code: 'ENOTFOUND' });
      return addresses[name].map((address) => ({ address, family: 4 }));
    },
  };
});

function pretend(answer = () => '') {
  const asked = [];
  const fetch = async (href, { headers }) => {
    asked.push({ href, headers });
    const found = answer(href) ?? { status: 404 };
    return typeof found === 'string'
      ? new Response(found, { headers: { 'content-type': '' } })
      : new Response('', found);
  };
  return { asked, fetch };
}

describe('a public target', () => {
  it('opens other public hosts, which get no headers', async () => {
    const { asked, fetch } = pretend((href) => (href === UK ? redirectTo('https://cdn.example/') : ''));
    const { web, get } = webFor(UK, { fetch, headers: { Authorization: 'hush' } });
    expect([await web.isOpen(), (await get(UK, { follow: true })).status]).toEqual([true, 200]);
    expect(asked.map(({ headers }) => headers.authorization)).toEqual(['hush', undefined]);
  });

  it.each(['127.0.0.1', 'localhost', '[::ffff:127.0.0.1]', '2130706433', 'inside.example', 'unknown.example'])(
    'cannot redirect the run to %s',
    async (host) => {
      const { asked, fetch } = pretend(() => redirectTo(`http://${host}/`));
      expect(await webFor(UK, { fetch }).get(UK, { follow: true })).toMatchObject({ kind: 'unchecked' });
      expect(asked).toHaveLength(1);
    },
  );

  it('cannot reach loopback by a name that turns private at the connection', async () => {
    const server = await serve({ '/': 'inside' });
    const transport = undiciTransport(1000);
    onTestFinished(() => transport.close());
    const origin = `http://loopback.example:${new URL(server.url).port}`;
    const sent = transport.send({ origin, path: '/', headers: {}, maxBytes: 10, timeout: 1000, guarded: true });
    await expect(sent).rejects.toMatchObject({ code: 'PRIVATE_ADDRESS' });
    expect(server.requests).toEqual([]);
  });

  it('shares 10 requests a second and 4 connections with the hosts on its address', async () => {
    const { web } = webFor(UK, pretend());
    const [uk, fr, cdn] = [await web.pacerOf(UK), await web.pacerOf(FR), await web.pacerOf('https://cdn.example/')];
    expect([uk.pace, fr === uk, cdn === uk]).toEqual([{ connections: 4, rate: 10 }, true, false]);
  });

  it('is audited by a sample of 1,000, with the time estimate first', async () => {
    const sitemap = urlset(...numbered(`${UK}p/`, 1500).map((href) => url(href)));
    const { asked, fetch } = pretend((href) =>
      href.endsWith('/sitemap.xml') ? sitemap : /\/p\/\d/.test(href) ? html() : undefined,
    );
    const notices = [];
    const onProgress = ({ notice }) =>
      notice && notices.push([notice, asked.filter(({ href }) => href.includes('/p/')).length]);
    const result = await audit(UK, { fetch, rate: 2000, onProgress });
    expect(result.coverage).toMatchObject({ pagesChecked: 1000, pagesUnchecked: 500 });
    expect(notices).toEqual([
      [expect.stringMatching(/^Fetching 1,000 pages at 2000 a second takes about 1 second/), 0],
    ]);
  });

  it('gives no verdict when an alternate is on a host that does not resolve', async () => {
    const files = {
      [`${UK}sitemap.xml`]: urlset(url(`${UK}a`)),
      [`${UK}a`]: html(alternateTo('fr', 'https://unknown.example/')),
    };
    const result = await audit(UK, { fetch: pretend((href) => files[href]).fetch, rate: 1000 });
    expect(result.incomplete).toEqual([expect.stringContaining('1 of the 2 pages')]);
  });

  it('has its alternates on other hosts checked', async () => {
    const cluster = [alternate('en', `${UK}a`), alternate('fr', `${FR}a`)];
    const files = {
      [`${UK}sitemap.xml`]: urlset(url(`${UK}a`, ...cluster)),
      [`${FR}sitemap.xml`]: urlset(url(`${FR}a`, ...cluster)),
      [`${UK}a`]: html(canonicalTo(`${UK}a`)),
    };
    const result = await audit(UK, { fetch: pretend((href) => files[href]).fetch, rate: 1000 });
    expect(counts(result, 'error')).toEqual({ 'hreflang/target-broken': 1 });
  });

  it('that lists only another public host gets no page of it fetched, unless it is that host’s sitemap', async () => {
    const { asked, fetch } = pretend((href) => (href === `${FR}sitemap.xml` ? urlset(url(`${UK}a`)) : undefined));
    const result = await audit(FR, { fetch, rate: 1000, baseUrl: UK });
    expect(result.incomplete).toEqual([expect.stringContaining(`--map ${UK}=${FR}`)]);
    expect(asked.map(({ href }) => href)).not.toContain(`${UK}a`);
    await audit(`${FR}sitemap.xml`, { fetch, rate: 1000, baseUrl: UK });
    expect(asked.map(({ href }) => href)).toContain(`${UK}a`);
  });
});

describe('any other run', () => {
  it.each([
    ['a folder', '.', {}],
    ['a name with a private address', 'http://loopback.example/', {}],
    ['a map', UK, { map: { [UK]: '.' } }],
  ])('with %s contacts only what is named', async (_, target, options) => {
    const { asked, fetch } = pretend();
    const { web, get } = webFor(target, {
      ...options,
      fetch,
      allowHost: ['cdn.example'],
      headers: { 'X-Key': 'hush' },
    });
    expect([await web.isOpen(), web.reach(FR)]).toEqual([false, undefined]);
    expect(await get(FR)).toMatchObject({ code: 'not-contactable' });
    await get('https://cdn.example/');
    expect(asked.map(({ href, headers }) => [href, headers['x-key']])).toEqual([['https://cdn.example/', undefined]]);
  });

  it('reads a mapped prefix from its source, and redirects back as public', async () => {
    const server = await serve({ '/v2/a?x=1': redirectTo('b'), '/v2/out': redirectTo('/elsewhere') });
    server.routes['/v2/b'] = redirectTo(`${server.url}v2/c`);
    const { get } = webFor(UK, { map: { [`${UK}shop`]: server.url.replace('//', '//me:p%40ss@') + 'v2' } });
    expect(await get(`${UK}shop/a?x=1`, { follow: true })).toMatchObject({ url: `${UK}shop/c`, status: 404 });
    expect(await get(`${UK}shop/out`)).toMatchObject({ location: `${UK}elsewhere` });
    expect(server.requests[0].headers.authorization).toBe(`Basic ${btoa('me:p@ss')}`);
  });

  it('takes header values from the environment', async () => {
    const server = await serve();
    vi.stubEnv('SHOP_TOKEN', 'hush\n');
    onTestFinished(() => void vi.unstubAllEnvs());
    await webFor(server.url, { headers: { Authorization: 'Bearer ${SHOP_TOKEN}' } }).get(server.url);
    expect(server.requests[0].headers.authorization).toBe('Bearer hush');
  });
});

it.each([
  [{ map: { 'shop.example': '.' } }, /left side of --map/],
  [{ map: { [UK]: './no-such-folder' } }, /folder or a URL/],
  [{ allowHost: ['*.example'] }, /--allow-host takes one host/],
  [{ headers: { A: 'hush\r\nB: 1' } }, /^The A header has a line break/],
  [{ headers: { A: '${NO_SUCH_VARIABLE}' } }, /environment variable NO_SUCH_VARIABLE/],
  [{ rate: 0 }, /--rate must be more than 0/],
])('refuses %j', (options, message) => {
  expect(() => webFor('.', options)).toThrow(message);
});
