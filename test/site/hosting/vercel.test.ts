import { expect, it, vi } from 'vitest';
import { FolderSite } from '../../../src/site/folder-site.js';
import { built, hosted, project } from '../../support/hosting.js';
import { UK } from '../../support/shop.js';

const PAGES = built('index.html', 'a.html', 'b/index.html', 'shell.html');
const vercel = (config, files = {}) => hosted({ ...PAGES, ...files, 'vercel.json': JSON.stringify(config, null, 2) });

it.each([
  [{}, [404, 404, 'a.html', 'b/index.html', 'b/index.html']],
  [{ trailingSlash: true }, [404, 404, 'a.html', '308 /b/', 'b/index.html']],
  [{ cleanUrls: true }, ['a.html', 'a.html', '308 /a', 'b/index.html', 'b/index.html']],
  [{ cleanUrls: true, trailingSlash: false }, ['a.html', '308 /a', '308 /a', 'b/index.html', '308 /b']],
  [{ cleanUrls: true, trailingSlash: true }, ['308 /a/', 'a.html', '308 /a/', '308 /b/', 'b/index.html']],
])('spells URLs by %j', async (config, expected) => {
  expect(['/a', '/a/', '/a.html', '/b', '/b/'].map((await vercel(config)).ask)).toEqual(expected);
});

it('redirects before it looks for a file, and rewrites after', async () => {
  const logged = vi.spyOn(console, 'error');
  const { askAll, get } = await vercel({
    redirects: [
      { source: '/b', destination: '/new', permanent: false },
      { source: '/blog/:path*', destination: '/posts/:path*' },
      { source: '/p/:name-:id', destination: '/q/:id', statusCode: 301 },
    ],
    rewrites: [
      { source: '/api/(.*)', destination: 'https://api.shop.example/$1' },
      { source: '/x', destination: '/none.html' },
      { source: '/((?!assets/).*)', destination: '/shell.html' },
    ],
    headers: [{ source: '/app/(.*)', headers: [{ key: 'X-Robots-Tag', value: 'noindex' }] }],
  });
  const expected = {
    '/b?x=1': '307 /new?x=1',
    '/b/': 'b/index.html',
    '/blog/a/b': '308 /posts/a/b',
    '/p/boots-7': '301 /q/7',
    '/Blog/a': 'shell.html',
    '/x': 'shell.html',
    '/assets/none.js': 404,
    '/api/x': 'another server answers it (vercel.json:19)',
  };
  expect(askAll(expected)).toEqual(expected);
  expect(get('/blog/a').hosted.rule).toBe('vercel.json:8');
  expect(get('/app/x').headers['x-robots-tag']).toBe('noindex');
  expect(logged).not.toHaveBeenCalled();
});

it.each([
  [{ has: [{ type: 'host', value: 'www.shop.example' }] }, true],
  [{ has: [{ type: 'host', value: '.*\\.vercel\\.app' }] }, false],
  [{ missing: [{ type: 'host', value: { suf: '.example' } }] }, false],
  [{ has: [{ type: 'header', key: 'User-Agent', value: '.*Googlebot.*' }] }, true],
  [{ has: [{ type: 'header', key: 'x-vercel-ip-country', value: { inc: ['DE', 'FR'] } }] }, false],
  [{ has: [{ type: 'header', key: 'accept-language' }] }, false],
  [{ missing: [{ type: 'cookie', key: 'session' }] }, true],
  [{ has: [{ type: 'query', key: 'page', value: { gt: 1 } }] }, true],
])('judges %j as for Googlebot', async (conditions, applies) => {
  const { ask } = await vercel({ redirects: [{ source: '/b', destination: '/to', ...conditions }] });
  expect(ask('/b?page=2')).toBe(applies ? '308 /to?page=2' : 'b/index.html');
});

it('follows the older routes, which come before files unless they say otherwise', async () => {
  const { ask } = await vercel({
    routes: [
      { src: '/a.html', status: 410 },
      { src: '/old/(?<id>\\d+)', status: 301, headers: { Location: '/new/$id' } },
      { handle: 'filesystem' },
      { src: '/.*', dest: '/shell.html' },
    ],
  });
  expect(['/a.html', '/OLD/7', '/b', '/none'].map(ask)).toEqual([410, '301 /new/7', 'b/index.html', 'shell.html']);
});

it('leaves to functions their routes, and to middleware what has no file', async () => {
  const files = { 'api/p/[id].ts': '', 'middleware.ts': "export const config = { matcher: ['/b/:path*'] };" };
  const { ask } = await vercel({ rewrites: [{ source: '/p/:id', destination: '/api/p/:id' }] }, files);
  expect(['/p/1', '/b/none', '/b', '/none'].map(ask)).toEqual([
    expect.stringContaining('(api;'),
    expect.stringContaining('middleware.ts'),
    'b/index.html',
    404,
  ]);
});

it('serves a Next.js export without extensions, and says so', async () => {
  const { ask, host } = await vercel({}, built('_next/app.js'));
  expect([ask('/a'), host.assumptions]).toEqual(['a.html', [expect.stringContaining('Next.js export')]]);
  expect((await vercel({ framework: null }, built('_next/app.js'))).ask('/a')).toBe(404);
});

it('reads the routes of a build output', async () => {
  const routes = [
    { src: '^/old$', status: 308, headers: { Location: '/a' } },
    { handle: 'filesystem' },
    { src: '^/live$', dest: '_render' },
  ];
  const box = project({
    '.vercel/output/config.json': JSON.stringify({ version: 3, routes, overrides: { 'a.html': { path: 'a' } } }),
    '.vercel/output/static/a.html': '',
    '.vercel/output/functions/_render.func/index.js': '',
  });
  const site = await FolderSite.open(box.path('.vercel/output/static'));
  expect(['old', 'a', 'live', 'none'].map((path) => site.get(UK + path, UK, 0).status)).toEqual([
    308,
    200,
    undefined,
    404,
  ]);
});
