import { expect, it } from 'vitest';
import { FolderSite } from '../../../src/site/folder-site.js';
import { built, hosted } from '../../support/hosting.js';
import { UK } from '../../support/shop.js';

const cloudflare = (files) => hosted(files, 'cloudflare');
const PAGES = built('index.html', 'a.html', 'b/index.html', 'x,y.html');

it('cleans URLs, and falls back on index.html unless there is a 404.html on the way up', async () => {
  const { askAll, get } = await cloudflare({ ...PAGES, ...built('docs/404.html') });
  const expected = {
    '/a': 'a.html',
    '/a.html?x=1': '308 /a?x=1',
    '/a/': '308 /a',
    '/b': '308 /b/',
    '/b/index.html': '308 /b/',
    '/x,y.html': '308 /x%2Cy',
    '/none': 'index.html',
    '/docs/deep/none': 404,
  };
  expect(askAll(expected)).toEqual(expected);
  expect([get('/none').hosted.fallback, get('/').hosted]).toEqual([true, undefined]);
});

it('redirects whether or not there is a file, and heeds the closing slash', async () => {
  const { askAll } = await cloudflare({
    ...PAGES,
    ...built('404.html'),
    'dist/_redirects': '/b/ /new\n/café /coffee 301\n/p/:id/* /q/:splat/:id 308\n/app/* /a 200\n/raw/* /a.html 200',
  });
  const expected = {
    '/b/?x=1': '302 /new?x=1',
    '/b': '308 /b/',
    '/café': '301 /coffee',
    '/p/1/x/y': '308 /q/x/y/1',
    '/app/x': 'a.html',
    '/app': 404,
    '/raw/x': '308 /a',
  };
  expect(askAll(expected)).toEqual(expected);
});

it('drops what it cannot read, and what passes its limits', async () => {
  const late = Array.from({ length: 100 }, (_, n) => `/n${n} /a`);
  const lines = ['/f /a 301!', '/twice /a', '/twice /b/', '/w/* /index.html 200', ...late];
  const { host, ask } = await cloudflare({ ...PAGES, ...built('404.html'), 'dist/_redirects': lines.join('\n') });
  expect(host.ignored.map(({ line }) => line)).toEqual([1, 3, 4, 104]);
  expect(['/f', '/twice', '/w/x', '/n98', '/n99'].map(ask)).toEqual([404, '302 /a', 404, '302 /a', 404]);
});

it('reads 101 header rules, as wrangler does', async () => {
  const blocks = Array.from({ length: 102 }, (_, n) => `/p${n + 1}\n  X-Robots-Tag: noindex`);
  const { host, get } = await cloudflare({ ...PAGES, 'dist/_headers': blocks.join('\n') });
  expect(['/p101', '/p102'].map((path) => get(path).headers['x-robots-tag'])).toEqual(['noindex', undefined]);
  expect(host.ignored.map(({ line }) => line)).toEqual([203]);
});

it('joins headers, takes them back, and applies those for a host only there', async () => {
  const { get } = await cloudflare({
    ...PAGES,
    'dist/_headers': [
      '/*\n X-Robots-Tag: noindex',
      '/a\n ! X-Robots-Tag',
      '/:name/\n X-Robots-Tag: nofollow\n Link: </:name>; rel="canonical"',
      'https://:project.pages.dev/*\n X-Preview: yes',
      'https://www.shop.example/a\n X-Own: yes',
    ].join('\n'),
  });
  expect(get('/a').headers).toEqual({ 'content-type': 'text/html', 'x-own': 'yes' });
  expect(get('/b/').headers).toMatchObject({ 'x-robots-tag': 'noindex, nofollow', link: '</b>; rel="canonical"' });
});

it('leaves to functions the paths that they are named after, or that _routes.json gives a worker', async () => {
  const handler = 'export const onRequestGet = () => {};';
  const files = {
    'functions/p/[id].ts': handler,
    'functions/b/_middleware.js': handler,
    'functions/a.js': 'export const onRequestPost = 1;',
  };
  const { ask } = await cloudflare({ ...PAGES, ...files });
  expect(['/p/1', '/b/none', '/a'].map(ask)).toEqual([
    expect.stringContaining('[id].ts'),
    expect.stringContaining('_middleware'),
    'a.html',
  ]);
  const worker = await cloudflare({
    ...PAGES,
    ...built('_worker.js'),
    'dist/_routes.json': '{"include":["/*"],"exclude":["/b/*"]}',
  });
  expect(['/none', '/b/none'].map(worker.ask)).toEqual([expect.stringContaining('_worker.js'), 'index.html']);
});

