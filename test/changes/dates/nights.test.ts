import { expect, onTestFinished, test, vi } from 'vitest';
import { url, urlset } from '../../../src/checks/example.js';
import { NAMED_FACTS } from '../../../src/facts/named.js';
import { mergeResults } from '../../../src/results/merge.js';
import { query, shopRuns } from '../../support/runs.js';
import { html, UK, urlsOf } from '../../support/shop.js';
import { many } from '../../support/suite.js';

const OLD = '2026-01-10T08:00:00.123Z';
const story = (n, words) => html('', `<h1>Boot ${n}</h1><p>${`The boot ${n} is ${words}. `.repeat(12)}</p>`);
const flagged = (result) =>
  ['not-updated', 'without-change'].flatMap((check) =>
    urlsOf(result, `change/lastmod-${check}`).map((one) => `${one.slice(UK.length)} ${check}`),
  );
const gapsOf = ({ coverage }) =>
  coverage.skippedChecks.flatMap(({ check, reason }) => (check === 'change/lastmod-not-updated' ? reason : []));

/** A served shop of dated pages. `night` takes the day of June. */
async function watched(count = 4) {
  const runs = await shopRuns(count);
  const { routes } = runs.server;
  const sitemap = (dates) => urlset(...many(count, (n) => url(`${UK}p/${n}`, `<lastmod>${dates[n] ?? OLD}</lastmod>`)));
  const date = (...dates) => (routes['/sitemap.xml'] = sitemap(dates));
  const edit = (n) => (routes[`/p/${n}`] = story(n, 'made of canvas now'));
  const night = (day, options) =>
    runs.audit({ history: runs.path('runs'), now: `2026-06-${10 + day}T03:00:00Z`, ...options });
  for (let n = 0; n < count; n++) routes[`/p/${n}`] = story(n, 'lined with wool');
  date();
  return { ...runs, routes, sitemap, date, edit, night };
}

test('says for each sitemap how its dates held up', async () => {
  const { night, edit, date } = await watched();
  await night(0);
  [0, 1].forEach(edit);
  date(OLD, '2026-06-10T15:00:00Z', '2026-06-10T15:00:00Z');
  const result = await night(1);
  expect(flagged(result)).toEqual(['p/0 not-updated', 'p/2 without-change']);
  expect(result.dateProofs).toEqual([
    { sitemap: `${UK}sitemap.xml`, compared: 4, updated: 1, notUpdated: 1, withoutChange: 1 },
  ]);
  expect(gapsOf(result)).toEqual([]);
});

test('takes a date that is mended afterwards for no new fault', async () => {
  const { night, edit, date } = await watched();
  await night(0);
  [0, 1].forEach(edit);
  expect(flagged(await night(1))).toHaveLength(2);
  date('2026-06-11T15:00:00Z');
  expect(flagged(await night(2))).toEqual([]);
  await night(5);
  date('2026-06-11T15:00:00Z', '2026-06-10T15:00:00Z');
  expect(flagged(await night(6))).toEqual([]);
});

test.each([
  ['is the day of the earlier run, without a time', '2026-06-10'],
  ['came just before the earlier run, when a cache may have held the page', '2026-06-09T22:00:00Z'],
])('has no fault with an edit under a date that %s', async (_, lastmod) => {
  const { night, edit, date } = await watched();
  date(lastmod);
  await night(0);
  [0, 1].forEach(edit);
  expect(flagged(await night(1))).toEqual(['p/1 not-updated']);
});

test('has no fault with an edit that falls between the sitemap and the page', async () => {
  const { night, edit, date, routes } = await watched();
  await night(0);
  edit(1);
  routes['/p/0'] = () => (date('2026-06-11T03:00:05Z'), story(0, 'made of canvas now'));
  expect([flagged(await night(1)), flagged(await night(2))]).toEqual([['p/1 not-updated'], []]);
});

test('sees such an edit in a sitemap whose elements have a prefix', async () => {
  const { night, edit, sitemap, routes } = await watched();
  const date = (...dates) =>
    (routes['/sitemap.xml'] = sitemap(dates)
      .replace(/<(\/?)(?=url|loc|lastmod)/g, '<$1s:')
      .replace('xmlns=', 'xmlns:s='));
  date();
  await night(0);
  edit(1);
  routes['/p/0'] = () => (date('2026-06-11T03:00:05Z'), story(0, 'made of canvas now'));
  expect(flagged(await night(1))).toEqual(['p/1 not-updated']);
});

