import { afterEach, expect, onTestFinished, test, vi } from 'vitest';
import { url, urlset, video } from '../../../src/checks/example.js';
import { PageThreads } from '../../../src/crawl/threads/page-threads.js';
import { RemoteWorker } from '../../../src/workers/remote-worker.js';
import { Scheduler } from '../../../src/workers/scheduler.js';
import { audit } from '../../support/commands.js';
import { counts } from '../../support/findings.js';
import { sandbox } from '../../support/sandbox.js';
import { alternateTo, auditShop, html, numbered, ownPage, UK, urlsOf } from '../../support/shop.js';

const OPTIONS = { now: 0, routes: [] };
const LONG_TEXT = '<p>Läder och mässing.</p>'.repeat(500);
/** It starts the threads by itself, however slow the machine is. */
const HUGE = `<h1>All boots</h1><!-- ${'x'.repeat(1_100_000)} -->`;
/** Only a body that is too large for Node's pool is handed over. */
const PADDING = `<!-- ${'x'.repeat(Buffer.poolSize)} -->`;
const LOST = html('', `<h1>Nothing here</h1><p>Try the search.</p>${PADDING}`).replace('Shop', 'Lost');

const PAGES = {
  '/sound': ownPage('sound'),
  '/noindex': ownPage('noindex', '<meta name="robots" content="noindex">'),
  '/header': { headers: { 'x-robots-tag': ['noarchive', 'noindex'] }, body: ownPage('header') },
  '/moved': { status: 302, headers: { location: '/moved', 'set-cookie': 'seen=1' } },
  '/refresh': html('<meta http-equiv="refresh" content="0; url=/sound">'),
  '/gone': { status: 410 },
  ...Object.fromEntries(numbered('twin-', 10).map((path) => [`/${path}`, ownPage(path, '', LONG_TEXT)])),
  '/latin': {
    headers: { 'content-type': 'text/html; charset=windows-1252' },
    body: Buffer.from(html('', '<p>Essayez.</p>').replace('Shop', 'Page non trouvée'), 'latin1'),
  },
  '/copy': LOST,
  '/phrase': ownPage('phrase', '', '<p>Sold out for good</p>'),
  '/dated': ownPage('dated', '<meta property="article:modified_time" content="2024-05-01T10:00:00Z">'),
  '/one-way': ownPage('one-way', alternateTo('en', `${UK}one-way`) + alternateTo('de', `${UK}sound`)),
};

const task = (text) => ({
  served: { url: `${UK}a`, status: 200, headers: { 'content-type': 'text/html' }, body: Buffer.from(text) },
});

afterEach(() => vi.restoreAllMocks());

async function startThreads() {
  const threads = new PageThreads(OPTIONS, 2);
  onTestFinished(() => threads.close());
  await threads.offer(task(HUGE));
  return threads;
}

async function auditPages(jobs, { errorPage = LOST, entry = '<lastmod>2020-01-01</lastmod>', ...options } = {}) {
  const paths = ['huge', ...Object.keys(PAGES).map((path) => path.slice(1))];
  const routes = {
    ...PAGES,
    '/huge': ownPage('huge', '', HUGE),
    '/sitemap.xml': urlset(...paths.map((path) => url(UK + path, entry))),
    '/sitemapctl-no-such-page': { status: 404, body: errorPage },
  };
  return auditShop(routes, { jobs, concurrency: 1, notFoundPhrases: ['sold out for good'], ...options });
}

// This thread redoes whatever another fails at, so a broken worker would otherwise only make `audit` slow.
test('an audit finds the same when threads read its pages', async () => {
  const run = vi.spyOn(RemoteWorker.prototype, 'run');
  const alone = await auditPages(1);
  expect(run).not.toHaveBeenCalled();
  expect(counts(alone, 'error', 'warning')).toMatchObject({
    'page/noindex': 2,
    'page/duplicate': 10,
    'page/soft-404': 3,
    'hreflang/return-link': 1,
  });
  expect(alone.findings.map(({ check }) => check)).toContain('lastmod/page-mismatch');

  const shared = await auditPages(2);
  const pages = (await Promise.all(run.mock.results.map(({ value }) => value))).flat();
  expect(pages.map(({ url }) => new URL(url).pathname)).toEqual(expect.arrayContaining(Object.keys(PAGES)));
  expect([shared.findings, shared.pages]).toEqual([alone.findings, alone.pages]);
});

test('an audit finds the same when its threads fail', async () => {
  const alone = await auditPages(1);
  const run = vi.spyOn(RemoteWorker.prototype, 'run').mockRejectedValue(new Error('It exited with 1'));
  expect((await auditPages(2)).findings).toEqual(alone.findings);
  expect(run).toHaveBeenCalled();
});

