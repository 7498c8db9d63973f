import { readdirSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { url, urlset } from '../../src/checks/example.js';
import { audit, diff, lint } from '../../src/index.js';
import { submit } from '../../src/submit/submit.js';
import { shopRuns } from '../support/runs.js';
import { sandbox } from '../support/sandbox.js';
import { numbered, redirectTo, shop, UK } from '../support/shop.js';

const V1 = 'test/fixtures/run-v1.db';
const listing = (paths, more = '') => urlset(...paths.map((path) => url(UK + path, more)));
const image = `<image:image><image:loc>${UK}a.jpg</image:loc></image:image>`;
const changesOf = ({ findings }) =>
  findings
    .filter(({ check }) => /^(change|suite)\//.test(check))
    .flatMap(({ check, severity, examples }) => examples.map(({ message }) => `${severity} ${check}: ${message}`));
const errorsOf = ({ findings }) => findings.filter(({ severity }) => severity === 'error').map(({ check }) => check);

/** A shop whose pages are /p/0 to /p/59, audited each night without them. */
async function nights() {
  const runs = await shopRuns(60);
  let day = 0;
  const night = (options = {}) =>
    runs.audit({ history: runs.path('runs'), now: `2026-06-${10 + day++}T02:00:00Z`, sample: 0, ...options });
  const list = (count, more) => (runs.server.routes['/sitemap.xml'] = listing(numbered('p/', count), more));
  return { ...runs, night, list, routes: runs.server.routes };
}

describe('a history', () => {
  test('holds each run against the one before, and a second loss is new again', async () => {
    const { night, list } = await nights();
    const first = await night({ failOn: 'new' });
    expect([first.verdict, first.changes]).toEqual(['pass', undefined]);
    for (const [count, verdict] of [
      [45, 'fail'],
      [30, 'fail'],
      [30, 'pass'],
      [45, 'pass'],
      [30, 'fail'],
    ]) {
      list(count);
      const result = await night({ failOn: 'new' });
      expect(result.since).toMatchObject({ unchecked: 0, newlyChecked: 0 });
      expect([count, result.verdict, errorsOf(result)]).toEqual([
        count,
        verdict,
        verdict === 'fail' ? ['change/url-drop'] : [],
      ]);
    }
  });

  test('gives way to --against, whose lasting loss persists', async () => {
    const { night, list, path } = await nights();
    await night({ format: `sqlite=${path('may.db')}` });
    list(40);
    const options = { against: path('may.db'), failOn: 'new' };
    const results = [await night(options), await night(options)];
    expect(results.map(({ verdict, changes }) => [verdict, changes.removed])).toEqual([
      ['fail', 20],
      ['pass', 20],
    ]);
  });

  test('passes over a run that missed a sitemap, or that compared nothing', async () => {
    const { night, list, routes, path } = await nights();
    await night();
    const robots = routes['/robots.txt'];
    list(40, '<lastmod>soon</lastmod>');
    Object.assign(routes, { '/robots.txt': `${robots}Sitemap: ${UK}more.xml\n`, '/more.xml': { status: 403 } });
    expect((await night()).changes).toBeUndefined();
    routes['/robots.txt'] = robots;
    await night({ baseline: path('baseline.json'), updateBaseline: true });
    expect(readdirSync(path('runs'))).toHaveLength(3);
    expect((await night()).changes).toMatchObject({ before: 60, removed: 20 });
  });

  test('does not take one sitemap of a site for all of it', async () => {
    const { night, routes, server, path } = await nights();
    await night();
    routes['/few.xml'] = listing(['p/0']);
    const options = { map: { [UK]: server.url }, history: path('runs'), now: '2026-06-10T09:00:00Z', sample: 0 };
    expect((await audit(`${UK}few.xml`, options)).changes).toBeUndefined();
    expect((await night()).changes).toMatchObject({ before: 60, added: 0, removed: 0 });
  });

  test('is read by shards, and added to by the report that merges them', async () => {
    const { night, list, path, saveAs, cli } = await nights();
    await night();
    list(40);
    for (const n of [1, 2]) await night({ shard: `${n}/2`, now: '2026-06-11T02:00:00Z', ...saveAs(`${n}.db`) });
    expect(readdirSync(path('runs'))).toHaveLength(1);
    const { stdout, code } = await cli([
      'report',
      '1.db',
      '2.db',
      '--history',
      'runs',
      '--fail-on',
      'new',
      '--format',
      'json',
    ]);
    expect([code, errorsOf(JSON.parse(stdout)), readdirSync(path('runs')).length]).toEqual([1, ['change/url-drop'], 2]);
    expect(JSON.parse(stdout).notes.join()).not.toContain('not merged');
  });

  test('sees no change in dates with fractions of a second, and misses images that went', async () => {
    const { night, list } = await nights();
    const date = '<lastmod>2026-05-01T10:00:00.789+02:00</lastmod>';
    list(60, date + image);
    await night();
    list(60, date);
    const result = await night();
    expect(result.changes).toMatchObject({ modified: 0, images: { gained: 0, lost: 60 } });
    expect(errorsOf(result)).toEqual(['change/data-drop']);
  });
});

describe('the fault of an old URL', () => {
  test('persists, goes unchecked and is fixed, while --against keeps naming it', async () => {
    const { night, list, routes, path, saveAs } = await nights();
    await night(saveAs('may.db'));
    list(59);
    const statesOf = async (answer) => {
      routes['/p/59'] = answer;
      const { since } = await night({ against: path('may.db'), sample: 5 });
      const row = since.checks.find(({ check }) => check === 'change/removed-without-redirect');
      return ['new', 'persisting', 'unchecked', 'fixed'].filter((state) => row?.[state] > 0).join();
    };
    const states = [];
    for (const status of [404, 404, 0, 410, 410])
      states.push(await statesOf(status === 0 ? (request) => request.socket.destroy() : { status }));
    expect(states).toEqual(['new', 'persisting', 'unchecked', 'fixed', '']);
  });

  test('is forgotten by a history, which asks for it on one night', async () => {
    const { night, list, routes } = await nights();
    await night({ sample: 5 });
    list(59);
    delete routes['/p/59'];
    expect((await night({ sample: 5 })).since).toMatchObject({ new: 1, newlyChecked: 0 });
    expect((await night({ sample: 5 })).since).toMatchObject({ new: 0, fixed: 0, unchecked: 0 });
  });
});

describe('robots.txt', () => {
  const changed = (lines) => `change/robots: ${UK}robots.txt has changed: ${lines}`;
  test.each([
    ['a rule', (text) => `${text}Disallow: /images/\n`, [`warning ${changed('added "Disallow: /images/"')}`]],
    [
      'a rule for another',
      (text) => text.replace('Allow: /', 'Disallow: /basket'),
      [`warning ${changed('added "Disallow: /basket"; removed "Allow: /"')}`],
    ],
    [
      'a group for another crawler',
      (text) => `${text}\nUser-agent: OtherBot\nDisallow: /\n`,
      [`info ${changed('added "User-agent: OtherBot", "Disallow: /" for OtherBot')}`],
    ],
    [
      'a rule without its colon, which Google obeys',
      (text) => `${text}Disallow /images/\n`,
      [`warning ${changed('added "Disallow /images/"')}`],
    ],
    [
      'a misspelt rule, which Google obeys',
      (text) => `${text}Dissallow: /images/\n`,
      [`warning ${changed('added "Dissallow: /images/"')}`],
    ],
    ['a line that Google ignores', (text) => `${text}Crawl-delay: 5\n`, [`info ${changed('added "Crawl-delay: 5"')}`]],
    [
      'its spelling alone',
      (text) => `\uFEFF# 11 June\n${text.replace('Allow: ', 'allow:').replaceAll('\n', ' \r\n\r\n')}`,
      [],
    ],
  ])('gains %s', async (_, edit, expected) => {
    const { night, routes } = await nights();
    await night();
    routes['/robots.txt'] = edit(routes['/robots.txt']);
    expect(changesOf(await night())).toEqual(expected);
  });

  test('shows the lines for Googlebot first, of thousands', async () => {
    const { night, routes } = await nights();
    await night();
    const others = numbered('User-agent: bot', 3000).join('\n');
    routes['/robots.txt'] = `${others}\nDisallow: /\n${routes['/robots.txt']}Disallow: /images/\n`;
    expect(changesOf(await night())).toEqual([
      expect.stringMatching(/^warning .*"Disallow: \/images\/".*and [\d,]+ more$/),
    ]);
  });

  test('has gone', async () => {
    const { night, routes } = await nights();
    await night();
    delete routes['/robots.txt'];
    expect(changesOf(await night())).toEqual([expect.stringContaining('robots.txt has gone: removed "User-agent: *"')]);
  });
});

describe('a site that has moved to another host', () => {
  async function moved(...files) {
    const paths = numbered('p/', 12);
    const [old, present] = [await shop(paths), await shop(paths)];
    for (const path of [...paths, ...files]) old.routes[`/${path}`] = redirectTo(present.url + path);
    return audit(present.url, { against: old.url });
  }

  test('has no changed robots.txt, and no sitemap that has gone', async () => {
    const result = await moved();
    expect([result.verdict, result.changes.moved, changesOf(result)]).toEqual(['pass', 12, []]);
  });

  test('is not compared with itself when the old host redirects its sitemaps too', async () => {
    const { verdict, incomplete } = await moved('robots.txt', 'sitemap.xml');
    expect([verdict, incomplete]).toEqual(['incomplete', [expect.stringContaining('redirects its sitemaps to')]]);
  });
});

describe('a sitemap that has gone', () => {
  async function withHelp() {
    const all = await nights();
    const robots = all.routes['/robots.txt'];
    Object.assign(all.routes, {
      '/robots.txt': `${robots}Sitemap: ${UK}help.xml\n`,
      '/help.xml': listing(numbered('help/', 3)),
    });
    await all.night();
    const gone = async () => changesOf(await all.night()).filter((line) => line.includes('sitemap-gone'));
    return { ...all, robots, gone };
  }
  const message = `change/sitemap-gone: ${UK}help.xml is no longer among the sitemaps`;

  test('is named with its URLs', async () => {
    const { routes, robots, gone } = await withHelp();
    routes['/robots.txt'] = robots;
    expect(await gone()).toEqual([`warning ${message}, and no other lists its 3 URLs`]);
  });

  test('is a notice when others list its URLs', async () => {
    const { routes, robots, gone } = await withHelp();
    Object.assign(routes, {
      '/robots.txt': robots,
      '/sitemap.xml': listing([...numbered('p/', 60), ...numbered('help/', 3)]),
    });
    expect(await gone()).toEqual([`info ${message}. Others list its URLs`]);
  });

  test('is one error when it is still named, and answers 404', async () => {
    const { routes, night } = await withHelp();
    delete routes['/help.xml'];
    const result = await night();
    expect([errorsOf(result), changesOf(result)]).toEqual([['file/unreadable'], []]);
  });
});

describe('a run file', () => {
  test('gives the same comparison as the sitemaps that it was made from', async () => {
    const box = sandbox();
    const link = (code, path) => `<xhtml:link rel="alternate" hreflang="${code}" href="${UK}${path}"/>`;
    const entry = (n, day, rich) =>
      url(
        `${UK}p/é${n}`,
        `<lastmod>2026-05-0${day}</lastmod>${rich ? image + link('en', `p/é${n}`) + link('fr', `fr/${n}`) : ''}`,
      );
    const write = (name, from, make) => {
      box.write(`${name}/robots.txt`, `Sitemap: ${UK}sitemap.xml\nSitemap: ${UK}archive.xml\n`);
      box.write(`${name}/archive.xml`, listing(numbered('old/', from + 1)));
      box.write(`${name}/sitemap.xml`, urlset(...Array.from({ length: 2500 }, (_, n) => make(from * 100 + n))));
      return lint(box.path(name), { format: `sqlite=${box.path(`${name}.db`)}` });
    };
    await write('a', 0, (n) => entry(n, 2, true));
    await write('b', 5, (n) => entry(n, 1 + (n % 3), n % 4 === 0));
    const compare = async (...names) => {
      const result = await diff(...names.map((name) => box.path(name)));
      return { changes: result.changes, found: changesOf(result) };
    };
    const expected = await compare('a', 'b');
    expect(expected.changes).toMatchObject({ removed: 500, added: 505 });
    for (const pair of ['a.db b', 'a b.db', 'a.db b.db'])
      expect(await compare(...pair.split(' ')), pair).toEqual(expected);
  });

  test('of version 1 serves on either side, and leaves images unchecked', async () => {
    const box = sandbox();
    const file = box.write('sitemap.xml', listing(['watches', 'straps', 'gone', 'mended'], image));
    const { changes, coverage } = await diff(V1, file);
    expect([changes.before, changes.removed, changes.images]).toEqual([10, 6, undefined]);
    expect(coverage.skippedChecks).toContainEqual(expect.objectContaining({ check: 'change/data-drop', partly: true }));
    expect(errorsOf(await diff(file, V1, { minDrop: 1 }))).toEqual([]);
  });

  test('tells submit what has changed', async () => {
    const { list, routes, server, write, path, night, saveAs } = await nights();
    await night(saveAs('may.db'));
    list(58);
    const options = { against: path('may.db'), dryRun: true, key: 'a1b2c3d4e5f6', endpoint: server.url };
    expect(await submit(write('sitemap.xml', routes['/sitemap.xml']), options)).toMatchObject({ removed: 2, added: 0 });
  });

  test('is refused before any request when it is damaged', async () => {
    const { night, write, server } = await nights();
    await expect(night({ against: write('may.db', 'Not a database') })).rejects.toThrow('may.db');
    expect(server.hits('/')).toEqual([]);
  });

  test('is refused when it is missing, is JSON, or lacks a sitemap', async () => {
    const { night, routes, path, saveAs } = await nights();
    await expect(night({ against: 'missing.db' })).rejects.toThrow('missing.db: it does not exist');
    await night({ format: `json=${path('may.json')}` });
    await expect(night({ against: path('may.json') })).rejects.toThrow('it is JSON');
    const robots = routes['/robots.txt'];
    Object.assign(routes, { '/robots.txt': `${robots}Sitemap: ${UK}more.xml\n`, '/more.xml': { status: 403 } });
    await night(saveAs('part.db'));
    routes['/robots.txt'] = robots;
    const result = await night({ against: path('part.db') });
    expect([result.verdict, result.incomplete]).toEqual(['incomplete', [expect.stringContaining('more.xml in full')]]);
    await expect(diff(V1, path('part.db'))).rejects.toThrow('more.xml in full');
  });
});
