import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { alternate, url, urlset } from '../../../src/checks/example.js';
import { inspect, lint } from '../../../src/index.js';
import { Database } from '../../../src/results/run-file/database.js';
import { Inserter } from '../../../src/results/run-file/inserter.js';
import { openRun, readRun } from '../../../src/results/run-file/open.js';
import { PAGE_COLUMNS } from '../../../src/results/run-file/views.js';
import { query, readTable, shopRuns, sinceOf } from '../../support/runs.js';
import { ROOT, sandbox } from '../../support/sandbox.js';
import { canonicalTo, html, redirectTo, UK } from '../../support/shop.js';

const FIXTURE = join(ROOT, 'test/fixtures/run-v1.db');

describe('the page table', () => {
  test('has what each listed URL answered', async () => {
    const runs = await shopRuns(5);
    runs.lose(1);
    Object.assign(runs.server.routes, {
      '/p/2': redirectTo('/moved'),
      '/moved': redirectTo('/p/3', 302),
      '/p/4': html(canonicalTo(`${UK}p/3`)).replace(/<title>.*<\/title>/, '<title>=1+1</title>'),
    });
    await runs.audit({ format: `pages=${runs.path('pages.csv')}` });
    const rows = readTable(runs.path('pages.csv'));
    expect(Object.keys(rows[0])).toEqual(PAGE_COLUMNS);
    expect(rows).toMatchObject([
      {
        url: `${UK}p/0`,
        site: UK,
        sitemaps: `${UK}sitemap.xml`,
        checked: 'yes',
        indexable: 'yes',
        checks: '',
        crawls: '',
      },
      { status: '404', indexable: 'no', checks: 'page/status' },
      { status: '301', indexable: 'no', final_url: `${UK}p/3` },
      { status: '200', content_type: 'text/html', final_url: '' },
      { status: '200', indexable: 'no', canonical: `${UK}p/3`, title: "'=1+1" },
    ]);
    expect(readdirSync(runs.dir)).toEqual(['pages.csv']);
  });

  test('says the same of an error page whether or not its check is on', async () => {
    const runs = await shopRuns(2);
    runs.server.routes['/p/1'] = html('', '<h1>Page not found</h1>');
    await runs.audit({ checks: { 'page/soft-404': 'off' }, format: `pages=${runs.path('pages.csv')}` });
    expect(readTable(runs.path('pages.csv')).map(({ indexable }) => indexable)).toEqual(['yes', 'no']);
  });

  test('has one row for a URL that is listed twice, with both files and the later date', async () => {
    const box = sandbox({
      'dist/robots.txt': `Sitemap: ${UK}a.xml\nSitemap: ${UK}b.xml\n`,
      'dist/a.xml': urlset(url(`${UK}café`, '<lastmod>2026-01-01</lastmod>')),
      'dist/b.xml': urlset(url(`${UK}caf%C3%A9`, '<lastmod>2026-02-01T10:00:00+02:00</lastmod>')),
    });
    await lint(box.path('dist'), { format: `pages=${box.path('pages.csv')}` });
    expect(readTable(box.path('pages.csv'))).toMatchObject([
      {
        url: `${UK}café`,
        sitemaps: `${box.path('dist/a.xml')} ${box.path('dist/b.xml')}`,
        lastmod: '2026-02-01T08:00:00Z',
        checked: 'no',
        indexable: '',
        checks: 'url/multiple-sitemaps url/unencoded',
      },
    ]);
  });
});

