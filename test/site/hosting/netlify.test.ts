import { expect, it } from 'vitest';
import { built, hosted } from '../../support/hosting.js';

const netlify = (files) => hosted(files, 'netlify');

it('finds pages by their pretty URLs, in lower case', async () => {
  const { askAll, site } = await netlify(built('a.html', 'b/index.html', 'Sale/index.html', 'Guide.pdf', '_redirects'));
  const expected = {
    '/a': 'a.html',
    '/a.html': 'a.html',
    '/a/?x=1': '301 /a?x=1',
    '/b': '301 /b/',
    '/Sale/': '301 /sale/',
    '/sale/': 'Sale/index.html',
    '/guide.pdf': 'Guide.pdf',
    '/_redirects': 404,
  };
  expect(askAll(expected)).toEqual(expected);
  expect([...site.assumed]).toEqual([expect.stringContaining('Pretty URLs were taken to be on')]);
});

it('serves every spelling when netlify.toml turns pretty URLs off', async () => {
  const { ask, site } = await netlify({
    ...built('b/index.html'),
    'netlify.toml': '[build.processing.html]\npretty_urls = false',
  });
  expect([ask('/b'), site.assumed.size]).toEqual(['b/index.html', 0]);
});

it('applies a rule for a query of the home page', async () => {
  const { ask, host } = await netlify({ ...built('index.html'), 'dist/_redirects': '/ p=1 /post/ 301!' });
  expect([ask('/?p=1'), ask('/?p=2'), host.ignored]).toEqual(['301 /post/?p=1', 'index.html', []]);
});

it('takes the first rule that matches, and lets a file shadow one that is not forced', async () => {
  const { askAll, get } = await netlify({
    ...built('kept/index.html', 'forced.html', 'shell.html', 'app/real.html'),
    'dist/_redirects': [
      '\uFEFF# moved',
      '/kept /elsewhere',
      '/kept /never 301!',
      '/forced\t/new   302! # why',
      '/news/:year/:slug /blog/:slug',
      '/app/* /shell.html 200',
      '/lost/* /none.html 200',
      '/closed /shell.html 410',
      '/shop id=:id /p/:id?',
    ].join('\r\n'),
    'netlify.toml':
      '[[redirects]]\nfrom = "/forced"\nto = "/late"\n\n[[redirects]]\nfrom = "/old/*"\nto = "/new/:splat"',
  });
  const expected = {
    '/kept/': 'kept/index.html',
    '/forced?a=1': '302 /new?a=1',
    '/news/2020/boots/': '301 /blog/boots',
    '/app/x/y': 'shell.html',
    '/app/real': 'app/real.html',
    '/lost/x': 404,
    '/closed': 410,
    '/shop?id=7': '301 /p/7',
    '/shop': 404,
    '/old/a/': '301 /new/a/',
  };
  expect(askAll(expected)).toEqual(expected);
  expect(['/forced', '/old/a', '/app/x'].map((path) => get(path).hosted)).toEqual([
    { rule: 'dist/_redirects:4' },
    { rule: 'netlify.toml:5' },
    { rule: 'dist/_redirects:6', fallback: true },
  ]);
});

it('judges conditions as for Googlebot on the public host', async () => {
  const { askAll, host } = await netlify({
    ...built('index.html', 'admin/index.html', 'staff/index.html'),
    'dist/_redirects': [
      'https://shop.netlify.app/* https://www.shop.example/:splat 301!',
      'http://www.shop.example/* https://www.shop.example/:splat 301!',
      '/ /de/ 302! Language=de',
      '/ /uk/ 302! Country=gb',
      '/ /beta/ 302! Cookie=beta',
      'https://www.shop.example/own /mine',
      '/admin/* 200! Role=admin',
      '/staff/* 200! Role=staff',
      '/staff/* /login 401!',
    ].join('\n'),
    'netlify.toml': '[[redirects]]\nfrom = "/geo"\nto = "/us"\nstatus = 302\nconditions = { Country = ["CA", "US"] }',
  });
  const expected = { '/': 'index.html', '/own': '301 /mine', '/geo': '302 /us', '/admin/': 404, '/staff/': 401 };
  expect(askAll(expected)).toEqual(expected);
  expect(host.assumptions).toEqual([expect.stringMatching(/_redirects:3, were judged as for Googlebot/)]);
});

it('leaves proxies and functions unchecked', async () => {
  const { askAll } = await netlify({
    ...built('index.html', 'geo/a.html', 'geo/plain.html'),
    'dist/_redirects': '/api/* https://api.shop.example/:splat 200\n/fn /.netlify/functions/fn 200',
    'netlify.toml': '[[edge_functions]]\npath = "/geo/*"\nexcludedPath = "/geo/plain"\nfunction = "geo"',
    '.netlify/v1/functions/ssr/ssr.mjs': "export const config = { path: ['/', '/p/:id'], preferStatic: true };",
  });
  const expected = {
    '/api/x': 'another server answers it (dist/_redirects:1)',
    '/fn': expect.stringContaining('a function answers it (dist/_redirects:2'),
    '/geo/a': 'geo/a.html',
    '/geo/none': expect.stringContaining('netlify.toml:1'),
    '/geo/plain': 'geo/plain.html',
    '/p/1': expect.stringContaining('ssr.mjs'),
    '/': 'index.html',
  };
  expect(askAll(expected)).toEqual(expected);
});

it('adds the headers of both files, and names their lines', async () => {
  const { get } = await netlify({
    ...built('docs/index.html', 'open.html', 'a.pdf'),
    'dist/_headers': '/docs/*\n  X-Frame-Options: DENY\n  X-Robots-Tag: noindex\n  x-robots-tag: nofollow\n',
    'netlify.toml': '\n[[headers]]\nfor = "/*.pdf"\n[headers.values]\nX-Robots-Tag = "noindex"',
  });
  expect(get('/docs/')).toMatchObject({
    headers: { 'x-robots-tag': 'noindex, nofollow', 'x-frame-options': 'DENY' },
    hosted: { headerRules: { 'x-robots-tag': 'dist/_headers:3, dist/_headers:4' } },
  });
  expect(get('/a.pdf').hosted.headerRules).toEqual({ 'x-robots-tag': 'netlify.toml:2' });
  expect(get('/open').headers).toEqual({ 'content-type': 'text/html' });
});

it('lists the lines that Netlify drops, and keeps the others', async () => {
  const { host, ask } = await netlify({
    'dist/_redirects': '/a\n/b /c often\n/d /e',
    'dist/_headers': 'X-Robots-Tag: noindex',
  });
  expect(host.ignored.map(({ line, problem }) => `${line} ${problem}`)).toEqual([
    '1 No destination found for redirect',
    "2 'often' is not a valid status code",
    '1 no path comes before it',
  ]);
  expect(ask('/d')).toBe('301 /e');
});
