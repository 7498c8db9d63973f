import { readdirSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { url, urlset } from '../../../src/checks/example.js';
import { lint } from '../../../src/index.js';
import { query, readTable, shopRuns, sinceOf } from '../../support/runs.js';
import { sandbox } from '../../support/sandbox.js';
import { numbered, ownPage, UK } from '../../support/shop.js';

const day = (n) => `2026-06-0${n}T02:00:00.000Z`;

/** A shop whose run in `may.db` found /p/0, /p/1 and /p/2 missing. */
async function afterMay(options = {}) {
  const runs = await shopRuns(6);
  runs.lose(0, 1, 2);
  await runs.audit({ now: day(1), ...runs.saveAs('may.db'), ...options });
  return { ...runs, since: runs.path('may.db') };
}

describe('--since', () => {
  test('marks findings in every format, and shows the new ones first', async () => {
    const { since, ...runs } = await afterMay();
    runs.lose(1, 2, 5);
    const names = ['text', 'markdown', 'html', 'github', 'junit', 'sarif', 'csv', 'ndjson', 'sqlite'];
    const result = await runs.audit({
      since,
      maxExamples: 2,
      format: names.map((name) => `${name}=${runs.path(name)}`),
    });
    expect(result.since).toMatchObject({
      new: 1,
      fixed: 1,
      persisting: 2,
      unchecked: 0,
      newErrors: 1,
      newlyChecked: 0,
      now: day(1),
    });
    expect(result.findings[0]).toMatchObject({
      since: { new: 1, persisting: 2 },
      firstSeen: day(1),
      examples: [
        { url: `${UK}p/5`, since: 'new', firstSeen: result.now },
        { url: `${UK}p/1`, since: 'persisting', firstSeen: day(1) },
      ],
    });
    for (const name of names.slice(0, 5)) {
      expect(runs.read(name), name).toContain('1 new (1 error), 1 fixed, 2 persisting, 0 unchecked');
      expect(runs.read(name), name).toMatch(/\[new\\?] |>New<\/span>/);
      expect(runs.read(name), name).toContain(`${UK}p/0`);
    }
    expect(JSON.parse(runs.read('sarif')).runs[0].results.map(({ baselineState }) => baselineState)).toEqual([
      'new',
      'unchanged',
    ]);
    const rows = [
      ['1', 'persisting'],
      ['2', 'persisting'],
      ['5', 'new'],
      ['0', 'fixed'],
    ];
    const marks = (list) => list.map((row) => [row.url.at(-1), row.since]);
    expect(marks(readTable(runs.path('csv')))).toEqual(rows);
    expect(
      marks(
        runs
          .read('ndjson')
          .trim()
          .split('\n')
          .map((line) => JSON.parse(line)),
      ),
    ).toEqual(rows);
    expect(
      marks(query(runs.path('sqlite'), 'SELECT * FROM findings UNION ALL SELECT * FROM earlier_findings')),
    ).toEqual(rows);
  });

  test.each([
    ['no page is fetched', { sample: 0 }, [0, 0, 0, 3]],
    ['a page is left out', { exclude: ['/p/0'] }, [0, 2, 0, 1]],
    ['the check is off', { checks: { 'page/status': 'off' } }, [0, 0, 0, 3]],
    ['the check is off for a URL', { overrides: [{ urls: ['/p/1'], checks: { 'page/*': 'off' } }] }, [0, 2, 0, 1]],
    [
      'the check is on for one URL',
      { checks: { 'page/status': 'off' }, overrides: [{ urls: ['/p/1'], checks: { 'page/status': 'error' } }] },
      [0, 1, 0, 2],
    ],
    ['the run is interrupted', { signal: AbortSignal.abort() }, [0, 0, 0, 3]],
  ])('calls nothing fixed that went unseen because %s', async (_, options, expected) => {
    const { since, ...runs } = await afterMay();
    runs.lose();
    expect(sinceOf(await runs.audit({ since, ...options }))).toEqual(expected);
  });

  test('takes a URL for unlisted only when the sitemaps were read', async () => {
    const { since, ...runs } = await afterMay();
    runs.server.routes['/sitemap.xml'] = urlset(url(`${UK}p/2`), url(`${UK}p/3`));
    expect(sinceOf(await runs.audit({ since }))).toEqual([0, 2, 1, 0]);
    runs.server.routes['/sitemap.xml'] = { status: 403 };
    expect((await runs.audit({ since })).since).toMatchObject({ fixed: 0, unchecked: 3 });
  });

  test('leaves a noindex unchecked while its page is refused', async () => {
    const runs = await shopRuns(2);
    runs.server.routes['/p/0'] = ownPage('p/0', '<meta name="robots" content="noindex">');
    await runs.audit(runs.saveAs('may.db'));
    runs.server.routes['/p/0'] = { status: 401 };
    expect(sinceOf(await runs.audit({ since: runs.path('may.db') }))).toEqual([1, 0, 0, 1]);
  });

  test('compares lint of a file with an audit of the site, both ways', async () => {
    const runs = await shopRuns(3);
    runs.lose(0);
    runs.server.routes['/sitemap.xml'] = `\n${urlset(url(`${UK}p/0`), url(`${UK}p/1#x`))}`;
    await runs.audit(runs.saveAs('audit.db'));
    // The blank line is a fault of the file, the fragment one of a URL, and the 404 one of a page.
    expect(sinceOf(await runs.lint({ since: runs.path('audit.db') }))).toEqual([0, 0, 2, 1]);
    await runs.lint(runs.saveAs('lint.db'));
    expect((await runs.audit({ since: runs.path('lint.db') })).since).toMatchObject({
      new: 1,
      newlyChecked: 1,
      persisting: 2,
    });
  });

  test('knows a file again under another base URL', async () => {
    const box = sandbox({ 'sitemap.xml': `\n${urlset(url(`${UK}p/0`), url(`${UK}p/1`))}` });
    await lint(box.path('sitemap.xml'), { format: `sqlite=${box.path('run.db')}` });
    box.write('sitemap.xml', `\n${urlset(url(`${UK}p/0`))}`);
    const result = await lint(box.path('sitemap.xml'), { baseUrl: `${UK}p/`, since: box.path('run.db') });
    expect([sinceOf(result), result.notes.join()]).toEqual([[0, 0, 1, 0], expect.stringContaining('another base URL')]);
  });

  test('takes an accepted finding for neither fixed nor new', async () => {
    const { since, ...runs } = await afterMay();
    const baseline = runs.path('baseline.json');
    const accepted = await runs.audit({ since, baseline, updateBaseline: true, ...runs.saveAs('june.db') });
    expect(accepted.since).toMatchObject({ new: 0, fixed: 0, persisting: 3, accepted: 3 });
    expect(query(runs.path('june.db'), 'SELECT * FROM findings')).toEqual([]);
    expect(sinceOf(await runs.audit({ since: runs.path('june.db'), baseline }))).toEqual([0, 0, 0, 0]);
    expect(sinceOf(await runs.audit({ since: runs.path('june.db') }))).toEqual([0, 0, 3, 0]);
  });

  test('takes a graver finding, and one more of the same, for new, and a moved line for no change', async () => {
    const box = sandbox({ 'sitemap.xml': urlset(url(`${UK}a#x`), url(`${UK}b`), url(`${UK}b`)) });
    const since = box.path('run.db');
    await lint(box.path('sitemap.xml'), { format: `sqlite=${since}` });
    box.write('sitemap.xml', urlset(url(`${UK}b`), url(`${UK}b`), url(`${UK}b`), url(`${UK}a#x`)));
    expect(sinceOf(await lint(box.path('sitemap.xml'), { since }))).toEqual([1, 0, 2, 0]);
    const graver = await lint(box.path('sitemap.xml'), {
      since,
      checks: { 'url/fragment': 'error' },
      format: `sqlite=${since}`,
    });
    expect(sinceOf(graver)).toEqual([2, 0, 1, 0]);
  });

  test('on report replaces the comparison that the file has', async () => {
    const { since, ...runs } = await afterMay();
    runs.lose(2, 3);
    await runs.audit({ since, ...runs.saveAs('june.db') });
    const report = async (...args) =>
      JSON.parse((await runs.cli(['report', 'june.db', '--format', 'json', ...args])).stdout);
    const [saved, again] = await Promise.all([report(), report('--since', 'june.db')]);
    expect([sinceOf(saved), sinceOf(again)]).toEqual([
      [1, 2, 1, 0],
      [0, 0, 2, 0],
    ]);
  });
});

describe('--history', () => {
  test('remembers a fault over a night that skips it, and past the runs that it keeps', async () => {
    const runs = await shopRuns(4);
    const night = (n, options) => runs.audit({ history: runs.path('runs'), historyKeep: 2, now: day(n), ...options });
    runs.write('runs/notes.txt', 'mine');
    runs.lose(0, 1);
    expect(await night(1)).toMatchObject({ trend: [{ errors: 2 }], findings: [{ firstSeen: day(1) }] });
    expect(sinceOf(await night(2, { sample: 0 }))).toEqual([0, 0, 0, 2]);
    runs.lose(0);
    const third = await night(3);
    expect([sinceOf(third), third.findings[0].firstSeen]).toEqual([[0, 1, 1, 0], day(1)]);
    expect(third.trend).toMatchObject([
      { now: day(2), errors: 0 },
      { errors: 1, warnings: 0, checks: { 'page/status': 1 } },
    ]);
    runs.lose(0, 1);
    expect(sinceOf(await night(3))).toEqual([1, 0, 1, 0]);
    expect(readdirSync(runs.path('runs')).sort()).toEqual([
      '2026-06-03T020000Z-2.db',
      '2026-06-03T020000Z.db',
      'notes.txt',
    ]);
  });

  test('is left as it was by a run that throws, is interrupted or reads nothing', async () => {
    const runs = await shopRuns(2);
    const night = (n, options) => runs.audit({ history: runs.path('runs'), historyKeep: 1, now: day(n), ...options });
    await night(1);
    await expect(night(2, { logs: [runs.path('missing.log')] })).rejects.toThrow('missing.log');
    await night(3, { signal: AbortSignal.abort() });
    runs.server.routes['/sitemap.xml'] = { status: 403 };
    expect((await night(4)).notes.join()).toContain('it is not added');
    expect(readdirSync(runs.path('runs'))).toEqual(['2026-06-01T020000Z.db']);
  });

  test('refuses a damaged run before it fetches anything', async () => {
    const runs = await shopRuns(2);
    runs.write('runs/2026-05-01T020000Z.db', 'SQLite format 3\0');
    await expect(runs.audit({ history: runs.path('runs') })).rejects.toThrow('2026-05-01T020000Z.db: it is cut off');
    expect(runs.server.requests).toEqual([]);
  });

  test('takes merged shards from report, once', async () => {
    const runs = await shopRuns(4);
    for (const n of [1, 2]) await runs.audit({ shard: `${n}/2`, ...runs.saveAs(`${n}.db`) });
    await runs.cli(['report', '1.db', '2.db', '--history', 'runs']);
    const { stdout } = await runs.cli(['report', '1.db', '2.db', '--history', 'runs', '--format', 'json']);
    expect(JSON.parse(stdout).trend).toMatchObject([{ pagesChecked: 4 }]);
    expect(readdirSync(runs.path('runs'))).toHaveLength(1);
  });
});

describe('choosing pages', () => {
  test('--recheck fetches what failed, went unchecked or is new, and then only what is left', async () => {
    const { since, ...runs } = await afterMay({ exclude: ['/p/5'] });
    runs.lose(2);
    runs.server.routes['/sitemap.xml'] = urlset(...numbered(`${UK}p/`, 7).map((loc) => url(loc)));
    runs.server.routes['/p/6'] = ownPage('p/6');
    runs.fetched();
    await runs.audit({ recheck: since, ...runs.saveAs('second.db') });
    expect(runs.fetched()).toEqual(['/p/0', '/p/1', '/p/2', '/p/5', '/p/6']);
    runs.lose();
    runs.server.routes['/sitemap.xml'] = urlset(...numbered(`${UK}p/`, 7).map((loc) => url(loc)));
    await runs.audit({ recheck: runs.path('second.db'), ...runs.saveAs('third.db') });
    expect(runs.fetched()).toEqual(['/p/2']);
    const nothingLeft = await runs.audit({ recheck: runs.path('third.db'), format: `text=${runs.path('text')}` });
    expect([nothingLeft.verdict, runs.fetched()]).toEqual(['pass', []]);
    expect(runs.read('text')).toMatch(
      /0 of 7 pages checked \(0%\), only those that failed or went unchecked in .*third\.db\./,
    );
  });

  test('a sample never drops a page that failed, and estimates nothing', async () => {
    const { since, ...runs } = await afterMay({ include: ['/p/[0-2]'] });
    const { findings } = await runs.audit({ recheck: since, sample: 1 });
    expect(findings).toMatchObject([{ count: 3 }]);
    expect(findings[0].estimate).toBeUndefined();
  });

  test('globs choose pages, the verdict says so, and globs that match nothing give none', async () => {
    const runs = await shopRuns(12);
    const scope = { include: ['/p/1*'], exclude: [`${UK}p/11`] };
    expect(await runs.audit({ ...scope, format: `text=${runs.path('text')}` })).toMatchObject({
      verdict: 'pass',
      scope,
    });
    expect(runs.fetched()).toEqual(['/p/1', '/p/10']);
    expect(runs.read('text')).toContain(`only those that match /p/1* and do not match ${UK}p/11.`);
    expect((await runs.audit({ include: ['/shop'] })).verdict).toBe('incomplete');
  });
});
