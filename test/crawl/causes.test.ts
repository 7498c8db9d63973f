import { expect, test, vi } from 'vitest';
import { DECLARATION, SITE, url, urlset } from '../../src/checks/example.js';
import { render } from '../../src/report/text.js';
import { audit, lint } from '../support/commands.js';
import { counts, exampleOf } from '../support/findings.js';
import { sandbox } from '../support/sandbox.js';
import { html, reasonsOf, redirectTo, shop, urlsOf } from '../support/shop.js';

// No real page is known to make the reader throw, so one is made to.
vi.mock('../../src/facts/read-page.js', async (load) => {
  const real = await load();
  const readPage = (served, options) => {
    if (served.url.endsWith('/cursed')) throw new RangeError('too odd');
    return real.readPage(served, options);
  };
  return { ...real, readPage };
});

const HOME = { 'robots.txt': `Sitemap: ${SITE}sitemap.xml\n`, 'sitemap.xml': urlset(url(SITE)), 'index.html': html() };

test('a sitemap that nothing names is one finding, and its pages are none', async () => {
  const files = { ...HOME, 'fr/sitemap.xml': urlset(url(`${SITE}fr/a/`), url(`${SITE}fr/b`)) };
  const box = sandbox({ ...files, 'fr/a/index.html': html(), 'fr/b.html': html(), 'fr/c.html': html() });
  const result = await audit(box.dir);
  expect(counts(result, 'warning')).toEqual({ 'file/unreferenced': 1, 'page/unlisted': 1 });
  expect(urlsOf(result, 'page/unlisted')).toEqual([`${SITE}fr/c.html`]);
  expect(counts(await audit(box.dir, { checks: { 'file/unreferenced': 'off' } }))['page/unlisted']).toBe(3);
});

test('files named .html that are no pages are not called unlisted', async () => {
  const box = sandbox({
    ...HOME,
    'wp-json/index.html': '{"name":"<html>"}',
    'feed/index.html': `${DECLARATION}<rss><channel><title>Shop</title><![CDATA[<html> ]]></channel></rss>`,
    'empty.html': '',
    'menu.html': '<nav><svg><title>Menu</title></svg></nav>',
    'token.html': 'a3f9c2d1',
    'bare.html': '<!-- built -->\n<title>Boots</title><h1>Boots</h1>',
    'xhtml.html': `${DECLARATION}<html xmlns="http://www.w3.org/1999/xhtml"><body>Boots</body></html>`,
  });
  expect(urlsOf(await audit(box.dir), 'page/unlisted')).toEqual([`${SITE}bare.html`, `${SITE}xhtml.html`]);
});

test('a redirect that waits for a cookie is told from a loop, and each gets its own remedy', async () => {
  const site = await shop(['cookie', 'loop', 'gone']);
  site.routes['/cookie'] = redirectTo('/consent', 302);
  site.routes['/consent'] = { status: 302, headers: { location: '/cookie', 'set-cookie': 'seen=1' } };
  site.routes['/loop'] = redirectTo('/loop');
  delete site.routes['/gone'];
  const result = await audit(site.url);
  expect(reasonsOf(result, 'page/status')).toEqual([
    'answer 404',
    'redirect in a loop',
    'redirect until they get a cookie',
  ]);
  const text = render(result, { color: false, columns: 200 });
  for (const remedy of ['without the cookie', 'Mend the redirect rules', 'Restore the page'])
    expect(text).toContain(remedy);
});

test('a redirect by country or language is not told to list its target', async () => {
  const site = await shop(['boots', 'sale', 'moved', 'old']);
  site.routes['/boots'] = redirectTo('/en-us/boots', 302);
  site.routes['/sale'] = { status: 307, headers: { location: '/soldes', vary: 'Accept-Language' } };
  site.routes['/moved'] = redirectTo('/en/moved', 301);
  site.routes['/old'] = redirectTo('/new', 302);
  const { examples } = (await audit(site.url)).findings.find(({ check }) => check === 'page/redirect');
  expect(examples.map(({ remedy }) => remedy?.includes('every visitor') ?? false)).toEqual([true, true, false, false]);
});

test('a page that cannot be read is named, and the others are judged', async () => {
  const site = await shop(['cursed', 'gone', 'fine']);
  delete site.routes['/gone'];
  const result = await audit(site.url);
  expect(result.notes).toEqual([`${site.url}cursed could not be read: too odd`]);
  expect([counts(result), result.coverage.pagesChecked, result.incomplete.length]).toEqual([
    { 'page/status': 1 },
    2,
    1,
  ]);
});

test('a check that throws on one page leaves no verdict, and judges the others', async () => {
  const site = await shop(['a', 'b', 'c']);
  const page = ({ url: address }, report) => {
    if (address.endsWith('/b')) throw new Error('no title');
    if (address.endsWith('/c')) report('Seen');
  };
  const result = await audit(site.url, { customChecks: [{ id: 'shop/odd', severity: 'info', page }] });
  expect(result).toMatchObject({
    verdict: 'incomplete',
    incomplete: [expect.stringContaining(`${site.url}b: no title`)],
  });
  expect(exampleOf(result, 'shop/odd').url).toBe(`${site.url}c`);
});

test('the page hook of a custom check does not count as run under lint', async () => {
  const hook = () => undefined;
  const customChecks = [
    { id: 'shop/both', entry: hook, page: hook },
    { id: 'shop/pages', page: hook },
  ];
  const { coverage } = await lint(sandbox(HOME).dir, { customChecks });
  const skipped = coverage.skippedChecks.filter(({ check }) => check.startsWith('shop/'));
  expect(skipped.map(({ check, partly }) => [check, partly])).toEqual([
    ['shop/both', true],
    ['shop/pages', undefined],
  ]);
  expect(coverage.checksRun).not.toContain('shop/pages');
});
