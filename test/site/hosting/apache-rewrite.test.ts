import { describe, expect, it } from 'vitest';
import { translatePcre } from '../../../src/site/hosting/apache/pcre.js';
import { apache, expectAnswers, OPEN } from '../../support/apache.js';

const rewriting = (rules, pages = []) => apache(`RewriteEngine On\n${rules}`, pages);

it('takes .html off, and tells the client’s request from its own', async () => {
  const site = await rewriting(`RewriteCond %{THE_REQUEST} \\s/([^\\s?]+)\\.html[\\s?]
    RewriteRule ^ /%1 [R=301,L]
    RewriteCond %{REQUEST_FILENAME} !-d
    RewriteCond %{REQUEST_FILENAME}.html -f
    RewriteRule ^(.+)$ $1.html [L]`);
  // For /a/ the file name is that of /a, so the rule adds .html without end.
  expectAnswers(site, { '/a': 'a.html', '/a.html?x': '301 /a?x', '/a/': 500, '/b/': 'b/index.html', '/c': 404 });
  expect(site.get('/a').hosted).toEqual({ rule: 'dist/.htaccess:6' });
  expect(site.get('/a/').hosted.rule).toBe('dist/.htaccess:6, which rewrites without end');
});

it.each([
  ['RewriteRule ^x$ a.html [L]\nRewriteRule ^a /x [R]', { '/x': '302 /x' }],
  ['RewriteRule ^x$ a.html [END]\nRewriteRule ^a /x [R]', { '/x': 'a.html' }],
  ['RewriteRule ^x$ a.html [L]\nRewriteCond %{ENV:REDIRECT_STATUS} ^$\nRewriteRule ^a /x [R]', { '/x': 'a.html' }],
  ['RewriteRule ^index\\.html$ / [R=301,L]', { '/': 'index.html', '/index.html': '301 /' }],
  ['RewriteRule ^index\\.html$ a.html [L]', { '/': 'a.html' }],
  ['RewriteRule ^x$ b [L]', { '/x': '301 /b/' }],
  ['RewriteRule ^x - [C]\nRewriteRule 1$ /one [R]', { '/x1': '302 /one', '/y1': 404 }],
  ['RewriteRule ^x - [S=1]\nRewriteRule 1$ /one [R]', { '/x1': 404, '/y1': '302 /one' }],
  ['RewriteRule (.*)_(.*) $1$2 [N]', { '/a_._html': 'a.html' }],
  ['RewriteRule ^ - [N]', { '/': 500 }],
  ['RewriteRule !^A - [NC,F]', { '/a.html': 'a.html', '/b/': 403 }],
  ['RewriteRule ^x - [G]\nRewriteRule ^y /a.html [R=404]', { '/x': 410, '/y': 404 }],
  ['RewriteRule ^x/(.*) y/$1\nRewriteRule ^y/(.*) /$1 [R]', { '/x/z': '302 /z/z' }],
  ['RewriteRule ^x/(.*) y/$1 [DPI]\nRewriteRule ^y/(.*) /$1 [R]', { '/x/z': '302 /z' }],
  ['RewriteRule ^x a.html [R]', { '/x': '302 /document-root/a.html' }],
  ['RewriteBase /\nRewriteRule ^x a.html [R]', { '/x': '302 /a.html' }],
  ['RewriteRule ^x https://%{HTTP_HOST}/a.html', { '/x': 'a.html' }],
  ['RewriteRule ^x https://other.example/', { '/x': '302 https://other.example/' }],
  ['RewriteRule ^x ../a.html', { '/x': 400 }],
  ['RewriteRule ^x a.html?y [L]\nRedirect /x /z', { '/x': '302 /z?y' }],
  ['RewriteCond "-f x"\nRewriteRule ^a - [G]', { '/a.html': 410 }],
  ['RewriteRule ^x https://shop.example/a.html', { '/x': OPEN }],
  ['Options None', { '/': 403 }],
  ['RewriteEngine Off\nRewriteRule ^ - [F]', { '/': 'index.html' }],
])('follows %j', async (rules, expected) => expectAnswers(await rewriting(rules), expected));

it.each([
  ['/t/$1 [R]', '/x/a b?q=%20', '302 /t/a%20b?q=%20'],
  ['/t? [R]', '/x/?q', '302 /t'],
  ['/t [R,QSD]', '/x/?q', '302 /t'],
  ['/t?n=$1 [R]', '/x/a?q', '302 /t?n=a'],
  ['/t?n=$1 [R,QSA]', '/x/a?q', '302 /t?n=a&q'],
  ['/t?n=$1 [R,B,NE]', '/x/a&b c', '302 /t?n=a%26b+c'],
  ['/t#top [R]', '/x/', '302 /t%23top'],
  ['/t/$1 [R]', '/x/a%3Fb', 403],
  ['a.html?n=$1', '/x/a b', 403],
])('escapes for %s at %s', async (target, path, expected) => {
  expect((await rewriting(`RewriteRule ^x/(.*) ${target}`)).ask(path)).toBe(expected);
});