describe('a run file', () => {
  test('gives every format as the run did, and holds no secret', async () => {
    const runs = await shopRuns(14);
    runs.lose(...Array(12).keys());
    const names = ['json', 'csv', 'ndjson', 'pages', 'html', 'sarif'];
    const formats = (folder) => names.map((name) => `${name}=${runs.path(`${folder}/${name}`)}`);
    await runs.audit({
      format: [...formats('live'), `sqlite=${runs.path('run.db')}`],
      headers: { Authorization: 'Bearer s3cret' },
    });
    const { code } = await runs.cli(['report', 'run.db', ...formats('saved').flatMap((spec) => ['--format', spec])]);
    expect(code).toBe(1);
    for (const name of names) expect(runs.read(`saved/${name}`), name).toBe(runs.read(`live/${name}`));
    expect(
      query(runs.path('run.db'), 'SELECT count(*) AS n FROM findings JOIN pages USING (url) WHERE status = 404'),
    ).toEqual([{ n: 12 }]);
    expect(runs.read('run.db')).not.toContain('s3cret');
  });

  test('of merged shards equals that of the whole run', async () => {
    const runs = await shopRuns(0);
    const links = [alternate('en', `${UK}p/0`), alternate('fr', `${UK}p/1`)];
    const entries = Array.from({ length: 12 }, (_, n) =>
      url(`${UK}p/${n}${n === 5 ? '#x' : ''}`, ...(n === 0 ? links : [])),
    );
    Object.assign(runs.server.routes, { '/sitemap.xml': urlset(...entries), '/p/0': html(), '/p/1': html() });
    await runs.audit(runs.saveAs('whole.db'));
    for (const n of [1, 2, 3]) await runs.audit({ shard: `${n}/3`, ...runs.saveAs(`${n}.db`) });
    const merged = await runs.cli([
      'report',
      '3.db',
      '1.db',
      '2.db',
      '--since',
      'whole.db',
      '--format',
      'sqlite=all.db',
      '--format',
      'json',
    ]);
    const { totals } = readRun(runs.path('whole.db'));
    expect(sinceOf(JSON.parse(merged.stdout))).toEqual([0, 0, totals.errors + totals.warnings + totals.infos, 0]);
    for (const sql of ['SELECT * FROM pages', 'SELECT "check", url, message FROM findings ORDER BY 1, 2']) {
      expect(query(runs.path('all.db'), sql)).toEqual(query(runs.path('whole.db'), sql));
    }
  });

  test('is left as it was by a run that fails, and replaces nothing else', async () => {
    const box = sandbox({ 'sitemap.xml': urlset(url(UK)), 'run.db': readFileSync(FIXTURE) });
    query(box.path('other.db'), 'CREATE TABLE run.orders (id)', 'rwc');
    const run = (format, target = 'sitemap.xml') =>
      lint(box.path(target), { format: format.replace('=', `=${box.dir}/`) });
    await expect(run('sqlite=run.db', 'missing.xml')).rejects.toThrow('missing.xml');
    await expect(run('csv=run.db')).rejects.toThrow('would replace a run file');
    await expect(run('sqlite=other.db')).rejects.toThrow('would replace a database');
    await expect(run('sqlite=sitemap.xml')).rejects.toThrow('would replace a sitemap');
    expect(readFileSync(box.path('run.db')).equals(readFileSync(FIXTURE))).toBe(true);
    expect(readdirSync(box.dir).sort()).toEqual(['other.db', 'run.db', 'sitemap.xml']);
  });

  const edited = (sql) => (path) => query(path, sql, 'rwc');
  test.each([
    ['it is cut off', (path, box) => box.write('bad.db', readFileSync(path).subarray(0, -1))],
    ['it is cut off', (path, box) => box.write('bad.db', readFileSync(path).subarray(0, 50))],
    ['it is empty', (_, box) => box.write('bad.db', '')],
    ['it is JSON', (_, box) => box.write('bad.db', '{ "version": 1 }')],
    ['it is not an SQLite database', (_, box) => box.write('bad.db', 'url,status\n')],
    ['it is damaged', (path, box) => box.write('bad.db', readFileSync(path).fill(0xff, 60_000, 90_000))],
    ['it is damaged', edited('DROP TABLE run.answers')],
    ['it holds no result', edited("UPDATE run.run SET result = '{}'")],
    ['another program', edited('PRAGMA run.application_id = 0')],
    ['has version 3', edited('PRAGMA run.user_version = 3')],
  ])('is refused by name when %s', (fault, spoil) => {
    const box = sandbox({ 'bad.db': readFileSync(FIXTURE) });
    spoil(box.path('bad.db'), box);
    expect(() => readRun(box.path('bad.db'))).toThrow(new RegExp(`bad\\.db.*${fault}`));
  });

  test('cannot be made from a JSON result, printed, or asked of diff', async () => {
    const box = sandbox({ 'sitemap.xml': urlset(url(UK)), 'result.json': JSON.stringify(readRun(FIXTURE)) });
    const refusals = await Promise.all([
      box.cli(['report', 'result.json', '--format', 'pages']),
      box.cli(['lint', 'sitemap.xml', '--format', 'sqlite']),
      box.cli(['diff', 'sitemap.xml', 'sitemap.xml', '--format', 'sqlite=run.db']),
    ]);
    expect(refusals).toMatchObject(
      ['result.json: it is JSON', 'needs a path', 'diff has no format sqlite'].map((text) => ({
        code: 2,
        stderr: expect.stringContaining(text),
      })),
    );
  });
});

