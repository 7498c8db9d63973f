import { expect, it } from 'vitest';
import { FolderSite } from '../../../src/site/folder-site.js';
import { built, hosted, project } from '../../support/hosting.js';
import { UK } from '../../support/shop.js';

const PAGES = built('index.html', 'a.html', 'b/index.html');
const vercel = (config, files = {}) =>
  hosted({ ...PAGES, ...(config && { 'vercel.json': JSON.stringify(config) }), ...files }, 'vercel');
const uses = (name) => ({ 'package.json': JSON.stringify({ devDependencies: { [name]: '1' } }) });
const FUNCTION = expect.stringContaining('a function answers it');

it('reads vercel.toml, and names its lines', async () => {
  const toml = '# Shop\r\ncleanUrls = true\r\n[[redirects]]\r\nsource = "/b"\r\ndestination = "/a"';
  const { get } = await hosted({ ...PAGES, 'vercel.toml': toml });
  expect(['/a.html', '/b'].map((path) => get(path).hosted.rule)).toEqual([
    'cleanUrls at vercel.toml:2',
    'vercel.toml:3',
  ]);
});

it.each([
  ['vercel.ts', 'export const config = { cleanUrls: true };', /^vercel\.ts is code.*output.static, which can be/],
  ['vercel.mjs', 'export default {};', /^vercel\.mjs is code/],
  ['vercel.json', '{ "services": { "web": {} } }', /^vercel\.json divides the site among services/],
])('gives no answer under a %s that it cannot read', async (name, content, reason) => {
  const { get } = await hosted({ ...PAGES, [name]: content });
  expect(get('/')).toMatchObject({ code: 'unread-rules', reason: expect.stringMatching(reason) });
});

it.each([
  [{ framework: 'vue' }, {}, 'index.html'],
  [{}, uses('@angular/cli'), 'index.html'],
  [undefined, uses('ember-cli'), 'index.html'],
  [{ framework: null }, uses('@vue/cli-service'), 'index.html'],
  [{ outputDirectory: 'dist' }, uses('react-scripts'), 'index.html'],
  [{ framework: 'vue', rewrites: [{ source: '/none', destination: '/a.html' }] }, {}, 'a.html'],
  [{ framework: 'vite' }, uses('@vue/cli-service'), 404],
  [{}, uses('vite'), 404],
  [{}, { ...uses('nuxt'), ...built('200.html') }, '200.html'],
  [{}, { ...uses('nuxt'), ...built('200.html', '_nuxt/builds/latest.json') }, 404],
  [undefined, { ...uses('react-scripts'), 'build/index.html': '' }, 404],
])('gives a path without a file the fallback of the preset of %j and %j', async (config, files, expected) => {
  expect(['/b/', '/none'].map((await vercel(config, files)).ask)).toEqual(['b/index.html', expected]);
});

it('gives no fallback for the missing assets of a React app', async () => {
  expect((await vercel({ framework: 'create-react-app', outputDirectory: 'dist' })).ask('/static/a.js')).toBe(404);
});

const staticBuild = (src, distDir) => ({ builds: [{ src, use: '@vercel/static-build', config: { distDir } }] });

it.each([
  [{ framework: 'astro' }, {}, true],
  [{ framework: 'hugo' }, { 'config.toml': 'publishDir = "dist"' }, true],
  [staticBuild('package.json'), {}, true],
  [{}, uses('astro'), false],
  [{}, uses('gatsby'), false],
  [{}, { ...uses('gatsby'), 'public/index.html': '' }, undefined],
  [{ framework: 'hugo' }, {}, undefined],
  [{ framework: 'nextjs' }, {}, undefined],
  [{ framework: 'nextjs' }, { ...built('_next/a.js'), 'out/_next/a.js': '' }, undefined],
  [staticBuild('package.json', 'build'), {}, undefined],
  [staticBuild('app/package.json', 'dist'), {}, undefined],
  [{ builds: [{ src: 'www/**', use: '@vercel/static' }] }, {}, undefined],
  [{ builds: [{ src: 'server.js', use: '@vercel/node' }] }, {}, undefined],
  [undefined, { 'vercel.ts': "export const config = { outputDirectory: 'www' };" }, undefined],
])('takes %j with %j to name the folder: %s', async (config, files, namesFolder) => {
  expect((await vercel(config, files)).host.config?.namesFolder).toBe(namesFolder);
});

it('serves what builds copy at its path from the root, and only that', async () => {
  const { askAll } = await vercel(
    {
      builds: [
        { src: 'dist/**/*.html', use: '@vercel/static' },
        { src: 'app.py', use: '@vercel/python' },
      ],
      routes: [
        { src: '/search', dest: 'app.py' },
        { src: '/(.*)', dest: '/dist/$1' },
      ],
    },
    { ...built('a.xml'), 'app.py': '' },
  );
  const expected = { '/': 'index.html', '/a.html': 'a.html', '/a.xml': 404, '/search': FUNCTION };
  expect(askAll(expected)).toEqual(expected);
});

it("leaves to a framework's server what its public folder lacks", async () => {
  const box = project({ 'vercel.json': '{}', ...uses('next'), 'public/robots.txt': '' });
  const site = await FolderSite.open(box.path('public'));
  expect([site.get(`${UK}robots.txt`, UK, 0).status, site.get(UK, UK, 0).code]).toEqual([200, 'needs-server']);
});

