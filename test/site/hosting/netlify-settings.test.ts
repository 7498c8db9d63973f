import { expect, it } from 'vitest';
import { open } from '../../../src/site/hosting/netlify.js';
import { Project } from '../../../src/site/hosting/project.js';
import { built, hosted, project } from '../../support/hosting.js';

const PAGES = built('index.html', 'a.html');
const netlify = (files) => hosted({ ...PAGES, ...files }, 'netlify');
const FUNCTION = expect.stringContaining('a function answers it');

it.each([
  ['apps/web', 'publish = "apps/web/dist"', '.', true],
  ['apps/web', 'publish = "/apps/web/dist/"', 'apps/web', true],
  ['apps/web', 'base = "/"\npublish = "apps/web/dist"', '.', true],
  ['apps/web', 'base = "apps"\npublish = "web/dist"', '.', true],
  ['apps/web', 'base = "apps/web/"\npublish = "dist"', 'apps/web', true],
  ['apps/web', 'base = "apps/web"', '.', false],
  ['.', 'base = "apps/web"', '.', false],
  ['apps/web', 'publish = "apps/docs/dist"', '.', undefined],
  ['.', 'base = "apps/docs"', '.', undefined],
])('takes %s/netlify.toml with %j, from %s, to name apps/web/dist: %s', async (place, keys, cwd, namesFolder) => {
  const box = project({ 'apps/web/dist/a': '', 'apps/docs/dist/a': '', [`${place}/netlify.toml`]: `[build]\n${keys}` });
  const { config } = await open(new Project(box.path('apps/web/dist'), box.path(cwd)));
  expect(config?.namesFolder).toBe(namesFolder);
});

it("adds a framework's rules after the user's, but those marked with ! before", async () => {
  const to = (path, ...sources) => sources.map((from) => ({ from, to: path }));
  const { askAll, get, host } = await hosted({
    ...PAGES,
    'netlify.toml': '[[redirects]]\nfrom = "/x"\nto = "/user"\n[[redirects]]\nfrom = "/y"\nto = "/user"',
    '.netlify/v1/config.json': JSON.stringify({
      redirects: to('/late', '/x', '/z'),
      'redirects!': to('/early', '/y'),
      headers: [{ for: '/a', values: { 'X-Robots-Tag': 'noindex' } }],
    }),
  });
  const expected = { '/x': '301 /user', '/y': '301 /early', '/z': '301 /late' };
  expect(askAll(expected)).toEqual(expected);
  expect(get('/a').hosted.headerRules).toEqual({ 'x-robots-tag': '.netlify/v1/config.json:1' });
  expect(host.config.isBuilt).toBe(true);
});

it.each([
  { 'netlify.toml': '[build]\npublish = "other"', '.netlify/v1/config.json': '{ "spa_fallback": true }' },
  { '.netlify/v1/config.json': '{ "spa_fallback": true, "build": { "publish": "other" } }' },
  { '.netlify/v1/functions/.keep': '' },
])('takes no build for this folder from %j', async (files) => {
  const { host, ask } = await netlify(files);
  expect([host.config, ask('/none')]).toEqual([undefined, 404]);
});

it.each([
  [{ 'netlify.toml': '\nspa_fallback = true' }, 'index.html', 'netlify.toml:2'],
  [{ '.netlify/v1/config.json': '{ "spa_fallback": true }' }, 'index.html', '.netlify/v1/config.json:1'],
  [{ 'netlify.toml': 'spa_fallback = false', '.netlify/v1/config.json': '{ "spa_fallback": true }' }, 404, undefined],
  [{ 'netlify.toml': 'spa_fallback = true', 'dist/_redirects': '/* /a.html 404' }, 404, 'dist/_redirects:1'],
])('heeds spa_fallback in %j', async (files, answer, rule) => {
  const { ask, get } = await netlify(files);
  expect([ask('/a'), ask('/none'), get('/none').hosted?.rule]).toEqual(['a.html', answer, rule]);
});

const edge = (config) => ({ 'netlify/edge-functions/e.ts': `export const config = ${config};` });
const declared = (keys) => ({ 'netlify.toml': `[[edge_functions]]\nfunction = "e"\n${keys}` });

it.each([
  [edge('{ path: "/*" }'), FUNCTION],
  [edge('{ path: "/*", method: "POST" }'), 404],
  [edge('{ path: "/*", method: ["POST", "GET"] }'), FUNCTION],
  [edge('{ path: PATHS }'), FUNCTION],
  [edge('{ pattern: "/no.e" }'), FUNCTION],
  [edge('{ pattern: "/no" }'), 404],
  [edge('{ path: "/*", excludedPattern: "^/n.*" }'), 404],
  [declared('path = "/*"\nmethod = ["PUT"]'), 404],
  [{ ...declared('path = "/*"'), ...edge('{ method: "POST" }') }, 404],
  [{ ...declared('path = "/*"'), ...edge('{ path: "/other" }') }, 404],
  [{ '.netlify/edge-functions/manifest.json': '{ "functions": [{ "function": "e", "pattern": "^/.*$" }] }' }, FUNCTION],
  [{ '.netlify/v1/config.json': '{ "edge_functions": [{ "function": "e", "path": "/*" }] }' }, FUNCTION],
])('judges the files behind the edge function of %j', async (files, missing) => {
  expect(['/a', '/none'].map((await netlify(files)).ask)).toEqual(['a.html', missing]);
});

it('says which edge function stands in front, and leaves a file to a function that owns its path', async () => {
  const { ask, site } = await netlify({
    ...edge('{ path: "/*" }'),
    'netlify/functions/f.mjs': 'export const config = { path: "/a" };',
  });
  expect(['/', '/a'].map(ask)).toEqual(['index.html', expect.stringContaining('f.mjs')]);
  expect([...site.assumed]).toEqual([expect.stringContaining('e.ts stands in front')]);
});