test('any rows come back as they went in', () => {
  const text = fc.string({ unit: fc.constantFrom('a', "'", '"', '\0', '?', '腕', '😀'), maxLength: 3 });
  const row = fc.tuple(fc.option(fc.integer(), { nil: undefined }), fc.option(text, { nil: undefined }));
  // Runs of equal rows, as findings come.
  const rows = fc.array(fc.tuple(row, fc.integer({ min: 1, max: 1500 })), { maxLength: 8 });
  const property = fc.property(rows, (runs) => {
    const database = new Database((error) => error);
    database.exec("ATTACH '' AS run; CREATE TABLE run.comparison (occurrence INTEGER PRIMARY KEY, since, first_seen)");
    const expected = runs
      .flatMap(([values, count]) => Array(count).fill(values))
      .map(([since, firstSeen], id) => ({ id, since, firstSeen }));
    Inserter.addAll(database, 'comparison', expected);
    const found = database.each('SELECT occurrence AS id, since, first_seen AS firstSeen FROM run.comparison');
    expect(JSON.stringify([...found])).toBe(JSON.stringify(expected));
    database.close();
  });
  fc.assert(property, { seed: 1, numRuns: 15 });
});

describe('a run file of version 1', () => {
  test('opens whole', async () => {
    const box = sandbox();
    const formats = ['json=result.json', 'csv=findings.csv', 'pages=pages.csv'];
    await box.cli(['report', FIXTURE, ...formats.flatMap((format) => ['--format', format])]);
    const [{ result }] = query(FIXTURE, 'SELECT result FROM run.run');
    expect(JSON.parse(box.read('result.json'))).toMatchObject(JSON.parse(result));
    expect(box.read('findings.csv')).toMatchSnapshot();
    expect(box.read('pages.csv')).toMatchSnapshot();
    expect(await inspect(`${UK}watches`, FIXTURE)).toMatchSnapshot();
  });

  test('gets codes for its sentences in a copy, and stays as it is', async () => {
    const box = sandbox({ 'old.db': readFileSync(FIXTURE) });
    await box.cli(['report', 'old.db', '--format', 'sqlite=new.db']);
    const codes = query(box.path('new.db'), 'SELECT unchecked_code AS code FROM run.answers WHERE status IS NULL');
    expect(codes).toEqual([{ code: 'not-included' }, { code: 'blocked' }]);
    expect(readFileSync(box.path('old.db')).equals(readFileSync(FIXTURE))).toBe(true);
  });

  test('compares with a run of today, whose file has all its tables and columns', async () => {
    const box = sandbox({ 'dist/sitemap.xml': urlset(url(`${UK}straps#top`), url(`${UK}gone`)) });
    const { since } = await lint(box.path('dist'), { since: FIXTURE, format: `sqlite=${box.path('run.db')}` });
    expect(since.checks).toContainEqual(expect.objectContaining({ check: 'url/fragment', new: 0, persisting: 1 }));
    expect(since.checks).toContainEqual(expect.objectContaining({ check: 'page/status', fixed: 0, unchecked: 2 }));
    const columns =
      "SELECT m.name || '.' || c.name AS name FROM run.sqlite_schema AS m, pragma_table_info(m.name, 'run') AS c";
    expect(query(FIXTURE, columns).length).toBeGreaterThan(100);
    expect(query(box.path('run.db'), columns)).toEqual(expect.arrayContaining(query(FIXTURE, columns)));
  });
});

describe('a run file of version 2', () => {
  const FROZEN = join(ROOT, 'test/fixtures/run-v2.db');
  const pagesOf = async (box, path) => (await box.cli(['report', path, '--format', 'pages'])).stdout;

  test('opens whole', async () => {
    expect(await pagesOf(sandbox(), FROZEN)).toMatchSnapshot();
    expect(await inspect(`${UK}hidden`, FROZEN)).toMatchSnapshot();
  });

  test('opens when it lacks a column and its views are out of date, as after a release that adds one', async () => {
    const box = sandbox({ 'old.db': readFileSync(FROZEN) });
    const dropped = 'DROP VIEW run.pages; DROP VIEW run.page_details; ALTER TABLE run.search DROP COLUMN impressions';
    query(box.path('old.db'), `${dropped}; CREATE VIEW run.page_details AS SELECT id FROM listings`, 'rwc');
    expect(await pagesOf(box, 'old.db')).toBe(await pagesOf(box, FROZEN));
  });

  test('needs no migration when this release wrote it', async () => {
    const box = sandbox({ 'sitemap.xml': urlset(url(UK)) });
    await lint(box.path('sitemap.xml'), { format: `sqlite=${box.path('run.db')}` });
    const { file } = openRun(box.path('run.db'));
    file.close();
    expect(file.path).toBe(box.path('run.db'));
  });
});