test('a page is fetched again when a thread fails with its body', async () => {
  const alone = await auditPages(1);
  const { run } = RemoteWorker.prototype;
  const handedOver = [];
  vi.spyOn(RemoteWorker.prototype, 'run').mockImplementation(async function (task, buffers) {
    await run.call(this, task, buffers);
    handedOver.push(...buffers);
    throw new Error('It exited with 1');
  });
  expect((await auditPages(2)).findings).toEqual(alone.findings);
  expect(new Set(handedOver.map(({ byteLength }) => byteLength))).toEqual(new Set([0]));
});

test('a copy of an error page whose title repeats the address is found on a thread too', async () => {
  const errorPage = LOST.replace('Lost', 'Lost: sitemapctl-no-such-page');
  expect(urlsOf(await auditPages(2, { errorPage }), 'page/soft-404')).toContain(`${UK}copy`);
});

test('a custom check gets the HTML of pages that a thread has read', async () => {
  const seen = new Map();
  await auditPages(2, { customChecks: [{ id: 'shop/source', page: ({ url, html }) => void seen.set(url, html) }] });
  expect([seen.get(`${UK}twin-0`), seen.get(`${UK}sound`)]).toEqual([PAGES['/twin-0'], PAGES['/sound']]);
});

test("a video's title is compared with the heading of a page that a thread has read", async () => {
  const film = video('<video:player_loc>https://www.youtube.com/embed/abcdefghijk</video:player_loc>');
  const result = await auditPages(2, { entry: film, layout: 'shop' });
  expect(urlsOf(result, 'layout/video-title')).toContain(`${UK}sound`);
});

test('the files of a folder are read on threads too', async () => {
  const files = { 'hidden.html': PAGES['/noindex'], 'lost.html': LOST, '404.html': LOST };
  const listed = ['hidden', 'lost'].map((name) => url(`${UK}${name}.html`));
  const { dir } = sandbox({ ...files, 'sitemap.xml': urlset(...listed) });
  const alone = await audit(dir, { jobs: 1 });
  expect(counts(alone, 'error', 'warning')).toMatchObject({ 'page/noindex': 1, 'page/soft-404': 1 });
  const { expectFiles } = PageThreads.prototype;
  vi.spyOn(PageThreads.prototype, 'expectFiles').mockImplementation(function () {
    expectFiles.call(this, 100_000);
  });
  const run = vi.spyOn(RemoteWorker.prototype, 'run');
  expect((await audit(dir, { jobs: 2 })).findings).toEqual(alone.findings);
  expect(run.mock.calls.flatMap(([tasks]) => tasks.map(({ served }) => served.url))).toContain(`${UK}lost.html`);
});

/** Holds back the threads' answers until this many pages have been handed to them. */
function holdAnswersFor(pages) {
  const { run } = RemoteWorker.prototype;
  let [handed, release] = [0];
  const released = new Promise((resolve) => (release = resolve));
  vi.spyOn(RemoteWorker.prototype, 'run').mockImplementation(async function (task, buffers) {
    if ((handed += task.length) >= pages) release();
    const answer = await run.call(this, task, buffers);
    if (!/no-such-page|huge/.test(task.map(({ served }) => served.url).join())) await released;
    return answer;
  });
}

test('one connection goes on fetching while a thread reads the earlier pages', async () => {
  const alone = await auditPages(1);
  holdAnswersFor(Object.keys(PAGES).length);
  expect((await auditPages(2)).findings).toEqual(alone.findings);
});

test('a failure after a page has come back from a thread ends the audit', async () => {
  holdAnswersFor(Object.keys(PAGES).length);
  const onProgress = ({ stage, done }) => {
    if (stage === 'pages' && done === 3) throw new Error('The disk is full');
  };
  await expect(auditPages(2, { onProgress })).rejects.toThrow('The disk is full');
});

test.each([
  ['small pages', html(), 128],
  ['large pages', HUGE, 7],
])('the %s that wait for a thread are limited', async (_, text, most) => {
  const threads = await startThreads();
  const fill = () => Array.from({ length: most + 5 }, () => threads.offer(task(text)));
  const taken = async () => (await Promise.all(fill())).filter(Boolean).length;
  expect([await taken(), await taken()]).toEqual([most, most]);
});

test('a few small pages start no thread', () => {
  const start = vi.spyOn(Scheduler.prototype, 'start');
  const threads = new PageThreads(OPTIONS, 2);
  onTestFinished(() => threads.close());
  for (let n = 0; n < 100; n++) expect(threads.offer(task(html()))).toBeUndefined();
  expect(start).not.toHaveBeenCalled();
});

test('a page that arrives during the closing is read here, and starts no thread again', async () => {
  const threads = await startThreads();
  const run = vi.spyOn(RemoteWorker.prototype, 'run');

  const waiting = threads.offer(task(LOST));
  expect(waiting).toBeInstanceOf(Promise);
  await threads.close();
  expect([await waiting, await threads.offer(task(HUGE))]).toMatchObject([{ title: 'Lost' }, undefined]);
  expect(run).not.toHaveBeenCalled();
});
