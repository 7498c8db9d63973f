import { execFileSync } from 'node:child_process';
import { createSocket } from 'node:dgram';
import { once } from 'node:events';
import { createServer } from 'node:net';
import { text } from 'node:stream/consumers';
import { describe, expect, onTestFinished, test } from 'vitest';
import { url, urlset } from '../../../src/checks/example.js';
import { mergeResults } from '../../../src/results/merge.js';
import { CHROMIUM } from '../../support/browser.js';
import { audit } from '../../support/commands.js';
import { counts, exampleOf } from '../../support/findings.js';
import { sandbox } from '../../support/sandbox.js';
import { alternateTo, auditShop, canonicalTo, html, numbered, ownPage, shop, UK, urlsOf } from '../../support/shop.js';
import { HAS_SHELL } from '../../support/system.js';

const RENDER = { render: true, browser: CHROMIUM };
const loud = (result) => counts(result, 'error', 'warning');
const script = (code) => `<script>${code}</script>`;
const adding = (markup) => `document.head.insertAdjacentHTML('beforeend', '${markup}')`;
const NOINDEX = '<meta name="robots" content="noindex">';
const javascript = (body) => ({ headers: { 'content-type': 'text/javascript' }, body });

const SHELL = html('<script type="module" src="/app.js"></script>', '<div id="app"></div>');
const APP = `const path = location.pathname;
const item = await (await fetch('/api', { method: 'POST', body: path, headers: { 'x-key': 'k' } })).json();
setTimeout(() => {
  if (item.moved) return location.replace(item.moved);
  if (item.routed) history.replaceState(null, '', item.routed);
  app.innerHTML = '<h1>' + (item.name ?? 'Nothing here') + '</h1><img src="/photo.jpg">';
  if (item.head) document.head.insertAdjacentHTML('beforeend', item.head);
}, 3000);`;

/** A single-page app whose API knows these items. */
async function app(items) {
  const site = await shop(Object.keys(items), UK);
  for (const path of Object.keys(items)) site.routes[`/${path}`] = SHELL;
  site.routes['*'] = SHELL;
  site.routes['/app.js'] = { status: 302, headers: { location: '/app-1.js' } };
  site.routes['/app-1.js'] = javascript(APP);
  site.routes['/api'] = async (request) => JSON.stringify(items[(await text(request)).slice(1)] ?? {});
  return { ...site, run: (options) => audit(UK, { ...RENDER, map: { [UK]: site.url }, ...options }) };
}

const products = (count) =>
  Object.fromEntries(numbered('p/', count).map((path) => [path, { name: path, head: NOINDEX }]));

function browsersRunning() {
  const processes = execFileSync('ps', ['-A', '-ww', '-o', 'ppid=', '-o', 'pid=', '-o', 'args='], { encoding: 'utf8' });
  return processes
    .split('\n')
    .filter((line) => parseInt(line) === process.pid && line.includes('--remote-debugging-pipe'))
    .map((line) => Number(line.trim().split(/\s+/)[1]));
}

test('says how to get a browser', async () => {
  const box = sandbox({ 'sitemap.xml': urlset(url(UK)) });
  await expect(audit(box.dir, { render: true, browser: box.path('chrome') })).rejects.toThrow('which does not exist');
  await expect(audit(box.dir, { render: true, browser: box.path('sitemap.xml') })).rejects.toThrow('did not start');
});

