import { expect, it } from 'vitest';
import { built, hosted } from '../../support/hosting.js';

const SCRIPT = expect.stringContaining('only a server can run');

it('leaves to a script what it would answer, and nothing else', async () => {
  const site = await hosted(
    built('index.html', 'about.php', 'a.ASPX', 'blog/index.php', 'blog/old.html', 'b/index.htm'),
  );
  const expected = {
    '/': 'index.html',
    '/about.php': SCRIPT,
    '/about': SCRIPT,
    '/about.php/team': SCRIPT,
    '/a.ASPX': SCRIPT,
    '/blog/': SCRIPT,
    '/blog/2026/post': SCRIPT,
    '/blog/old.html': 'blog/old.html',
    '/blog/gone.html': 404,
    '/gone.php': 404,
    '/gone': 404,
    '/b/': 'b/index.htm',
    '/b': '301 /b/',
  };
  expect(site.askAll(expected)).toEqual(expected);
});

it.each(['static', 'github-pages', 'netlify'])('expects no script behind a URL on %s', async (hosting) => {
  const site = await hosted(built('index.php', 'about.php'), hosting);
  const expected = { '/': 404, '/about': 404, '/about.php': SCRIPT };
  expect(site.askAll(expected)).toEqual(expected);
});

it('judges a page that Apache passes through PHP, if it has no code', async () => {
  const files = { 'dist/a.html': '<h1>A</h1>', 'dist/b.html': '<?php echo 1;' };
  const site = await hosted({ ...files, 'dist/.htaccess': 'AddType application/x-httpd-php .html' });
  expect([site.ask('/a.html'), site.ask('/b.html')]).toEqual(['a.html', SCRIPT]);
});

it('takes a script that is named as an error page to keep the status', async () => {
  const site = await hosted({ ...built('index.html', '404.php'), 'dist/.htaccess': 'ErrorDocument 404 /404.php' });
  expect(site.ask('/gone.pdf')).toBe(404);
});

it('reads IIS by its files, unless web.config has rules', async () => {
  const files = built('Default.htm', 'a.html', 'b/index.html');
  const plain = await hosted({
    ...files,
    'dist/web.config': '<configuration><!-- <rule name="a"> --></configuration>',
  });
  const expected = { '/': 'Default.htm', '/A.html': 'a.html', '/a': 404, '/b': '301 /b/' };
  expect(plain.askAll(expected)).toEqual(expected);
  const documents = '<defaultDocument><files><clear/><add value="a.html"/></files></defaultDocument>';
  const named = await hosted({ ...files, 'dist/web.config': documents });
  expect([named.ask('/'), named.ask('/b/')]).toEqual(['a.html', 404]);
  const ruled = await hosted({ ...files, 'dist/web.config': '<rewrite>\n<rules><rule name="a"/></rules></rewrite>' });
  expect(ruled.get('/a.html')).toMatchObject({ code: 'unread-rules', reason: expect.stringContaining('web.config:2') });
});