describe('conditions', () => {
  it.each([
    ['%{HTTPS} off', false],
    ['%{HTTPS} =ON [NC]', true],
    ['%{SERVER_PORT} -gt99', true],
    ['%{HTTP:X-Forwarded-Proto} !https', false],
    ['%{ENV:HTTPS} !on', false],
    ['%{HTTP:X-Forwarded-For} !^$', false],
    ['%{HTTP_USER_AGENT} Googlebot', true],
    ['%{HTTP:Accept-Language} ^de', false],
    ['%{HTTP_COOKIE} =""', true],
    ['%{HTTP_HOST} ^no [OR]\nRewriteCond %{REQUEST_METHOD} GET', true],
    ['%{HTTP_HOST} . [OR]\nRewriteCond a b\nRewriteCond a b', false],
    ['%{DOCUMENT_ROOT}/b -d', true],
    ['%{DOCUMENT_ROOT}/a.html -s', false],
    ['%{REQUEST_URI} -f', false],
    ['expr "%{REQUEST_URI} =~ m#^/a#"', true],
  ])('%j is %s', async (condition, holds) => {
    const { ask } = await rewriting(`RewriteCond ${condition}\nRewriteRule ^ - [G]`);
    expect(ask('/a.html')).toBe(holds ? 410 : 'a.html');
  });

  it('that only the server can decide matter only where the rest of the rule holds', async () => {
    const site = await rewriting(`RewriteCond %{TIME_HOUR} >20
      RewriteCond %{QUERY_STRING} night
      RewriteRule ^a - [F]
      RewriteCond %{TIME_HOUR} >20 [OR]
      RewriteCond %{HTTPS} on
      RewriteRule ^b - [G]
      RewriteRule ^now /%{TIME} [R]
      RewriteRule ^slow/a++ - [F]`);
    expectAnswers(site, {
      '/a.html?night': 'dist/.htaccess:2 depends on %{TIME_HOUR} >20, which only the server knows',
      '/a.html': 'a.html',
      '/?night': 'index.html',
      '/b/': 410,
      '/now': OPEN,
      '/slow/a': 'dist/.htaccess:9 has ++ in a pattern, which is not understood',
    });
  });

  it('on a proxy’s own header make no redirect loop', async () => {
    const site = await rewriting(
      'RewriteCond %{HTTP:X-SSL} !1\nRewriteRule ^ https://%{HTTP_HOST}%{REQUEST_URI} [R,L]',
    );
    expectAnswers(site, { '/a.html?x': 'a.html', '/none': 404 });
  });

  it('on the visitor are named as an assumption', async () => {
    const { host } = await rewriting('RewriteCond %{HTTP:Accept-Language} ^de\nRewriteRule ^$ /de/ [R]');
    expect(host.assumptions).toEqual([expect.stringContaining('.htaccess:2, were judged as for Googlebot')]);
  });
});

it.each([
  ['Header set A b', ['302 /top', '302 /top']],
  ['RewriteRule ^x /own [R,L]', ['302 /own', 404]],
  ['RewriteOptions Inherit\nRewriteRule ^x /own [R,L]', ['302 /own', '302 /top']],
  ['RewriteOptions InheritBefore\nRewriteRule ^x /own [R,L]', ['302 /top', '302 /top']],
])('keeps or drops the rules from above in a subfolder with %j', async (rules, expected) => {
  const { ask } = await apache({ '': 'RewriteEngine On\nRewriteRule [xy]$ /top [R,L]', 'b/': rules });
  expect([ask('/b/x'), ask('/b/y'), ask('/b')]).toEqual([...expected, '301 /b/']);
});

describe('patterns', () => {
  it.each([
    ['^a(?i)b[c-d](?-i)e', 'aBDe', 'aBDE'],
    ['^(?i:a)b', 'Ab', 'AB'],
    ['\\A[[:digit:]x]+\\z', '1x', '1x\n'],
    ['^\\Qa.b\\E(?#why)(?P<end>c)', 'a.bc', 'axbc'],
    ['^[]a]$', ']', 'b'],
    ['^\\S\\s', '\xa0 ', 'a\xa0'],
  ])('%s is translated', (pcre, matching, other) => {
    const { source, lacking } = translatePcre(pcre);
    expect([lacking, new RegExp(source).test(matching), new RegExp(source).test(other)]).toEqual([
      undefined,
      true,
      false,
    ]);
  });

  it.each(['(?>a)', 'a*+', '\\p{L}', '(?x)a', 'a\\Kb', '[\\w-.]'])('%s is not', (pcre) => {
    expect(translatePcre(pcre).lacking).toBeDefined();
  });

  it('match bytes', async () => {
    expectAnswers(await rewriting('RewriteRule ^.$ - [F]\nRewriteRule ^..$ - [G]'), { '/e': 403, '/é': 410 });
  });

  it('that never end stop the run with the rule’s name', async () => {
    const { ask } = await rewriting('RewriteRule ^([a-z]+-?)+$ - [F]');
    expect(() => ask(`/${'a'.repeat(60)}.`)).toThrow(/\.htaccess:2 takes more than/);
  });
});