it('finds functions in every runtime, with or without a config', async () => {
  const names = ['a.py', 'b/index.go', 'b/x_test.go', '[id]/c.rb', '_d.py', 'e.php', 'f.md'];
  const files = Object.fromEntries(names.map((name) => [`api/${name}`, '']));
  const { askAll } = await vercel({ functions: { 'api/*.php': { runtime: 'vercel-php@0.7.4' } } }, files);
  const expected = {
    ...Object.fromEntries(['a', 'a.py', 'b', '7/c', 'e'].map((name) => [`/api/${name}`, FUNCTION])),
    ...Object.fromEntries(['b/x_test', '_d', 'f'].map((name) => [`/api/${name}`, 404])),
  };
  expect(askAll(expected)).toEqual(expected);
  expect((await vercel(undefined, files)).ask('/api/a')).toEqual(FUNCTION);
});

it('judges the files behind a proxy, which redirects come before', async () => {
  const { ask, site } = await vercel({
    proxy: { entrypoint: 'src/front.ts', matcher: ['/b/:path*'] },
    redirects: [{ source: '/b/old', destination: '/' }],
  });
  expect(['/b/', '/b/none', '/b/old', '/none'].map(ask)).toEqual(['b/index.html', FUNCTION, '308 /', 404]);
  expect([...site.assumed]).toEqual([expect.stringContaining('front.ts stands in front')]);
});

it('judges the files behind the middleware of a build output, under their new names only', async () => {
  const routes = [{ src: '^/.*$', middlewarePath: 'front', continue: true }];
  const overrides = { 'café.html': { path: 'café' }, 'index.html': { path: 'index' } };
  const box = project({
    '.vercel/output/config.json': JSON.stringify({ routes, overrides }),
    '.vercel/output/static/café.html': '',
    '.vercel/output/static/index.html': '',
  });
  const site = await FolderSite.open(box.path('.vercel/output/static'));
  const answers = ['', 'caf%C3%A9', 'caf%C3%A9.html'].map((path) => site.get(UK + path, UK, 0));
  expect(answers.map(({ status, code }) => status ?? code)).toEqual([200, 200, 'needs-server']);
  expect(site.detection.candidates[0].host.config.isBuilt).toBe(true);
});

it.each([
  ['', '308 /a.html'],
  ['Another site', 404],
])('takes the routes of a build output only for the folder that it is a copy of (%j)', async (home, expected) => {
  const routes = [{ src: '^/old$', status: 308, headers: { Location: '/a.html' } }];
  const output = { '.vercel/output/config.json': JSON.stringify({ routes }), '.vercel/output/static/index.html': home };
  expect((await vercel({}, output)).ask('/old')).toBe(expected);
});

it.each([
  [{}, 308],
  [{ '.vercel/output/builds.json': '{}' }, 404],
])("adds the user's rules to a build output, unless vercel build has: %j", async (files, status) => {
  const box = project({
    'vercel.json': '{ "redirects": [{ "source": "/old", "destination": "/" }] }',
    '.vercel/output/config.json': '{}',
    '.vercel/output/static/index.html': '',
    ...files,
  });
  expect((await FolderSite.open(box.path('.vercel/output/static'))).get(`${UK}old`, UK, 0).status).toBe(status);
});

const nextExport = (files) => hosted({ 'vercel.json': '{ "framework": "nextjs" }', ...built('_next/a.js'), ...files });
const SPELLINGS = ['/', '/a', '/a/', '/a.html', '/a/index.html', '/none/'];
const FLAT = ['index.html', 'a.html', '308 /a', 404, 404, 404];
const NESTED = ['index.html', '308 /a/', 'a/index.html', 404, 404, 404];

it.each([
  [built('index.html', '404.html', 'a.html'), FLAT],
  [built('index.html', '404.html', 'a/index.html'), NESTED],
  [built('index.html', '404/index.html', 'a/index.html', 'x.html', 'y.html'), NESTED],
  [{ ...built('index.html', 'a/index.html', 'x.html'), 'next.config.ts': '({ trailingSlash: true })' }, NESTED],
])('publishes each page of the Next.js export %j at one address', async (files, expected) => {
  expect(SPELLINGS.map((await nextExport(files)).ask)).toEqual(expected);
});

it("takes the rules of next.config.js from the build's manifest", async () => {
  const { ask, get } = await nextExport({
    ...PAGES,
    '.next/routes-manifest.json': JSON.stringify({
      redirects: [
        { source: '/:path+/', destination: '/:path+', internal: true, statusCode: 308 },
        { source: '/old', destination: '/a', statusCode: 307 },
      ],
      headers: [{ source: '/a', headers: [{ key: 'X-Robots-Tag', value: 'noindex' }] }],
      rewrites: { beforeFiles: [], afterFiles: [{ source: '/p/:id', destination: '/a' }], fallback: [] },
    }),
  });
  expect([...SPELLINGS, '/old', '/p/1'].map(ask)).toEqual([...FLAT, '307 /a', 'a.html']);
  expect(get('/a').headers['x-robots-tag']).toBe('noindex');
});