it.each([
  [{}, ['a.html', '307 /a', '307 /b/', 'b/index.html', 404]],
  [{ html_handling: 'force-trailing-slash' }, ['307 /a/', '307 /a/', '307 /b/', 'b/index.html', 404]],
  [{ html_handling: 'drop-trailing-slash' }, ['a.html', '307 /a', 'b/index.html', '307 /b', 404]],
  [{ html_handling: 'none' }, [404, 'a.html', 404, 404, 404]],
  [{ not_found_handling: 'single-page-application' }, ['a.html', '307 /a', '307 /b/', 'b/index.html', 'index.html']],
])("answers as a Worker's assets do with %j", async (settings, expected) => {
  const config = `// The site\n${JSON.stringify({ assets: { directory: './dist/', ...settings } })}`;
  const { ask, host } = await hosted({ ...PAGES, 'wrangler.jsonc': config });
  expect([host.name, ...['/a', '/a.html', '/b', '/b/', '/none'].map(ask)]).toEqual(['Cloudflare Workers', ...expected]);
});

it("leaves to a Worker's script what its assets lack", async () => {
  const { ask } = await hosted({ ...PAGES, 'wrangler.toml': 'main = "worker.js"\n[assets]\ndirectory = "dist"' });
  expect(['/a', '/none'].map(ask)).toEqual(['a.html', expect.stringContaining('worker.js')]);
});

const FIRST = { main: 'worker.js', assets: { directory: 'dist', run_worker_first: true } };

it.each([
  ['functions/_middleware.js', { 'functions/_middleware.js': 'export const onRequest = ({ next }) => next();' }],
  ['dist/_worker.js', built('_worker.js/index.js')],
  ['worker.js by run_worker_first', { 'wrangler.json': JSON.stringify(FIRST) }],
])('judges the files behind %s, and leaves the rest to it', async (script, files) => {
  const rules = { 'dist/_headers': '/a\n X-Robots-Tag: noindex', 'dist/_redirects': '/b/ /a 301\n/gone /a 301' };
  const { ask, get, site, box } = await cloudflare({ ...PAGES, ...rules, ...files });
  const open = expect.stringContaining(`a function answers it (${script}`);
  expect(['/a', '/b/', '/none', '/gone'].map(ask)).toEqual(['a.html', '301 /a', open, open]);
  expect(get('/a').headers['x-robots-tag']).toBe('noindex');
  expect([...site.assumed].map(box.shorten)).toEqual([expect.stringMatching(`^${script}.* stands in front`)]);
});

it('leaves a file to the function that owns its route, behind middleware too', async () => {
  const handler = 'export const onRequest = () => {};';
  const { ask } = await cloudflare({ ...PAGES, 'functions/_middleware.js': handler, 'functions/a.js': handler });
  expect(ask('/a')).toContain('functions/a.js');
});

it.each(['../../server/wrangler.json', '..\\..\\server\\wrangler.json'])(
  "follows a build's pointer to %s, and not the user's config",
  async (configPath) => {
    const assets = { directory: '../dist', html_handling: 'drop-trailing-slash' };
    const { ask, host } = await hosted({
      ...PAGES,
      'wrangler.toml': 'pages_build_output_dir = "dist"',
      '.wrangler/deploy/config.json': JSON.stringify({ configPath }),
      'server/wrangler.json': JSON.stringify({ main: 'entry.mjs', assets }),
    });
    expect(['/b/', '/none'].map(ask)).toEqual(['307 /b', expect.stringMatching(/server.entry\.mjs/)]);
    expect(host.config).toMatchObject({ isBuilt: true, namesFolder: true });
  },
);

it("takes the user's config where the pointer leads nowhere, and neither where it leads to another folder", async () => {
  const files = {
    ...PAGES,
    'wrangler.toml': '[assets]\nhtml_handling = "none"',
    '.wrangler/deploy/config.json': '{ "configPath": "../../other/wrangler.json" }',
  };
  expect((await hosted(files)).ask('/a')).toBe(404);
  const { host } = await cloudflare({ ...files, 'other/wrangler.json': '{ "assets": { "directory": "." } }' });
  expect(host.config).toBeUndefined();
});

it('gives no answer under a config that is code, and reads what a build makes of it', async () => {
  const worker = '.cloudflare/output/v1/workers/default';
  const { get, box } = await hosted({
    ...PAGES,
    'cloudflare.config.ts': 'export default {};',
    [`${worker}/worker.config.json`]: '{ "assets": { "htmlHandling": "force-trailing-slash" } }',
    [`${worker}/assets/a.html`]: '',
  });
  expect(get('/a')).toMatchObject({
    code: 'unread-rules',
    reason: expect.stringMatching(/^cloudflare\.config\.ts is code.*default.assets, which can be audited/),
  });
  const site = await FolderSite.open(box.path(`${worker}/assets`));
  expect([site.get(`${UK}a`, UK, 0).location, site.get(`${UK}none`, UK, 0).status]).toEqual([`${UK}a/`, 404]);
});
