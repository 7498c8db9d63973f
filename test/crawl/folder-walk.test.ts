import { rmSync } from 'node:fs';
import { afterEach, expect, test, vi } from 'vitest';
import { url, urlset } from '../../src/checks/example.js';
import { LIMITS } from '../../src/model/limits.js';
import { RemoteWorker } from '../../src/workers/remote-worker.js';
import { Scheduler } from '../../src/workers/scheduler.js';
import { audit } from '../support/commands.js';
import { counts } from '../support/findings.js';
import { sandbox } from '../support/sandbox.js';
import { canonicalTo, html, numbered, ownPage, UK, urlsOf } from '../support/shop.js';

const NOINDEX = '<meta name="robots" content="noindex">';
const ORDINARY = html('', '<p>Boots</p><p>Shoes</p>');

afterEach(() => vi.restoreAllMocks());

const copies = (prefix, count, text) => Object.fromEntries(numbered(prefix, count).map((at) => [`${at}.html`, text]));
const siteWith = (files, listed = ['']) =>
  sandbox({ 'index.html': ownPage(''), 'sitemap.xml': urlset(...listed.map((path) => url(UK + path))), ...files });

test('threads read the unlisted pages of a large folder from disk, and find the same', async () => {
  const { dir } = siteWith({
    ...copies('hidden-', 1000, html('', `<p>Boots</p>${NOINDEX}`)),
    ...copies('lost-', 1000, html('', '<p>Menu</p><h1>Page not found</h1>')),
    ...copies('old-', 1000, html(canonicalTo(UK), '<p>Boots</p>')),
    ...copies('strap-', 500, ORDINARY),
  });
  const run = vi.spyOn(RemoteWorker.prototype, 'run');
  const alone = await audit(dir, { jobs: 1 });
  expect(counts(alone, 'error', 'warning')).toMatchObject({ 'page/unlisted': 500 });
  expect(run).not.toHaveBeenCalled();

  expect((await audit(dir, { jobs: 3 })).findings).toEqual(alone.findings);
  const sent = run.mock.calls.flatMap(([tasks]) => tasks);
  expect(new Set(sent.map(({ served }) => served.body.length))).toEqual(new Set([0]));
  const read = (await Promise.all(run.mock.results.map(({ value }) => value))).flat();
  expect(read).toContainEqual(expect.objectContaining({ url: `${UK}hidden-0.html`, noindex: [expect.anything()] }));
});

test.each([
  ['300 ordinary pages', copies('page-', 300, html('', '<p>Boots</p>'.repeat(3000))), false],
  [
    'a few pages of which the first is huge',
    { 'a.html': html('', 'x'.repeat(2e6)), ...copies('b', 50, ORDINARY) },
    false,
  ],
  ['80 huge pages', copies('page-', 80, html('', 'x'.repeat(1e6))), true],
])('whether %s start threads', async (_, files, starts) => {
  const start = vi.spyOn(Scheduler.prototype, 'start');
  await audit(siteWith(files).dir, { jobs: 2 });
  expect(start.mock.calls.length > 0).toBe(starts);
});

test('progress knows how many unlisted pages there are before it reads them', async () => {
  const seen = [];
  const onProgress = ({ stage, done, total }) => stage === 'pages' && seen.push([done, total]);
  await audit(siteWith(copies('page-', 600, ORDINARY)).dir, { onProgress });
  expect([seen.find(([done]) => done === 2), seen.at(-1)]).toEqual([
    [2, 601],
    [601, 601],
  ]);
});

test('a listed file that cannot be read is unchecked', async () => {
  const { dir, path } = siteWith({ 'gone.html': ORDINARY }, ['', 'gone.html']);
  const onProgress = ({ stage, done }) => stage === 'pages' && done === 1 && rmSync(path('gone.html'), { force: true });
  const { pages } = await audit(dir, { onProgress });
  expect(pages.unchecked).toMatchObject([{ code: 'unreadable', reason: 'the file could not be read (ENOENT)' }]);
});

test('a file is cut where Googlebot stops reading', async () => {
  const sized = (path, bytes) => ownPage(path).padEnd(bytes);
  const files = {
    'at.html': sized('at.html', LIMITS.pageBytes),
    'over.html': sized('over.html', LIMITS.pageBytes + 1),
  };
  const result = await audit(siteWith(files, ['', 'at.html', 'over.html']).dir);
  expect(urlsOf(result, 'page/too-large')).toEqual([`${UK}over.html`]);
});

test("an index.htm is its directory's index, unless an index.html is", async () => {
  const { dir } = siteWith({
    'alone/index.htm': ORDINARY,
    'both/index.htm': ORDINARY,
    'both/index.html': ORDINARY,
    'named/index.htm': ownPage('named/index.htm'),
    'own/index.htm': ownPage('own/'),
  });
  expect(urlsOf(await audit(dir, { maxExamples: 10 }), 'page/unlisted').sort()).toEqual(
    ['alone/', 'both/', 'both/index.htm', 'named/index.htm', 'own/'].map((path) => UK + path),
  );
});
