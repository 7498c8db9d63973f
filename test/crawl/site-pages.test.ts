import { expect, it } from 'vitest';
import { readFolderPages, readSitePages } from '../../src/crawl/site-pages.js';
import { sandbox } from '../support/sandbox.js';
import { serve } from '../support/server.js';
import { canonicalTo, html, redirectTo, UK } from '../support/shop.js';

async function seen(visits, base) {
  const rows = [];
  for await (const { url, status, content, code } of visits)
    rows.push([url.slice(base.length), status ?? code, content?.h1]);
  return rows;
}

it('reads the pages of a folder at their own addresses', async () => {
  const box = sandbox({ 'index.html': html(), 'b.html': html(canonicalTo('b')), '404.html': html(), 'a.css': '' });
  expect(await seen(readFolderPages(box.dir, UK, {}), UK)).toEqual([
    ['b', 200, 'Boots'],
    ['', 200, 'Boots'],
  ]);
});

it('walks a site within its folder, and refuses to stop short', async () => {
  const links = ['old', 'private', '../outside'].map((href) => `<a href="${href}">link</a>`);
  const { url } = await serve({
    '/robots.txt': 'User-agent: *\nDisallow: /shop/private',
    '/shop': redirectTo('/shop/'),
    '/shop/': html('', `<h1>Home</h1>${links.join('')}<a rel="nofollow" href="basket">basket</a>`),
    '/shop/old': redirectTo('new'),
    '/shop/new': html(),
  });
  expect(await seen(readSitePages(`${url}shop`, {}), `${url}shop/`)).toEqual([
    ['', 200, 'Home'],
    ['old', 301, undefined],
    ['private', 'blocked', undefined],
    ['new', 200, 'Boots'],
  ]);
  await expect(seen(readSitePages(`${url}shop`, { maxPages: 3 }), url)).rejects.toThrow('more than 3 pages');
});
