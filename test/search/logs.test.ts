import { gzipSync } from 'node:zlib';
import { describe, expect, test } from 'vitest';
import { EXAMPLE_NOW, url, urlset } from '../../src/checks/example.js';
import { crawl, SITEMAP_READ } from '../../src/checks/logs/log-example.js';
import { inspect, lint } from '../../src/index.js';
import { query, sinceOf } from '../support/runs.js';
import { sandbox } from '../support/sandbox.js';
import { FR, UK } from '../support/shop.js';

const BOT = 'Mozilla/5.0 (compatible; Googlebot/2.1; +http://www.google.com/bot.html)';
const RANGES = JSON.stringify({ prefixes: [{ ipv4Prefix: '192.0.2.0/27' }, { ipv6Prefix: '2001:db8::/64' }] });
const request = (target = '/caf%C3%A9', agent = BOT) =>
  `[10/Jun/2026:10:00:07 +0200] "GET ${target} HTTP/1.1" 503 5 "-" "${agent}"`;

const NGINX_JSON = JSON.stringify({
  time: '2026-06-10T08:00:07Z',
  ip: '192.0.2.1',
  url: '/café',
  status: 503,
  ua: BOT,
});
const vercel = (proxy = {}, requestId = 'a') => ({
  requestId,
  timestamp: 1781078409000,
  host: 'shop-3fj2.vercel.app',
  path: '/[slug]',
  statusCode: 200,
  proxy: {
    timestamp: 1781078407000,
    method: 'GET',
    scheme: 'https',
    host: 'www.shop.example',
    path: '/caf%C3%A9',
    userAgent: [BOT],
    clientIp: '192.0.2.1',
    statusCode: 503,
    ...proxy,
  },
});

function site(paths = ['caf%C3%A9']) {
  const box = sandbox({ 'dist/sitemap.xml': urlset(...paths.map((path) => url(UK + path))), 'ranges.json': RANGES });
  const run = async (contents, options = {}) => {
    const found = {};
    const onFinding = ({ check, url: loc = 'sitemap' }) => (found[check] ??= []).push(loc.replace(UK, '/'));
    const logs = [contents].flat().map((content, n) => box.write(`${n}.log`, content));
    return { found, ...(await lint(box.path('dist'), { now: EXAMPLE_NOW, logs, onFinding, ...options })) };
  };
  return { ...box, run, crawlerRanges: box.path('ranges.json') };
}

test.each([
  ['combined', `192.0.2.1 - - ${request()}`],
  ['combined, with a BOM, CRLF and a user', `\ufeff2001:db8::1 - ann ${request()}\r\n\r\n`],
  ['combined, with bytes as nginx escapes them', `::ffff:192.0.2.1 - - ${request('/caf\\xC3\\xA9', `${BOT} \\"x\\"`)}`],
  ['with a host first', `WWW.shop.example:443 192.0.2.1 - - ${request()}`],
  [
    'with a host last, behind a proxy',
    `10.0.0.2 - - ${request()} "203.0.113.9, 192.0.2.1" "www.shop.example" rt=0.001`,
  ],
  ['with a whole URL', `192.0.2.1 - - ${request(`${UK}café`)}`],
  ['of Traefik', `192.0.2.1 - - ${request()} 42 "shop@docker" "http://web.shop.internal:8080" 3ms`],
  ['with a named upstream', `192.0.2.1 - - ${request()} upstream="app.internal:3000" host="www.shop.example"`],
  ['after syslog', `Jun  9 10:00:07 web1.shop.example nginx[812]: 192.0.2.1 - - ${request()}`],
  ['after syslog with a priority', `<190>Jun 10 10:00:07 web1 nginx: 192.0.2.1 - - ${request()}`],
  ['after rsyslog', `2026-06-10T10:00:07.123456+02:00 web1 nginx: ${NGINX_JSON}`],
  ['after RFC 5424', `<190>1 2026-06-10T08:00:07Z web1 nginx 812 - [meta x="1"] 192.0.2.1 - - ${request()}`],
  ['after Docker Compose', `web-1  | 192.0.2.1 - - ${request()}`],
  ['after Kubernetes', `2026-06-10T08:00:07.1Z stdout F 2001:db8:: - - ${request()}`],
  ['after megabytes of NULs', `${'\0'.repeat(3_000_000)}192.0.2.1 - - ${request()}`],
  ['JSON of Vercel', JSON.stringify(vercel())],
  ['JSON of Vercel, in a long batch', JSON.stringify([{ ...vercel(), message: 'x'.repeat(2_000_000) }])],
  [
    'JSON of nginx',
    JSON.stringify({
      time_local: '10/Jun/2026:10:00:07 +0200',
      remote_addr: '192.0.2.1',
      request: 'GET /café HTTP/2.0',
      status: '503',
      http_user_agent: BOT,
    }),
  ],
  [
    'JSON of Caddy',
    JSON.stringify({
      ts: 1781078407.0,
      request: {
        remote_ip: '192.0.2.1',
        method: 'GET',
        host: 'www.shop.example',
        uri: '/caf%C3%A9',
        headers: { 'User-Agent': [BOT] },
      },
      status: 503,
      resp_headers: { Date: ['x'] },
    }),
  ],
  [
    'JSON of Cloudflare',
    `{"ClientIP":"192.0.2.1","ClientRequestHost":"www.shop.example","ClientRequestURI":"/caf%C3%A9","ClientRequestUserAgent":"${BOT}","EdgeResponseStatus":503,"EdgeStartTimestamp":1781078407000000000}`,
  ],
  [
    'JSON of Google Cloud',
    JSON.stringify({
      timestamp: '2026-06-10T08:00:07.123456Z',
      httpRequest: { requestUrl: `${UK}caf%C3%A9`, status: 503, userAgent: BOT, remoteIp: '192.0.2.1' },
    }),
  ],
])('a line is read: %s', async (_, line) => {
  const { run, crawlerRanges } = site();
  const { found, logs } = await run(line, { crawlerRanges });
  expect(found['logs/error']).toEqual(['/caf%C3%A9']);
  expect(logs).toMatchObject({ from: '2026-06-10T08:00:07.000Z', lines: 1, oddLines: 0, crawls: 1, impostors: 0 });
});

