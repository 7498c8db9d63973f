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

it('reads IIS by its files, unless web.config has rules', async () => {
  const files = built('Default.htm', 'a.html', 'b/index.html');
  const plain = await hosted({
    ...files,
    'dist/web.config': '<configuration><!-- <rule name="a"> --></configuration>',
  });
  const expected = { '/': 'Default.htm', '/A.html': 'a.html', '/a': 404, '/b': '301 /b/' };
  expect(plain.askAll(expected)).toEqual(expected);
  const ruled = await hosted({ ...files, 'dist/web.config': '<rewrite>\n<rules><rule name="a"/></rules></rewrite>' });
  expect(ruled.get('/a.html')).toMatchObject({ code: 'unread-rules', reason: expect.stringContaining('web.config:2') });
});