test('has no fault with a page or a sitemap that a cache holds back', async () => {
  const { night, edit, date, routes, sitemap } = await watched();
  await night(0);
  routes['/p/0'] = { headers: { age: '50000' }, body: routes['/p/0'] };
  date('2026-06-10T20:00:00Z', '2026-06-10T20:00:00Z');
  expect(flagged(await night(1))).toEqual(['p/1 without-change']);
  edit(2);
  routes['/sitemap.xml'] = {
    headers: { age: '50000' },
    body: sitemap(['2026-06-10T20:00:00Z', '2026-06-10T20:00:00Z']),
  };
  expect(flagged(await night(2))).toEqual([]);
});

test.each([
  ['an error', { status: 404, body: 'Gone' }],
  ['an error page', html('', '<h1>Page not found</h1>')],
  ['a wall', html('<meta name="robots" content="noindex">', story(0, 'for members, so please log in'))],
])('takes %s on one night for no edit, then or on the next', async (_, answer) => {
  const { night, routes } = await watched();
  const sound = routes['/p/0'];
  await night(0);
  routes['/p/0'] = answer;
  const bad = await night(1);
  routes['/p/0'] = sound;
  expect([flagged(bad), flagged(await night(2))]).toEqual([[], []]);
  expect(bad.dateProofs[0].compared).toBe(3);
});

test('goes by the date that a page had when a sample last reached it', async () => {
  const { night, edit, date } = await watched();
  await night(0);
  [0, 1].forEach(edit);
  date('2026-06-10T15:00:00Z');
  await night(1, { include: ['/p/3'] });
  expect(flagged(await night(5))).toEqual(['p/1 not-updated']);
});

test('says how many pages have no earlier digest', async () => {
  const { audit, saveAs, path, edit } = await watched();
  await audit(saveAs('a.db'));
  query(path('a.db'), 'UPDATE run.answers SET digest = NULL, digest_parts = NULL WHERE listing < 3', 'rw');
  [0, 3].forEach(edit);
  const result = await audit({ against: path('a.db') });
  expect([flagged(result), gapsOf(result)]).toEqual([
    ['p/3 not-updated'],
    ['the earlier content of 3 pages is unknown'],
  ]);
});

test('does not hold a rendered page against one that was not', async () => {
  const { audit, saveAs, path, edit } = await watched();
  await audit(saveAs('a.db'));
  query(path('a.db'), "UPDATE run.answers SET digest_parts = replace(digest_parts, ':0:0 ', ':1:0 ')", 'rw');
  edit(0);
  const result = await audit({ against: path('a.db') });
  expect([flagged(result), gapsOf(result)]).toEqual([[], ['only one of the two runs rendered 4 pages (--render)']]);
});

test('asks a live site that --against names for no page', async () => {
  const [{ audit, edit }, { server }] = [await watched(), await watched()];
  edit(0);
  const result = await audit({ against: server.url });
  expect([result.changes.before, server.hits('/p/'), result.dateProofs]).toEqual([4, [], undefined]);
  expect(gapsOf(result)).toEqual([expect.stringContaining('no earlier content')]);
});

test('takes digests only in a run that is saved or compared', async () => {
  const { audit, saveAs } = await watched();
  const digest = vi.spyOn(NAMED_FACTS, 'digest');
  onTestFinished(() => digest.mockRestore());
  await audit({ jobs: 1 });
  expect(digest).not.toHaveBeenCalled();
  await audit({ jobs: 1, ...saveAs('a.db') });
  expect(digest).toHaveBeenCalled();
});

test('adds up over shards', async () => {
  const { audit, saveAs, path, edit, date } = await watched(16);
  await audit({ ...saveAs('a.db'), now: '2026-06-01T00:00:00Z' });
  [0, 1, 2, 3].forEach(edit);
  date(OLD, OLD, OLD, ...many(4, () => '2026-06-10'));
  const run = (shard) => audit({ against: path('a.db'), shard });
  const [whole, merged] = [await run(), mergeResults([await run('1/2'), await run('2/2')])];
  expect(whole.dateProofs).toMatchObject([{ compared: 16, updated: 1, notUpdated: 3, withoutChange: 3 }]);
  expect([merged.dateProofs, flagged(merged)]).toEqual([whole.dateProofs, flagged(whole)]);
});
