import { expect, it } from 'vitest';
import { built, hosted } from '../../support/hosting.js';

const CONFIG = 'dist/staticwebapp.config.json';
const PAGES = built('index.html', 'a.html', 'b/index.html', 'c.pdf');
const azure = (config, files = {}) => hosted({ ...PAGES, ...files, [CONFIG]: JSON.stringify(config, null, 1) });

it.each([
  [undefined, ['a.html', '301 /a', 'a.html', 'b/index.html', 'b/index.html', 'b/index.html']],
  ['always', ['301 /a/', 'a.html', '301 /a/', '301 /b/', 'b/index.html', '301 /b/']],
  ['never', ['a.html', '301 /a', '301 /a', 'b/index.html', '301 /b', '301 /b']],
  ['auto', ['a.html', '301 /a', '301 /a', '301 /b/', 'b/index.html', '301 /b/']],
])('spells URLs by trailingSlash %s', async (trailingSlash, expected) => {
  const { ask } = await azure({ trailingSlash });
  expect(['/a', '/a/', '/a.html', '/b', '/b/', '/b/index.html'].map(ask)).toEqual(expected);
  expect(['/', '/c.pdf', '/A', '/staticwebapp.config.json'].map(ask)).toEqual(['index.html', 'c.pdf', 404, 404]);
});

it('applies the first route for a GET, whether or not there is a file', async () => {
  const { askAll } = await azure({
    routes: [
      { route: '/*', methods: ['POST'], statusCode: 403 },
      { route: '/b/index.html', redirect: '/new', statusCode: 301 },
      { route: '/old', redirect: 'new' },
      { route: '/café/*', statusCode: '410' },
      { route: '/app/open', allowedRoles: ['anonymous'], rewrite: 'index.html' },
      { route: '/app*', allowedRoles: ['authenticated'] },
      { route: '/docs/*.{html,pdf}', rewrite: '/a.html' },
      { route: '/search', rewrite: '/api/search' },
    ],
  });
  const expected = {
    '/': 'index.html',
    '/b': '301 /new',
    '/b/': '301 /new',
    '/old/?x=1': '302 /new',
    '/Old': 404,
    '/café/x': 410,
    '/café': 404,
    '/app/open': 'index.html',
    '/apple': 401,
    '/docs/x/y.pdf': 'a.html',
    '/docs/x/': 'a.html',
    '/docs/x.png': 404,
    '/search': expect.stringContaining(`a function answers it (${CONFIG}:`),
    '/api/x': expect.stringContaining("Azure's reserved /api/"),
  };
  expect(askAll(expected)).toEqual(expected);
});

it('passes over a route that would redirect a URL to itself', async () => {
  const { ask } = await azure({ routes: [{ route: '/b', redirect: '/b/', statusCode: 301 }] });
  expect(['/b', '/b/'].map(ask)).toEqual(['301 /b/', 'b/index.html']);
});

it('falls back for what has no file and is not excluded', async () => {
  const { ask, get } = await azure({
    navigationFallback: { rewrite: 'index.html', exclude: ['/img/*', '*.{css,js}'] },
  });
  expect(['/a', '/none', '/img/none', '/x/none.js'].map(ask)).toEqual(['a.html', 'index.html', 404, 404]);
  expect(get('/none').hosted).toEqual({ rule: `${CONFIG}:2`, fallback: true });
});

it.each([
  [{ rewrite: '/a.html' }, 404],
  [{ rewrite: '/a.html', statusCode: 200 }, 'a.html'],
  [{ redirect: '/' }, '302 /'],
  [{ redirect: '/', statusCode: 301 }, '301 /'],
])('overrides a 404 with %j', async (override, expected) => {
  expect((await azure({ responseOverrides: { 404: override } })).ask('/none')).toBe(expected);
});

it("lets a route's headers replace or remove the global ones", async () => {
  const { get } = await azure({
    globalHeaders: { 'X-Robots-Tag': 'noindex' },
    routes: [
      { route: '/a', headers: { 'x-robots-tag': '' } },
      { route: '/b/*', headers: { 'X-ROBOTS-TAG': 'nofollow' } },
    ],
  });
  expect(['/', '/a', '/b/'].map((path) => get(path).headers['x-robots-tag'])).toEqual([
    'noindex',
    undefined,
    'nofollow',
  ]);
  expect(get('/').hosted.headerRules).toEqual({ 'x-robots-tag': `${CONFIG}:3` });
});

it('reads a config above the folder, as an editor on Windows saves it', async () => {
  const text = '\uFEFF{\r\n// Moved\r\n"routes": [{ "route": "/a", "redirect": "/b/" }]\r\n}';
  expect((await hosted({ ...PAGES, 'staticwebapp.config.json': text })).ask('/a')).toBe('302 /b/');
});

it('names the place of a mistake in the config', async () => {
  await expect(azure({ routes: [{ redirect: '/' }] })).rejects.toThrow(
    /config\.json:3 cannot be read: routes\[0]\.route/,
  );
});
