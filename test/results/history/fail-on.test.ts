import { readdirSync } from 'node:fs';
import { expect, test } from 'vitest';
import { url, urlset } from '../../../src/checks/example.js';
import { shopRuns } from '../../support/runs.js';
import { html, numbered, UK } from '../../support/shop.js';

async function nights() {
  const runs = await shopRuns(6);
  let day = 10;
  const night = (options = {}) =>
    runs.audit({ history: runs.path('runs'), failOn: 'new', now: `2026-06-${day++}T02:00:00Z`, ...options });
  return { ...runs, night };
}

test('fails on the first night, and then only for an error that the run before lacked', async () => {
  const { night, lose } = await nights();
  const verdicts = [];
  for (const lost of [[0], [0], [0, 1], [1], [0, 1]]) {
    lose(...lost);
    verdicts.push((await night()).verdict);
  }
  expect(verdicts).toEqual(['fail', 'pass', 'fail', 'pass', 'fail']);
});

test('gives an incomplete run no verdict, and keeps its new errors for the next', async () => {
  const { night, lose, server, path } = await nights();
  lose(0);
  await night();
  lose(0, 1);
  server.routes['/robots.txt'] += `Sitemap: ${UK}more.xml\n`;
  server.routes['/more.xml'] = { status: 403 };
  expect((await night()).verdict).toBe('incomplete');
  expect(readdirSync(path('runs'))).toHaveLength(1);
  lose(0, 1);
  expect(await night()).toMatchObject({ verdict: 'fail', since: { newErrors: 1 } });
});

test('keeps a sample in which a few pages gave no answer, and fails for its new errors the next night', async () => {
  const runs = await shopRuns(40);
  const { routes } = runs.server;
  const night = (day) =>
    runs.audit({ history: runs.path('runs'), failOn: 'new', sample: 24, now: `2026-06-${day}T02:00:00Z` });
  await night(10);
  runs.lose(...numbered('', 12));
  routes['/sitemap.xml'] = urlset(...[...numbered('p/', 25), 'closed'].map((path) => url(UK + path)));
  routes['/closed'] = (request) => request.socket.destroy();
  const stopped = await night(11);
  expect([stopped.verdict, readdirSync(runs.path('runs')).length]).toEqual(['incomplete', 2]);
  routes['/closed'] = html('', '<h1>Open again</h1>');
  const { verdict, findings } = await night(12);
  const errors = findings.filter(({ severity }) => severity === 'error');
  expect([verdict, errors.map(({ check, since }) => [check, since.persisting]).sort()]).toEqual([
    'fail',
    [
      ['change/url-drop', 0],
      ['page/status', 0],
    ],
  ]);
});

test('holds only the new warnings against --max-warnings', async () => {
  const { night, server } = await nights();
  const verdicts = [];
  for (const n of [0, 0, 1]) {
    server.routes[`/p/${n}`] = html('', `<h1>Page ${n}</h1>`);
    verdicts.push((await night({ maxWarnings: 0, checks: { 'page/canonical-missing': 'warning' } })).verdict);
  }
  expect(verdicts).toEqual(['fail', 'pass', 'fail']);
});

test('is kept with a saved run, and decided anew by a report that compares', async () => {
  const { night, lose, saveAs, cli } = await nights();
  lose(0);
  await night(saveAs('a.db'));
  await night(saveAs('b.db'));
  const codes = [];
  for (const more of [[], ['--since', 'a.db'], ['--since', 'a.db', '--fail-on', 'new'], ['--fail-on', 'new']])
    codes.push((await cli(['report', 'b.db', ...more])).code);
  expect(codes).toEqual([0, 1, 0, 2]);
});

test('needs an earlier run, and says so before it fetches anything', async () => {
  const { audit, server } = await nights();
  await expect(audit({ failOn: 'new' })).rejects.toThrow('needs an earlier run');
  expect(server.requests).toEqual([]);
});
