import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { symlinkSync } from 'node:fs';
import { get } from 'node:http';
import { expect, it, onTestFinished } from 'vitest';
import { index } from '../../src/checks/example.js';
import { serve } from '../../src/serve/serve.js';
import { built, sandbox } from '../support/sandbox.js';
import { UK } from '../support/suite.js';
import { HAS_SIGNALS, HAS_SYMLINKS } from '../support/system.js';

async function served(files, instance = () => ({})) {
  const box = sandbox(files);
  const server = await serve(box.path('out'), { port: 0, instance: instance(box) });
  onTestFinished(() => server.close());
  const status = async (path, headers) =>
    (await once(get(server.url, { path, headers }), 'response'))[0].resume().statusCode;
  return { ...box, url: server.url, status, fetch: (path, init) => fetch(server.url + path, init) };
}

it('listens on loopback and gives each file its content type', async () => {
  const types = {
    'a.xml': 'application/xml; charset=utf-8',
    'a.xml.gz': 'application/gzip',
    'robots.txt': 'text/plain; charset=utf-8',
  };
  const site = await served(Object.fromEntries(Object.keys(types).map((name) => [`out/${name}`, name])));
  expect(site.url).toMatch(/^http:\/\/127\.0\.0\.1:/);
  for (const [name, type] of Object.entries(types)) {
    const response = await site.fetch(name);
    expect([
      response.headers.get('content-type'),
      response.headers.get('content-encoding'),
      await response.text(),
    ]).toEqual([type, null, name]);
  }
  expect((await site.fetch('a.xml', { method: 'POST' })).status).toBe(405);
});

it('answers 304 until the file changes', async () => {
  const site = await served({ 'out/a.xml': 'one' });
  const etag = (await site.fetch('a.xml', { method: 'HEAD' })).headers.get('etag');
  expect(await site.status('/a.xml', { 'if-none-match': `"other", ${etag}` })).toBe(304);
  site.write('out/a.xml', 'three');
  expect(await site.status('/a.xml', { 'if-none-match': etag })).toBe(200);
});

it.runIf(HAS_SYMLINKS)('serves nothing hidden and nothing outside its folder', async () => {
  const site = await served({ 'out/.sitemapctl-manifest.json': '{}', 'secret.xml': 'x' });
  symlinkSync(site.path('secret.xml'), site.path('out/link.xml'));
  for (const path of [
    '/.sitemapctl-manifest.json',
    '/../secret.xml',
    '/..%2fsecret.xml',
    '/link.xml',
    '/%zz',
    '/%00',
    '/',
  ])
    expect(await site.status(path)).toBe(404);
  expect(await site.status('/secret.xml', { host: '..' })).toBe(404);
});

it('serves a suite of several sites by host', async () => {
  const site = await served({ 'out/fr.shop.example/sitemap.xml': 'fr' });
  expect([
    await site.status('/sitemap.xml', { host: 'fr.shop.example:80' }),
    await site.status('/sitemap.xml'),
  ]).toEqual([200, 404]);
});

it("answers Makaira's route, and keeps an index inside its instance", async () => {
  const site = await served(
    { 'out/de/sitemap.xml': 'live', 'stage/de/sitemap.xml': index(`${UK}de/a.xml`) },
    ({ path }) => ({ live: path('out'), stage: path('stage') }),
  );
  expect(await (await site.fetch('de/sitemap.xml?instance=live')).text()).toBe('live');
  expect(await (await site.fetch('de/sitemap.xml?instance=stage')).text()).toBe(index(`${UK}de/a.xml?instance=stage`));
  expect([
    await site.status('/de/sitemap.xml?instance=other'),
    await site.status('/en/sitemap.xml?instance=live'),
  ]).toEqual([404, 404]);
});

it('runs from the command line until Ctrl-C, and names a port that is taken', async () => {
  const box = sandbox({ 'out/de/sitemap.xml': 'live' });
  const child = spawn(process.execPath, [built('bin/run.js'), 'serve', '--instance', 'live=out', '--port', '0'], {
    cwd: box.dir,
  });
  onTestFinished(() => void child.kill());
  const [url, port] = /http:.*:(\d+)\//.exec((await once(child.stdout, 'data'))[0]);
  expect(await (await fetch(`${url}de/sitemap.xml?instance=live`)).text()).toBe('live');
  expect(await box.cli(['serve', 'out', '--port', port])).toMatchObject({
    code: 2,
    stderr: expect.stringContaining('the port is in use'),
  });
  child.kill('SIGINT');
  expect((await once(child, 'exit'))[0]).toBe(HAS_SIGNALS ? 0 : null);
});