test('the latest visit decides, in whatever order the logs come', async () => {
  const { run, path } = site(['mended', 'broken', 'moved', 'unseen']);
  const newer = [
    crawl(13, '/mended'),
    crawl(13, '/broken', 500),
    crawl(13, '/moved', 301),
    crawl(13, '/gone', 404),
    '\\x16\\x03\n',
  ];
  const older = ['/broken', '/gone', '/old', '/app.js?v=1', '/robots.txt', '/_next/image'].map((target) =>
    crawl(10, target),
  );
  const others = [
    crawl(10, '/mended', 500),
    crawl(10, '/unseen').replace('Googlebot/', 'Googlebot-Image/'),
    SITEMAP_READ,
  ];
  const { found, notes } = await run([newer.join(''), '', gzipSync([...older, ...others].join(''))], {
    format: `sqlite=${path('run.db')}`,
  });
  expect(found).toEqual({ 'logs/error': ['/broken'], 'logs/never-crawled': ['/unseen'], 'logs/unlisted': ['/old'] });
  expect(notes.join(' ')).toMatch(/cover 3 days, from 2026-06-10 to 2026-06-13.* 1 odd line .* unverified/);
  expect(query(path('run.db'), 'SELECT crawls, last_crawled FROM pages WHERE status IS NULL').slice(2)).toEqual([
    { crawls: 1, last_crawled: '2026-06-13T08:00:00Z' },
    { crawls: 0 },
  ]);
  expect((await inspect('/broken', path('run.db'))).crawls).toMatchObject({ count: 2, status: 500 });
});

test("Vercel's entries for one request are one visit, and a rebuild is none", async () => {
  const build = { source: 'build', timestamp: 1781078400000, host: 'shop-3fj2.vercel.app', message: 'Done' };
  const rebuild = vercel({ statusCode: -1, timestamp: 1781078500000 }, 'b');
  const { found, logs } = await site().run(JSON.stringify([build, vercel(), vercel(), rebuild]));
  expect(found['logs/error']).toEqual(['/caf%C3%A9']);
  expect(logs).toMatchObject({ lines: 4, oddLines: 1, crawls: 1, elsewhere: 0 });
});

describe('a redirect after an error', () => {
  const caddy = (day, status, tls) =>
    `${JSON.stringify({
      ts: `2026-06-${day}T08:00:00Z`,
      request: { host: 'www.shop.example', uri: '/a', headers: { 'User-Agent': [BOT] }, tls },
      status,
      resp_headers: {},
    })}\n`;
  const failed = crawl(10, '/a', 500);

  test.each([
    ['the log names no scheme', [crawl(11, '/a', 308), failed]],
    ['it came on port 80', [failed, `www.shop.example:80 ${crawl(11, '/a', 301)}`]],
    ['Caddy had no TLS', [caddy(10, 500, {}) + caddy(11, 308)]],
  ])('does not hide it when %s', async (_, logs) => {
    expect((await site(['a']).run(logs)).found['logs/error']).toEqual(['/a']);
  });

  test.each([
    ['it came on port 443', [failed, `www.shop.example:443 ${crawl(11, '/a', 301)}`]],
    ['Caddy had TLS', [caddy(10, 500, {}) + caddy(11, 308, {})]],
    ['the page was served in between', [failed, crawl(11, '/a'), crawl(12, '/a', 308)]],
  ])('is the latest answer when %s', async (_, logs) => {
    expect((await site(['a']).run([...logs, SITEMAP_READ])).found).toEqual({});
  });
});

