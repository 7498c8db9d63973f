import { copyFileSync, mkdirSync, readdirSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { alternate, url, urlset } from '../../src/checks/example.js';
import { reportSaved } from '../../src/run/report.js';
import { readLastChecks } from '../../src/results/history/last-checks.js';
import { openRun } from '../../src/results/run-file/open.js';
import { query, shopRuns } from '../support/runs.js';
import { numbered, ownPage, UK } from '../support/shop.js';

const CHALLENGE = { status: 403, headers: { 'cf-mitigated': 'challenge' } };
const clock = (day) => new Date(Date.UTC(2026, 5, 15 + day, 2)).toISOString();
const range = (count, from = 0) => Array.from({ length: count }, (_, n) => from + n);
const entry = (n, date = '2026-01-01') => url(`${UK}p/${n}`, `<lastmod>${date}</lastmod>`);

/** A shop that serves /p/0 to /p/399, and lists the first `count`. A night gives the numbers of the pages fetched. */
async function watch(count, settings = { sample: 20 }) {
  const runs = await shopRuns(400);
  const { routes } = runs.server;
  const history = runs.path('runs');
  let day = 0;
  const next = () => ({ history, now: clock(++day) });
  const list = (entries) => (routes['/sitemap.xml'] = urlset(...entries));
  const night = async (options = {}) => {
    const result = await runs.audit({ ...next(), ...settings, ...options });
    return { ...result, fetched: runs.fetched().map((path) => Number(path.slice(3))) };
  };
  const nights = async (times, before = () => {}) => {
    const all = [];
    for (const n of range(times)) {
      before(n);
      all.push(await night());
    }
    return all;
  };
  const latest = () => `${history}/${readdirSync(history).sort().at(-1)}`;
  list(range(count).map((n) => entry(n)));
  return { ...runs, routes, history, next, list, night, nights, latest };
}

const seenIn = (nights) => new Set(nights.flatMap(({ fetched }) => fetched));
const countShared = (a, b) => a.fetched.filter((n) => b.fetched.includes(n)).length;
const unseen = (count, ...nights) => range(count).filter((n) => !seenIn(nights).has(n));

describe('a sample with a history', () => {
  test('starts as without one, reaches every page, and then starts again with the oldest', async () => {
    const site = await watch(70);
    await site.audit({ sample: 20 });
    const plain = site.fetched().map((path) => Number(path.slice(3)));
    const nights = await site.nights(5);
    expect(nights[0].fetched).toEqual(plain);
    expect(nights.map(({ fetched }) => fetched.length)).toEqual(Array(5).fill(20));
    expect(seenIn(nights.slice(0, 4)).size).toBe(70);
    const waiting = nights[0].fetched.filter((n) => !seenIn(nights.slice(1, 4)).has(n));
    expect(nights[4].fetched).toEqual(expect.arrayContaining(waiting));
  });

  test('takes first what is new, modified or faulty, whether or not it was ever fetched', async () => {
    const site = await watch(300);
    const first = await site.night();
    const [checked, [never]] = [first.fetched[0], unseen(300, first)];
    site.list([
      ...range(300).map((n) => entry(n, [checked, never].includes(n) ? '2026-02-02' : undefined)),
      entry(300),
    ]);
    delete site.routes['/p/300'];
    const [second, third] = await site.nights(2);
    expect(second.fetched).toEqual(expect.arrayContaining([checked, never, 300]));
    expect(third.fetched.filter((n) => [checked, never, 300].includes(n))).toEqual([300]);
    site.routes['/p/300'] = ownPage('p/300');
    const [mended, after] = await site.nights(2);
    expect([mended.since.fixed, after.fetched.includes(300)]).toEqual([1, false]);
  });

  test('takes a date with milliseconds, and a URL that is listed twice, for unchanged', async () => {
    const site = await watch(0);
    site.list(range(100).flatMap((n) => [url(`${UK}p/${n}`), entry(n, '2026-01-01T10:00:00.789Z')]));
    await site.nights(2);
    expect(query(site.latest(), 'SELECT 1 AS one FROM run.earlier_answers WHERE asked IS NULL')).toEqual([]);
    site.list(range(100).flatMap((n) => [url(`${UK}p/${n}`), entry(n, `2026-01-0${n < 5 ? 2 : 1}T10:00:00.789Z`)]));
    expect((await site.night()).fetched).toEqual(expect.arrayContaining(range(5)));
  });

  test.each([
    ['every date moves', 4, (site, n) => site.list(range(60).map((at) => entry(at, `2026-02-0${n + 1}`)))],
    ['every page is faulty', 7, (site) => range(60).forEach((at) => delete site.routes[`/p/${at}`])],
    [
      'forty new URLs replace those of the night before',
      9,
      (site, n) => site.list([...range(60), ...range(n && 40, 20 + 40 * n)].map((at) => entry(at))),
    ],
  ])('keeps its size and gets round the site when %s', async (_, times, change) => {
    const site = await watch(60);
    const nights = await site.nights(times, (n) => change(site, n));
    expect(nights.map(({ coverage }) => coverage.pagesChecked)).toEqual(Array(times).fill(20));
    expect(unseen(60, ...nights)).toEqual([]);
  });

  test('keeps a fault that it has no room for, and looks at each in turn', async () => {
    const site = await watch(200);
    for (const n of range(25)) delete site.routes[`/p/${n}`];
    await site.night({ sample: 'all' });
    expect(unseen(25, ...(await site.nights(3)))).toEqual([]);
  });

  test('spends nothing on the faults of a check that has been turned off', async () => {
    const site = await watch(200);
    for (const n of range(200)) site.routes[`/p/${n}`] = ownPage(`p/${n}`, '<meta name="robots" content="noindex">');
    const first = await site.night();
    expect(countShared(first, await site.night({ checks: { 'page/noindex': 'off' } }))).toBeLessThanOrEqual(2);
  });

  test('gets past pages that never answer, and tries a new one twice', async () => {
    const site = await watch(60);
    for (const n of [0, 20, 40, 60]) site.routes[`/p/${n}`] = CHALLENGE;
    const nights = await site.nights(4);
    expect(nights.map(({ verdict }) => verdict)).toContain('incomplete');
    expect(nights[3].rotation).toMatchObject({ urls: 60, checked: 57, unanswered: 3, runsLeft: 0 });
    site.list(range(61).map((n) => entry(n)));
    expect((await site.nights(3)).map(({ fetched }) => fetched.includes(60))).toEqual([true, true, false]);
  });

  test('gives the pages of a night on which the host failed another try', async () => {
    const site = await watch(400);
    const sound = { ...site.routes };
    const missed = [];
    let asked = 0;
    for (const n of range(400))
      site.routes[`/p/${n}`] = () => (++asked % 3 === 0 && missed.push(n) ? CHALLENGE : sound[`/p/${n}`]);
    const first = await site.night();
    expect([first.verdict, first.rotation.unanswered]).toEqual(['incomplete', undefined]);
    Object.assign(site.routes, sound);
    expect((await site.night()).fetched).toEqual(expect.arrayContaining(missed));
  });

  test('counts the alternates that come along as checked', async () => {
    const site = await watch(0, { sample: 10, checks: { 'hreflang/*': 'off' } });
    const pairOf = (n) => ['en', 'fr'].map((code, at) => alternate(code, `${UK}p/${n - (n % 2) + at}`));
    site.list(range(200).map((n) => url(`${UK}p/${n}`, ...pairOf(n))));
    const nights = await site.nights(2);
    expect(nights[0].fetched.length).toBeGreaterThan(10);
    expect(countShared(...nights)).toBeLessThanOrEqual(2);
    expect(nights[1].rotation.checked).toBe(seenIn(nights).size);
  });

  test('weighs the faults that it fetches first as themselves alone', async () => {
    const site = await watch(400, { sample: 50 });
    for (const n of range(20)) delete site.routes[`/p/${n}`];
    await site.night({ sample: 'all' });
    const { estimate, urls } = (await site.night()).findings.find(({ check }) => check === 'page/status');
    expect([urls, estimate.share, estimate.low]).toEqual([20, 0.05, 0.05]);
    expect(estimate.high).toBeGreaterThan(0.05);
  });

  test('is the same in shards, whose merge carries it on', async () => {
    const site = await watch(100);
    for (const n of range(30)) delete site.routes[`/p/${n}`];
    const first = await site.night();
    const { history, now } = site.next();
    const paths = [1, 2].map((index) => site.path(`${index}.db`));
    for (const index of [1, 2])
      await site.audit({ history, now, sample: 20, shard: `${index}/2`, ...site.saveAs(`${index}.db`) });
    const inShards = site.fetched();
    mkdirSync(site.path('copy'));
    copyFileSync(site.latest(), site.latest().replace('/runs/', '/copy/'));
    const whole = await site.audit({ history: site.path('copy'), now, sample: 20 });
    expect(inShards).toEqual(site.fetched());
    const merged = await reportSaved(paths, [], { history });
    expect([merged.rotation, merged.findings[0].estimate]).toEqual([whole.rotation, whole.findings[0].estimate]);
    expect(merged.rotation.checked).toBeGreaterThan(first.rotation.checked);
  });
});

describe('what a history knows', () => {
  const index = (...names) =>
    `<sitemapindex xmlns="http://www.sitemaps.org/schemas/sitemap/0.9">${names.map((name) => `<sitemap><loc>${UK}${name}</loc></sitemap>`).join('')}</sitemapindex>`;

  test.each([
    ['a lint', (site) => site.lint(site.next())],
    ['a lint of one of the sitemaps', (site) => (site.list([entry(399)]), site.lint(site.next()))],
    ['a run of the sitemaps alone', (site) => site.night({ sample: 0 })],
    ['a run with --include', (site) => site.night({ include: ['/p/399'] })],
    [
      'a run with an unread sitemap',
      (site) => {
        Object.assign(site.routes, {
          '/sitemap.xml': index('a.xml', 'b.xml'),
          '/a.xml': urlset(entry(399), entry('x')),
        });
        site.routes['/b.xml'] = CHALLENGE;
        return site.night();
      },
    ],
    [
      'a file of version 1',
      (site) => copyFileSync('test/fixtures/run-v1.db', site.latest().replace('T020000Z', 'T030000Z')),
    ],
  ])('outlasts %s', async (_, between) => {
    const site = await watch(0);
    const listAll = () => site.list([...range(99), 399].map((n) => entry(n)));
    listAll();
    const before = await site.nights(2);
    const files = readdirSync(site.history).length;
    await between(site);
    expect(readdirSync(site.history)).toHaveLength(files + 1);
    site.fetched();
    listAll();
    const after = await site.night();
    expect(after.fetched.filter((n) => seenIn(before).has(n)).length).toBeLessThanOrEqual(2);
    expect(after.rotation.checked).toBeGreaterThanOrEqual(seenIn([...before, after]).size);
    expect(query(site.latest(), 'SELECT listed FROM run.earlier_answers WHERE listed NOTNULL')).toEqual([]);
  });

  test('starts from a file of version 1, with its faults', async () => {
    const site = await watch(0, { sample: 10 });
    mkdirSync(site.history);
    copyFileSync('test/fixtures/run-v1.db', `${site.history}/2026-06-15T020000Z.db`);
    site.list([url(`${UK}gone`), ...numbered('p/', 100).map((path) => url(UK + path))]);
    const { findings } = await site.night();
    expect(findings.find(({ check }) => check === 'page/status').examples[0].url).toBe(`${UK}gone`);
  });

  test('is all in the latest file, and forgets a URL that has left the sitemaps', async () => {
    const site = await watch(100);
    const nights = await site.nights(3);
    for (const name of readdirSync(site.history).sort().slice(0, -1))
      query(`${site.history}/${name}`, 'DELETE FROM run.answers; DELETE FROM run.earlier_answers', 'rwc');
    const [gone] = nights[0].fetched;
    site.list(range(100).flatMap((n) => (n === gone ? [] : entry(n))));
    const last = await site.night();
    const known = seenIn([...nights, last]);
    known.delete(gone);
    expect(
      readChecks(site.latest())
        .map(({ href }) => href)
        .sort(),
    ).toEqual([...known].map((n) => `${UK}p/${n}`).sort());
  });

  test('keeps the content of a page, with its date then, while the page fails', async () => {
    const site = await watch(3, {});
    await site.night();
    const shown = readChecks(site.latest())[0];
    expect(shown).toMatchObject({ time: Date.parse(clock(1)), digest: { whole: expect.any(String) } });
    site.routes['/p/0'] = { status: 404, body: '<title>Not found</title>' };
    site.list(range(3).map((n) => entry(n, '2026-03-03')));
    await site.nights(2);
    const [failing, sound] = readChecks(site.latest());
    expect([failing, sound.time]).toEqual([shown, Date.parse(clock(3))]);
  });

  function readChecks(path) {
    const run = openRun(path);
    try {
      return [...readLastChecks(run)];
    } finally {
      run.file.close();
    }
  }
});

describe('the rotation', () => {
  test('says how much was checked, and when the rest will be', async () => {
    const site = await watch(100);
    site.routes['/robots.txt'] = `User-agent: *\nDisallow: /p/99\nSitemap: ${UK}sitemap.xml\n`;
    const nights = await site.nights(6);
    expect(nights[0].rotation).toEqual({ from: clock(1), urls: 99, checked: 20, runsLeft: 5 });
    const checked = seenIn(nights.slice(0, 2)).size;
    expect(nights[1].rotation).toEqual({ from: clock(1), urls: 99, checked, runsLeft: 4, completeBy: clock(6) });
    expect(nights[5].rotation).toEqual({ from: clock(1), urls: 99, checked: 99, runsLeft: 0 });
  });

  test('says so when the history keeps too few runs, and still reaches every page', async () => {
    const nights = await (await watch(100, { sample: 20, historyKeep: 2 })).nights(6);
    const checked = seenIn(nights.slice(-2)).size;
    expect(nights[5].rotation).toEqual({ from: clock(5), urls: 100, checked, keepNeeded: 6 });
    expect(seenIn(nights).size).toBe(100);
  });

  test('does not take the pace of a flood for that of the whole round', async () => {
    const site = await watch(400, { sample: 20, historyKeep: 30 });
    for (const n of range(400)) delete site.routes[`/p/${n}`];
    const [, second] = await site.nights(2);
    expect(second.rotation).toMatchObject({ checked: 30, runsLeft: 27 });
  });

  test('leaves out what --exclude does, and is absent when every page is fetched', async () => {
    const site = await watch(100);
    expect((await site.night({ exclude: ['/p/1*'] })).rotation.urls).toBe(89);
    expect((await site.night({ sample: 'all' })).rotation).toBeUndefined();
  });
});