describe.skipIf(!CHROMIUM)('with a browser', { timeout: 120_000 }, () => {
  test('judges what scripts leave, through the transport of the run', async () => {
    const site = await app({
      boots: { name: 'Boots', head: canonicalTo(`${UK}boots`), routed: '/boots/?from=app' },
      hidden: { name: 'Hidden', head: NOINDEX },
      copy: { name: 'Copy', head: canonicalTo(`${UK}boots`) },
      moved: { moved: '/boots' },
      routed: { name: 'Boots', routed: '/boots' },
      sold: {},
    });
    const result = await site.run({ headers: { 'x-token': 'secret' } });
    expect(loud(result)).toEqual({ 'page/noindex': 1, 'page/canonical': 1, 'page/redirect': 2, 'page/soft-404': 1 });
    expect(exampleOf(result, 'page/noindex').message).toContain('which a script adds');
    expect(exampleOf(result, 'page/redirect').message).toBe(`The URL redirects (script) to ${UK}boots`);
    expect([result.coverage.pagesChecked, result.pages.rendered]).toEqual([6, 6]);
    expect(['/app-1.js', '/photo', '/hidden'].map((path) => site.hits(path).length)).toEqual([1, 0, 1]);
    expect(site.requests.filter(({ headers }) => headers['x-token'] !== 'secret')).toEqual([]);
    expect(site.requests.find(({ path }) => path === '/api').headers['x-key']).toBe('k');
    if (HAS_SHELL) expect(browsersRunning()).toEqual([]);
  });

  test('reports what scripts take back, and lets a noindex in the HTML stand', async () => {
    const result = await auditShop(
      {
        '/a': ownPage('a', NOINDEX + script('document.querySelector("meta").remove()')),
        '/b': html(canonicalTo(UK) + script('document.querySelector("link").href = location.href'), 'B'),
        '/c': ownPage('c', alternateTo('en', `${UK}c`) + script('document.querySelector("[hreflang]").remove()')),
        '/d': html(
          '',
          `<h1>D</h1>${canonicalTo('/d')}${script('document.head.append(document.createElement("div"), document.querySelector("link"))')}`,
        ),
        '/e': ownPage('e', '', `<p id=p></p>${script('p.attachShadow({ mode: "open" }).textContent = "Größe"')}`),
      },
      RENDER,
    );
    expect(counts(result)).toEqual({ 'page/noindex': 1, 'page/render-mismatch': 3 });
    expect(result.findings[1].examples.map(({ subject }) => subject)).toEqual(['noindex', 'canonical', 'hreflang']);
  });

  test('lets nothing reach a host that was not named', async () => {
    const arrivals = [];
    const tcp = createServer((socket) => arrivals.push('tcp') && socket.destroy()).listen(0, '127.0.0.1');
    await once(tcp, 'listening');
    const { port } = tcp.address();
    const udp = createSocket('udp4', () => arrivals.push('udp')).bind(port, '127.0.0.1');
    onTestFinished(() => void [tcp.close(), udp.close()]);
    const other = `127.0.0.1:${port}`;
    const worker = `new WebSocket('ws://${other}/'); fetch('http://${other}/w')`;
    const attempts = [
      `fetch('http://${other}/f')`,
      `fetch('/away.json')`,
      `navigator.sendBeacon('http://${other}/b', 'x')`,
      `new WebSocket('ws://${other}/')`,
      `new EventSource('http://${other}/e')`,
      `new WebTransport('https://${other}/')`,
      `new Worker(URL.createObjectURL(new Blob([${JSON.stringify(worker)}])))`,
      `new SharedWorker(URL.createObjectURL(new Blob([${JSON.stringify(worker)}])))`,
      `navigator.serviceWorker.register('/worker.js')`,
      `open('http://${other}/o')`,
      `const peer = new RTCPeerConnection({ iceServers: [{ urls: ['stun:${other}', 'turn:${other}?transport=tcp'], username: 'a', credential: 'b' }] }); peer.createDataChannel('c'); peer.setLocalDescription()`,
    ];
    const head = `<link rel="preconnect" href="http://${other}"><script src="http://${other}/t.js"></script>`;
    const body = `<h1>A</h1><iframe src="http://${other}/i"></iframe>${attempts.map(script).join('')}${script('setInterval(() => (document.title += "."), 100)')}`;
    const away = { status: 302, headers: { location: `http://${other}/r` } };
    const result = await auditShop(
      { '/a': ownPage('a', head, body), '/away.json': away, '/worker.js': javascript(worker) },
      RENDER,
    );
    expect([result.verdict, result.pages.rendered, arrivals]).toEqual(['pass', 1, []]);
    expect(result.notes).toContainEqual(expect.stringContaining(`did not get what they asked of http://${other}`));
  });

  test('a page is unchecked if the run withheld its script, and empty if robots.txt does', async () => {
    const needing = (source) => html(`<script src="${source}"></script>`, '<div id="app"></div>');
    const result = await auditShop(
      {
        '/robots.txt': `User-agent: *\nDisallow: /js/\nSitemap: ${UK}sitemap.xml\n`,
        '/a': needing('https://cdn.shop.example/app.js'),
        '/b': needing('/js/app.js'),
        '/js/app.js': javascript('onload = () => (app.textContent = "Boots")'),
      },
      RENDER,
    );
    expect(result.pages.unchecked).toMatchObject([
      { count: 1, code: 'render-failed', reason: expect.stringMatching(/cdn\.shop\.example.*--allow-host/) },
    ]);
    expect(exampleOf(result, 'page/soft-404').message).toMatch(/js\/app\.js: robots\.txt blocks it/);
  });

  test('names the script without which a page stays unfinished, and no other', async () => {
    const menus = (body) =>
      `<nav>${'<a href="/">Home</a>'.repeat(80)}</nav>${body}<footer>${'Terms. '.repeat(80)}</footer>`;
    const page = (path, source, body) =>
      ownPage(path, `<script defer src="${source}"></script>`).replace(/<body>[^]*/, `<body>${body}`);
    const LOADING = '<div id="app">Loading…</div>';
    const DRAW = 'app.innerHTML = "<h1>Boots</h1>" + location.pathname;';
    const padding = (bytes) => `void "${'x'.repeat(bytes)}";`;
    const pages = {
      blocked: ['/js/app.js', LOADING],
      'in-menus': ['/js/app.js', menus(LOADING)],
      'empty-mount': ['/js/app.js', menus('<div id="app"></div>')],
      data: ['/fetches.js', `<h1>Data</h1>${LOADING}`],
      large: ['/large.js', LOADING],
      missing: ['/missing.js', LOADING],
      'just-fits': ['/fits.js', LOADING],
      counted: ['/js/count.js', '<h1>Loading docks</h1><p>Error handling in JavaScript</p><p hidden>Loading…</p>'],
      tracked: ['/js/analytics.js', `<h1>Tracked</h1>${LOADING}`],
      widget: ['/js/count.js', `<h1>Widget</h1><p>${'Words on boots. '.repeat(30)}</p>${LOADING}`],
    };
    const result = await auditShop(
      {
        '/robots.txt': `User-agent: *\nDisallow: /js/\nSitemap: ${UK}sitemap.xml\n`,
        ...Object.fromEntries(Object.entries(pages).map(([path, parts]) => [`/${path}`, page(path, ...parts)])),
        '/js/app.js': javascript(DRAW),
        '/fetches.js': javascript('fetch("/js/data.json").catch(() => (app.textContent = "Something went wrong"))'),
        '/large.js': javascript(padding(2 ** 21) + adding(NOINDEX)),
        '/fits.js': javascript(padding(2 ** 21 - 100) + DRAW),
      },
      RENDER,
    );
    expect(loud(result)).toEqual({ 'page/script-unavailable': 6 });
    const named = result.findings[0].examples.map((example) => [example.url, example.message.split(' without ')[1]]);
    expect(Object.fromEntries(named)).toEqual({
      [`${UK}blocked`]: `${UK}js/app.js (robots.txt blocks it)`,
      [`${UK}in-menus`]: `${UK}js/app.js (robots.txt blocks it)`,
      [`${UK}empty-mount`]: `${UK}js/app.js (robots.txt blocks it)`,
      [`${UK}data`]: `${UK}js/data.json (robots.txt blocks it)`,
      [`${UK}large`]: `${UK}large.js (it is over 2 MB, and the rest is cut off)`,
      [`${UK}missing`]: `${UK}missing.js (it answers 404)`,
    });
  });

  test('a page is unchecked if a script of its own gets no answer', async () => {
    const routes = {
      '/a': ownPage('a', '<script src="/app.js"></script>'),
      '/app.js': (request) => void request.socket.destroy(),
    };
    const { pages } = await auditShop(routes, RENDER);
    expect(pages.unchecked).toMatchObject([{ count: 1, code: 'render-failed' }]);
  });

  test.runIf(process.platform === 'linux')('ends a page whose typed arrays take too much memory', async () => {
    const filling = (count) => script(`all = Array.from({ length: ${count} }, () => new Uint8Array(5e7).fill(1))`);
    const result = await auditShop({ '/a': ownPage('a', filling(24)), '/b': ownPage('b', filling(4)) }, RENDER);
    expect([result.pages.rendered, result.pages.unchecked]).toMatchObject([1, [{ count: 1, code: 'render-failed' }]]);
  });

  test('goes on after a page that hangs and one that runs out of memory, in a folder', async () => {
    const box = sandbox({
      'sitemap.xml': urlset(...['hang', 'crash', 'hidden'].map((name) => url(`${UK}${name}.html`))),
      'hang.html': html(script('for (;;);')),
      'crash.html': html(script('for (const all = []; ; ) all.push(new Array(1e7).fill(0.5));')),
      'hidden.html': html('<script type="module" src="hide.mjs"></script>'),
      'hide.mjs': `alert('Hello'); ${adding(NOINDEX)}`,
    });
    const result = await audit(box.dir, { ...RENDER, timeout: 8 });
    expect([urlsOf(result, 'page/noindex'), result.coverage.pagesUnchecked]).toEqual([[`${UK}hidden.html`], 2]);
  });

  test.runIf(HAS_SHELL)('starts the browser again when it dies', async () => {
    const site = await app(products(5));
    const onProgress = ({ stage, done }) =>
      stage === 'pages' && done === 1 && browsersRunning().forEach((pid) => process.kill(pid, 'SIGKILL'));
    expect(loud(await site.run({ onProgress, concurrency: 2 }))).toEqual({ 'page/noindex': 5 });
  });

  test('renders a sample, the same in shards, and leaves the other shells unchecked', async () => {
    const site = await app(products(8));
    const whole = await site.run({ renderSample: 3 });
    expect([loud(whole), whole.incomplete]).toEqual([{ 'page/noindex': 3 }, []]);
    expect(whole.pages.unchecked).toMatchObject([
      { count: 5, code: 'not-rendered', reason: expect.stringContaining('--render-sample') },
    ]);
    const merged = mergeResults([
      await site.run({ renderSample: 3, shard: '1/2' }),
      await site.run({ renderSample: 3, shard: '2/2' }),
    ]);
    expect([urlsOf(merged, 'page/noindex'), merged.pages]).toEqual([urlsOf(whole, 'page/noindex'), whole.pages]);
  });

  test('leaves no browser behind when it is interrupted, and resumes', async () => {
    const site = await app(products(6));
    const state = sandbox().dir;
    const stop = new AbortController();
    const onProgress = ({ stage, done }) => stage === 'pages' && done === 2 && stop.abort();
    const first = await site.run({ state, signal: stop.signal, onProgress });
    expect([first.interrupted, first.coverage.pagesChecked]).toEqual([true, 2]);
    if (HAS_SHELL) expect(browsersRunning()).toEqual([]);
    const resumed = await site.run({ state });
    expect([loud(resumed), resumed.pages.rendered]).toEqual([{ 'page/noindex': 6 }, 6]);
    expect(resumed.notes).toContainEqual(expect.stringContaining('Resumed with 2 answers'));
  });
});
