import { writeFileSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { apache, expectAnswers, OPEN } from '../../support/apache.js';
import { UK } from '../../support/shop.js';

describe('files and directories', () => {
  it('serves a folder that has no .htaccess', async () => {
    const site = await apache(undefined, ['guide/index.htm', 'bare/a.txt', 'café à.html']);
    expectAnswers(site, {
      '/': 'index.html',
      '/a': 404,
      '/a.html/more': 404,
      '/A.html': 404,
      '/b?x=1': '301 /b/?x=1',
      '/b//': 'b/index.html',
      '/b%2Findex.html': 404,
      '/guide/': 'guide/index.htm',
      '/bare/': 403,
      '/café à.html': 'café à.html',
    });
    expect(site.host.config).toBeUndefined();
  });

  it('names its config, and reads that of a subfolder only for a URL in it', async () => {
    const { host, ask, box } = await apache({ '': '', 'b/': 'Redirect gone' });
    expect(host.config).toEqual({ file: box.path('dist/.htaccess'), namesFolder: true });
    expect([ask('/a.html'), ask('/.htaccess'), host.read.length]).toEqual(['a.html', 403, 1]);
    expect([ask('/b/'), host.read.map(box.shorten)]).toEqual([410, ['dist/.htaccess', 'dist/b/.htaccess']]);
  });

  it.each([
    ['DirectoryIndex none.html\nDirectoryIndex a.html', { '/': 'a.html', '/b/': 403 }],
    ['DirectoryIndex disabled', { '/': 403 }],
    ['DirectoryIndexRedirect permanent', { '/b/': '301 /b/index.html' }],
    ['DirectorySlash Off', { '/b': 403, '/b/': 'b/index.html' }],
    ['AcceptPathInfo On', { '/a.html/more': 'a.html' }],
    ['Options +MultiViews', { '/a': 'a.html', '/a/': 404, '/b/index': 'b/index.html', '/none': 404 }],
    ['FallbackResource /a.html', { '/none/x': 'a.html', '/b/': 'b/index.html' }],
    ['FallbackResource /none.html', { '/none': 500 }],
    ['ErrorDocument 404 /a.html', { '/none': 404 }],
    ['ErrorDocument 404 https://other.example/', { '/none': '302 https://other.example/', '/a.html': 'a.html' }],
    ['ErrorDocument 404 /a.html\nRewriteEngine On\nRewriteRule (.*)\\.html /$1 [R=301]', { '/none': '301 /a' }],
  ])('heeds %j', async (rules, expected) => expectAnswers(await apache(rules), expected));

  it('picks HTML among variants, and leaves languages to the server', async () => {
    const site = await apache('Options MultiViews', ['a.pdf', 'a.html.gz', 'c.en.html', 'c.de.html']);
    expectAnswers(site, { '/a': 'a.html', '/c': OPEN });
  });

  it('marks what a fallback serves', async () => {
    const { get } = await apache('FallbackResource /index.html');
    expect(get('/none').hosted).toEqual({ rule: 'dist/.htaccess:1', fallback: true });
  });

  it('answers for a folder below the top of a site', async () => {
    const rules = `Redirect 301 /dök/old /dök/a.html
      RewriteEngine On
      RewriteRule ^in$ a.html [L]
      RewriteRule ^out$ /index.html [L]
      RewriteCond %{DOCUMENT_ROOT}/closed.html -f
      RewriteRule ^b/ - [F]
      ErrorDocument 404 /404.html`;
    expectAnswers(await apache(rules, [], `${UK}d%C3%B6k/`), {
      old: '301 /d%C3%B6k/a.html',
      in: 'a.html',
      out: 'dist/.htaccess:4 leads to /index.html, which is outside the folder',
      'b/': OPEN,
      none: 404,
    });
  });
});

describe('Redirect', () => {
  it('matches whole segments, and passes on the rest and the query', async () => {
    const site = await apache(`Redirect 301 /old /new
      Redirect /ask "/b/?x=1"
      RedirectPermanent /é https://other.example/è
      RedirectTemp /a.html /b/
      Redirect gone /sale
      RedirectMatch seeother ^/p/(\\d+)/(.*) /q/$2#$1
      RedirectMatch ^/relative x`);
    expectAnswers(site, {
      '/old/x y?z=1': '301 /new/x%20y?z=1',
      '/older': 404,
      '/ask?y=2': '302 /b/?x=1',
      '/é': '301 https://other.example/%C3%A8',
      '/a.html': '302 /b/',
      '/sale/x': 410,
      '/p/1/x': '303 /q/x',
      '/relative': 500,
    });
    expect(site.get('/a.html').hosted.rule).toBe('dist/.htaccess:4');
  });

  it('tries a subfolder first, and sees the index that Apache tries', async () => {
    const site = await apache({
      '': 'Redirect /b/x /top\nRedirectMatch ^(.*/)index.html $1',
      'b/': 'Redirect /b/x /own',
    });
    expectAnswers(site, { '/b/x': '302 /own', '/b/': '302 /b/' });
  });

  it('finds the first match among thousands', async () => {
    const lines = Array.from({ length: 3000 }, (_, nth) => `Redirect /post-${nth} /to-${nth}`);
    const site = await apache([...lines, 'Redirect /post-12 /late', 'Redirect /100%25 /all'].join('\n'));
    expectAnswers(site, { '/post-12': '302 /to-12', '/post-2999': '302 /to-2999', '/100%2525': '302 /all' });
  });
});

describe('headers', () => {
  const robots = (site, paths) => paths.map((path) => site.get(path).headers['x-robots-tag']);

  it('go by the file that is served, and name the line with noindex', async () => {
    const site = await apache({
      '': `<FilesMatch "^index\\.(?i:HTML)$">
          Header set X-Robots-Tag noindex
          Header append X-Robots-Tag nofollow
        </FilesMatch>
        Header set X-Robots-Tag noarchive`,
    });
    expect(robots(site, ['/', '/a.html'])).toEqual(['noindex, nofollow', 'noarchive']);
    expect(site.get('/').hosted.headerRules).toEqual({ 'x-robots-tag': 'dist/.htaccess:2' });
  });

  it.each([
    ['Header set', undefined],
    ['Header always set', 'noindex'],
  ])('after %s, a plain unset in a subfolder leaves %s', async (start, left) => {
    const site = await apache({ '': `${start} X-Robots-Tag noindex`, 'b/': 'Header unset X-Robots-Tag' });
    expect(robots(site, ['/', '/b/'])).toEqual(['noindex', left]);
  });

  it('heed variables, which a rewrite renames', async () => {
    const site = await apache(`SetEnvIfNoCase Host ^STAGING\\. HIDE
      SetEnvIf Request_URI ^/(b)/ PART=$1
      RewriteEngine On
      RewriteRule ^x$ a.html [E=OLD:1,L]
      Header set X-Robots-Tag noindex env=HIDE
      Header set X-Robots-Tag "in %{PART}e" env=PART
      Header set X-Robots-Tag nofollow env=REDIRECT_OLD`);
    const paths = ['/', 'https://staging.shop.example/', '/b/', '/x'];
    expect(robots(site, paths)).toEqual([undefined, 'noindex', 'in b', 'nofollow']);
    expect(robots(await apache('SetEnv A\nHeader set X-Robots-Tag none env=A'), ['/'])).toEqual(['none']);
  });

  it('edit, merge, and take expressions', async () => {
    const site = await apache(`Header set X-Robots-Tag "index, follow"
      Header merge X-Robots-Tag follow
      Header edit X-Robots-Tag ^index noindex "expr=%{QUERY_STRING} =~ /draft/"
      Header set Link "expr=<https://shop.example%{REQUEST_URI}>; rel=canonical"
      ForceType text/plain`);
    expect(robots(site, ['/', '/?draft'])).toEqual(['index, follow', 'noindex, follow']);
    expect(site.get('/a.html').headers).toMatchObject({
      link: '<https://shop.example/a.html>; rel=canonical',
      'content-type': 'text/plain',
    });
  });

  it('follow the first branch of an <If> that holds', async () => {
    const site = await apache(`<If "req('Host') in {'a', 'b'} || %{REQUEST_URI} -strmatch '/a.*'">
        Header set X-Robots-Tag first
      </If>
      <ElseIf "!(-z %{QUERY_STRING}) && %{SERVER_PORT} -eq 443">
        Header set X-Robots-Tag second
      </ElseIf>
      <Else>
        Header set X-Robots-Tag third
      </Else>`);
    expect(robots(site, ['/a.html?x', '/?x', '/'])).toEqual(['first', 'second', 'third']);
  });
});

describe('access', () => {
  const LOGIN = 'AuthType Basic\nAuthName x\nAuthUserFile /x\nRequire valid-user';

  it.each([
    ['Require all denied', 403],
    ['Require ip 10.0.0.0/8\nRequire local', 403],
    ['Require ip 66.249.64.0/255.255.224.0', 'a.html'],
    ['Require host googlebot.com', 'a.html'],
    ['<RequireAll>\nRequire all granted\nRequire not ip 66.249\n</RequireAll>', 403],
    ['<RequireAll>\nRequire all granted\nRequire not ip 66.24\n</RequireAll>', 'a.html'],
    ['Order allow,deny', 403],
    ['Deny from all\nAllow from all', 'a.html'],
    ['Order allow,deny\nAllow from all\nBrowserMatchNoCase googlebot bot\nDeny from env=bot', 403],
    ['<Limit POST>\nDeny from all\n</Limit>', 'a.html'],
    ['<LimitExcept POST>\nRequire all denied\n</LimitExcept>', 403],
    ['<Files *.txt>\nRequire all denied\n</Files>', 'a.html'],
    ['<IfModule !mod_authz_core.c>\nDeny from all\n</IfModule>', 'a.html'],
    ['<IfVersion >= 2.4>\nRequire all denied\n</IfVersion>', 403],
    [LOGIN, 401],
    [`${LOGIN}\nSatisfy any`, 'a.html'],
  ])('%j gives %s', async (rules, expected) => expect((await apache(rules)).ask('/a.html')).toBe(expected));

  it('lets a subfolder replace the rules from above', async () => {
    const site = await apache({ '': '\nRequire all denied', 'b/': 'Require all granted' });
    expectAnswers(site, { '/': 403, '/b/': 'b/index.html' });
    expect(site.get('/').hosted.rule).toBe('dist/.htaccess:2');
  });
});

describe('what only the server can answer', () => {
  it.each([
    ['', '/app/', 'a .php file answers'],
    ['RewriteEngine On\nRewriteRule ^x app/index.php/x [L]', '/x', 'a .php file (dist/.htaccess:2)'],
    ['ErrorDocument 404 /app/index.php', '/x', 'a .php file (dist/.htaccess:1)'],
    ['AddHandler cgi-script .html', '/a.html', 'cgi-script at dist/.htaccess:1'],
    ['DirectoryIndex none\nOptions +Indexes', '/b/', 'files (dist/.htaccess:2)'],
    ['RewriteEngine On\nRewriteRule ^x http://127.0.0.1:1/ [P]', '/x', 'another server answers it (dist/.htaccess:2)'],
  ])('%j at %s', async (rules, path, reason) => {
    expect((await apache(rules, ['app/index.php'])).get(path)).toMatchObject({
      code: 'needs-server',
      reason: expect.stringContaining(reason),
    });
  });
});

it('leaves to the server only the pages that have includes', async () => {
  const { ask, box } = await apache('AddOutputFilter INCLUDES .html');
  writeFileSync(box.path('dist/a.html'), '<!--#include virtual="/head.html" -->');
  expect([ask('/'), ask('/a.html')]).toEqual(['index.html', expect.stringContaining('includes at dist/.htaccess:1')]);
});

describe('what is not understood', () => {
  it('leaves open only the URLs below it', async () => {
    const site = await apache({ '': '<Files a.html>\nMystery on\n</Files>', 'b/': '\nPassengerEnabled on' });
    expectAnswers(site, { '/': 'index.html', '/a.html': 'dist/.htaccess:2 has Mystery, which is not understood' });
    expect(site.get('/b/')).toMatchObject({ code: 'unread-rules', reason: expect.stringContaining('b/.htaccess:2') });
  });

  it('passes over what cannot change an answer', async () => {
    const site = await apache(`php_value memory_limit 1G
      ExpiresByType text/html "access plus 1 hour"
      AddOutputFilterByType DEFLATE text/html
      Header set Cache-Control "max-age=1" "expr=%{TIME} > 1"
      <IfModule mod_pagespeed.c>
        ModPagespeed off
      </IfModule>`);
    expect(site.ask('/')).toBe('index.html');
  });

  it('tries a module that may be missing both ways', async () => {
    const site = await apache('<IfModule mod_geoip.c>\nRedirect /b /c\n</IfModule>');
    expectAnswers(site, {
      '/': 'index.html',
      '/b/': 'dist/.htaccess:1 depends on <IfModule mod_geoip.c>, which only the server knows',
    });
  });
});

describe('files as people save them', () => {
  it('reads CRLF, any case, tabs, quotes and continued lines', async () => {
    const rules = `# à\r\n\t<ifmodule mod_alias.c>\r\nREDIRECT\t301 '/x y' \\\r\n /voilà\r\n\r\nRedirect /z /b/\r\n`;
    const site = await apache(rules);
    expectAnswers(site, { '/x y': '301 /voil%C3%A0' });
    expect(site.get('/z').hosted.rule).toBe('dist/.htaccess:6');
  });

  it.each([
    ['\ufeffOptions -Indexes', 'byte order mark'],
    ['---', '--- is no directive'],
    ['Redirect 301 /a /b # moved', 'a comment needs a line of its own'],
    ['Redirect 301 /a b.html', 'neither a full URL'],
    ['RewriteRule ^a$ /b [R=301, L]', 'has no spaces'],
    ['RewriteRule ^a$ /b [X]', 'no flag "X"'],
    ['RewriteRule ^(a /b', 'unterminated group'],
    ['Header set X-Robots-Tag noindex, nofollow', 'needs quotes'],
    ['Header set X-Sale "50% off"', 'must be doubled'],
    ['Options Indexes -MultiViews', 'all options start with + or -'],
    ['ExpiresDefault "access plus a year"', 'no time of expiry'],
    ['Deny from 1.2.3.400', 'no address'],
    ['<Files a>', '<Files> is not closed'],
    ['<Directory /x>\n</Directory>', 'not allowed in .htaccess'],
  ])('answers 500 below %j, as Apache does, and says why', async (rules, problem) => {
    const { ask, get } = await apache({ 'b/': rules });
    expect([ask('/'), ask('/b/')]).toEqual(['index.html', 500]);
    expect(get('/b/').hosted.rule).toMatch(/^dist\/b\/\.htaccess:1, which Apache refuses: /);
    expect(get('/b/').hosted.rule).toContain(problem);
  });
});