test('impostors are dropped, whatever header they forge, and no address is kept', async () => {
  const { run, crawlerRanges, path, read } = site();
  const lines = [
    `203.0.113.7 - - ${request()} "192.0.2.1"`,
    `10.0.0.2 - - ${request()} "192.0.2.1, 203.0.113.7"`,
    `192.0.2.1 - - ${request('/sitemap.xml')}`,
  ];
  const { found, logs } = await run(lines.join('\n'), { crawlerRanges, format: `sqlite=${path('run.db')}` });
  expect(found).toEqual({ 'logs/never-crawled': ['/caf%C3%A9'], 'logs/sitemap-unread': ['sitemap'] });
  expect(logs).toMatchObject({ verified: true, impostors: 2, crawls: 1 });
  expect(read('run.db')).not.toMatch(/203\.0\.113|192\.0\.2/);
});

test('an error is fixed by a later visit, and not by a log that lacks the URL or has only a redirect', async () => {
  const { run, path } = site(['a', 'b']);
  const checks = { 'logs/*': 'off', 'logs/error': 'warning' };
  await run(crawl(10, '/a', 500) + crawl(10, '/b', 500), { checks, format: `sqlite=${path('run.db')}` });
  expect(sinceOf(await run(crawl(11, '/a'), { checks, since: path('run.db') }))).toEqual([0, 1, 0, 1]);
  expect(sinceOf(await run(crawl(11, '/a', 308), { checks, since: path('run.db') }))).toEqual([0, 0, 0, 2]);
});

describe('with several hosts', () => {
  const two = (log) => {
    const box = sandbox({
      'uk/sitemap.xml': urlset(url(`${UK}a`)),
      'fr/sitemap.xml': urlset(url(`${FR}a`)),
      'access.log': log,
    });
    return (host = '') => lint([box.path('uk'), box.path('fr')], { logs: [host + box.path('access.log')] });
  };

  test('a log without hosts must be given one, and says nothing of the other', async () => {
    const run = two(crawl(10, '/a', 500) + SITEMAP_READ);
    await expect(run()).rejects.toThrow('name no host');
    await expect(run('de.shop.example=')).rejects.toThrow('de.shop.example');
    const { findings, coverage } = await run('fr.shop.example=');
    expect(findings).toMatchObject([{ check: 'logs/error', examples: [{ url: `${FR}a` }] }]);
    expect(coverage.skippedChecks).toContainEqual(
      expect.objectContaining({ check: 'logs/never-crawled', partly: true }),
    );
  });

  test('a log of another site judges nothing', async () => {
    const { findings, coverage } = await two(`other.example:443 ${crawl(10, '/a')}`)();
    expect(findings).toEqual([]);
    expect(coverage.checksRun).not.toContain('logs/never-crawled');
  });
});

test.each(
  [
    ['2026-06-10 worker started\n', 'is not an access log'],
    ['{"time":"2026-06-10T08:00:00Z","msg":"started"}\n', 'is not an access log'],
    [Buffer.alloc(3_000_000, 'x'), 'is not an access log'],
    ['192.0.2.1 - - [10/Jun/2026:08:00:00 +0000] "GET / HTTP/1.1" 200 5\n', 'has no user agents'],
    [gzipSync(crawl(10, '/a').repeat(50)).subarray(0, -12), 'broken or cut off'],
    ['', 'is empty'],
    [SITEMAP_READ + `10 June /a 200 ${BOT}\n`.repeat(6), 'mixes formats'],
    ['#Version: 1.0\n#Fields: date time cs-method cs-uri-stem\n2026-06-10 08:00:00 GET /a\n', 'is a W3C extended log'],
    ['2026-06-10\t08:00:00\tFRA56\t512\t192.0.2.1\tGET\td1.cloudfront.net\t/a\t200\n', 'is a W3C extended log'],
    [
      `h2 2026-06-10T08:00:00.186641Z app/shop/50dc 192.0.2.1:2817 10.0.0.1:80 0.001 0.048 0.000 200 200 34 366 "GET ${UK}a HTTP/2.0" "${BOT}"\n`,
      'is the log of an AWS load balancer',
    ],
    [JSON.stringify([vercel()], null, 2), 'is one JSON document'],
  ].map(([content, fault]) => [fault, content]),
)('a file that %s is refused by name', async (fault, content) => {
  await expect(site().run([content])).rejects.toThrow(new RegExp(`0\\.log.*${fault}`));
});

test('a list of ranges that is none is refused by name', async () => {
  const { run, write } = site();
  const crawlerRanges = write('ranges.json', '{"prefixes":[{"ipv4Prefix":"192.0.2.0"}]}');
  await expect(run(SITEMAP_READ, { crawlerRanges })).rejects.toThrow('ranges.json');
});
