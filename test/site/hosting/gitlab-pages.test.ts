import { describe, expect, it } from 'vitest';
import { built, hosted } from '../../support/hosting.js';
import { UK } from '../../support/shop.js';

const PAGES = built('index.html', 'a.html', 'b/index.html', 'both.html', 'both/x.html');
const gitlab = (rules, prefix = UK) => hosted({ ...PAGES, 'dist/_redirects': rules }, 'gitlab-pages', prefix);

it('adds .html, and a slash to any directory with a 302', async () => {
  const expected = {
    '/a': 'a.html',
    '/a/': 'a.html',
    '/b?x': '302 /b/?x',
    '/both': '302 /both/',
    '/both/': 404,
    '/A': 404,
  };
  expect((await gitlab('')).askAll(expected)).toEqual(expected);
});

it('applies the first rule to what has no file', async () => {
  const { askAll, host } = await gitlab(
    [
      '# Moved',
      '/a /b/',
      '  /old   /a  302 ',
      '/news/:year/:slug /blog/:year-:slug/:none',
      '/docs/*/print /manual/:splat/all',
      '/pdf/*.pdf /files/:splat',
      'https://other.example/* https://other.example/gone',
      `${UK}shop/* https://store.example/:splat`,
      '/app/* /index.html 200',
      '/lost /none.html 200',
    ].join('\r\n'),
  );
  const expected = {
    '/a': 'a.html',
    '/OLD/': '302 /a',
    '/news/2026/café': '301 /blog/2026-caf%C3%A9/',
    '/news/2026': 404,
    '/docs/a/b/print': '301 /manual/a/b/all',
    '/docs/print': '301 /manual/all',
    '/pdf/a/b.pdf': '301 /files/a/b',
    '/shop/boots': '301 https://store.example/boots',
    '/app': 'index.html',
    '/apple': 404,
    '/lost': 404,
  };
  expect(askAll(expected)).toEqual(expected);
  expect(host.ignored).toEqual([]);
});

it('wants the whole path in the rules of a project below the top of its host', async () => {
  expect((await gitlab('/old /a', `${UK}project/`)).ask('old')).toBe(404);
  const { ask } = await gitlab('/project/old /project/a\n/project/* /project/index.html 200', `${UK}project/`);
  expect(['old', 'none'].map(ask)).toEqual(['301 /project/a', 'index.html']);
});

it.each([
  ['/x /a 301!', 'forced', '301 /a'],
  ['/x /a 308', '308 is not one', '301 /a'],
  ['/x /a 302 Country=au', 'nothing may follow', '301 /a'],
  ['/x a.html', 'must start with /', '301 /a'],
  ['/x https://other.example/ 200', 'cannot proxy', '301 /a'],
  ['/*/* /a', 'more than one *', '301 /a'],
  ['\uFEFF/x /a', 'byte order mark', '301 /a'],
  ['/x', 'drops every rule', 404],
  ['/x id=:id /a', 'drops every rule', 404],
  ['/x /a # why', 'drops every rule', 404],
  [`#${'-'.repeat(65_536)}`, 'over 64 KiB', 404],
])('ignores line %#', async (line, problem, next) => {
  const { ask, host } = await gitlab(`${line}\n/next /a`);
  expect(host.ignored).toMatchObject([{ line: 1, problem: expect.stringContaining(problem) }]);
  expect(['/x', '/next'].map(ask)).toEqual([404, next]);
});

it('reads 1,000 rules', async () => {
  const { ask, host } = await gitlab(Array.from({ length: 1001 }, (_, at) => `/p${at + 1} /a`).join('\n'));
  expect([ask('/p1000'), ask('/p1001'), host.ignored.map(({ line }) => line)]).toEqual(['301 /a', 404, [1001]]);
});

describe('.gitlab-ci.yml', () => {
  const hostOf = async (text) => (await hosted({ ...PAGES, '.gitlab-ci.yml': text })).host;

  it.each([
    'pages:\n  publish: dist',
    '\uFEFFsite:\r\n  pages:\r\n    publish: ./dist/\r\n',
    'variables: { OUT: dist }\npages:\n  publish: $CI_PROJECT_DIR/${OUT}',
    '.base: { pages: { publish: dist } }\nsite: { extends: .base }',
    '.base: &base { publish: dist }\npages:\n  <<: *base\n  script: !reference [.other, script]',
    'site:\n  pages: true\n  script:\n    - npm run build && mv dist public',
    'pages:\n  script: |\n    mkdir public\n    cp -a "dist/." public/',
    'spec: { inputs: {} }\n---\npages: { script: [cp -r dist/* public] }',
  ])('points to GitLab Pages with %j', async (text) => {
    expect(await hostOf(text)).toMatchObject({ name: 'GitLab Pages', config: { namesFolder: true } });
  });

  it.each([
    'test: { script: [npm test] }',
    'pages: { script: [hugo] }',
    'pages: { pages: false, publish: dist }',
    '.hidden: { pages: { publish: dist } }',
    'pages: { script: [mv dist public/coverage] }',
    'pages: { extends: pages }',
    'pages:\n  publish: dist\n bad: [',
    'pages: *missing',
  ])('is no sign with %j', async (text) => {
    expect((await hostOf(text)).name).toBe('a plain static host');
  });
});
