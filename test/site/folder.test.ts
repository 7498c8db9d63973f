import { symlinkSync } from 'node:fs';
import { expect, it } from 'vitest';
import { fileUnder } from '../../src/site/folder-listing.js';
import { sandbox } from '../support/sandbox.js';
import { UK } from '../support/shop.js';
import { HAS_SYMLINKS } from '../support/system.js';
import { webFor } from '../support/web.js';

function mounted(options = {}) {
  const names = ['index.html', 'a/index.html', 'b.html', 'b/c.html', 'bare', 'café x.html'];
  const box = sandbox({
    ...Object.fromEntries(names.map((name) => [`dist/${name}`, name])),
    'dist-2/secret.html': 'secret',
  });
  if (HAS_SYMLINKS) {
    symlinkSync(box.path('dist-2'), box.path('dist/out'));
    symlinkSync(box.path('dist/b.html'), box.path('dist/alias.html'));
  }
  const { web, get } = webFor(box.path('dist'), options, true);
  web.mount(`${UK}docs/`, box.path('dist'));
  return { box, web, get: (path, more = {}) => get(`${UK}docs${path}`, more) };
}

it.each([
  ['/', 'index.html'],
  ['/a/', 'a/index.html'],
  ['/a/?page=2', 'a/index.html'],
  ['/b', 'b.html'],
  ['/bare', 'bare'],
  ...(HAS_SYMLINKS ? [['/alias', 'b.html']] : []),
  ['/caf%C3%A9%20x', 'café x.html'],
])('serves %s from %s', async (path, file) => {
  const answer = await mounted().get(path);
  expect([answer.status, answer.body.toString()]).toEqual([200, file]);
});

it.each([
  '/b/',
  '/b.html/',
  '/missing',
  '/b%2Fc.html',
  '/..%2Fdist-2/secret.html',
  '/out/secret.html',
  '/%zz',
  '/a%00',
  `/${'n'.repeat(300)}`,
])('answers 404 for %s', async (path) => {
  expect(await mounted().get(path)).toMatchObject({ status: 404 });
});

it('redirects to add the slash, unless the host serves both', async () => {
  expect(await mounted().get('/a?x=1')).toMatchObject({ status: 301, location: `${UK}docs/a/?x=1` });
  expect(await mounted().get('')).toMatchObject({ status: 301, location: `${UK}docs/` });
  expect(await mounted().get('/a', { follow: true })).toMatchObject({ status: 200, redirects: [`${UK}docs/a`] });
  expect(await mounted({ trailingSlash: 'ignore' }).get('/a')).toMatchObject({ status: 200 });
});

it('cuts the body at the cap', async () => {
  expect(await mounted().get('/', { maxBytes: 3 })).toMatchObject({ body: Buffer.from('ind'), truncated: true });
});

it('does not answer beside its prefix', async () => {
  const { web, get } = mounted();
  expect(web.reach(`${UK}docs-old/`)).toBeUndefined();
  expect(await get('-old/')).toMatchObject({ kind: 'unchecked', code: 'not-contactable' });
});

it.runIf(HAS_SYMLINKS)('gives no path outside the folder', () => {
  const { box } = mounted();
  const paths = ['/../dist-2/secret.html', '/%2e%2e/x', '/a\\..\\..\\x', '/out/secret.html', '/new.xml'];
  expect(paths.map((path) => fileUnder(box.path('dist'), path))).toEqual([...Array(4), box.path('dist/new.xml')]);
});
