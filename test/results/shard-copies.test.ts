import { expect, it } from 'vitest';
import { mergeResults } from '../../src/results/merge.js';
import { reportSaved } from '../../src/run/report.js';
import { counts } from '../support/findings.js';
import { query, shopRuns } from '../support/runs.js';
import { html } from '../support/shop.js';

async function behindWall(pages, walled) {
  const runs = await shopRuns(pages);
  for (let n = 0; n < walled; n++) runs.server.routes[`/p/${n}`] = html('', '<h1>Accept our cookies</h1>');
  const shards = (count, options) =>
    Promise.all(
      Array.from({ length: count }, (_, at) =>
        runs.audit({ shard: `${at + 1}/${count}`, ...runs.saveAs(`${at + 1}.db`), ...options }),
      ),
    );
  return { ...runs, shards };
}

it.each([
  [12, 4],
  [9, 2],
  [24, 3],
])('finds %i copies in %i shards as one run does', async (walled, count) => {
  const runs = await behindWall(30, walled);
  const whole = await runs.audit(runs.saveAs('whole.db'));
  const parts = await runs.shards(count);
  const merged = mergeResults(JSON.parse(JSON.stringify(parts)));
  expect(counts(merged)['page/duplicate']).toBe(walled < 10 ? undefined : walled);
  expect([counts(merged), merged.checks, merged.coverage]).toEqual([counts(whole), whole.checks, whole.coverage]);

  const files = parts.map((_, at) => runs.path(`${at + 1}.db`));
  await reportSaved(files, [{ name: 'sqlite', path: runs.path('merged.db') }], {});
  const sql = 'SELECT "check", url, sitemap, line, reason FROM findings ORDER BY 1, 2';
  expect(query(runs.path('merged.db'), sql)).toEqual(query(runs.path('whole.db'), sql));
});

it('leaves out the copies that the baseline accepts, and calls none of them fixed', async () => {
  const runs = await behindWall(12, 12);
  const baseline = runs.path('known.json');
  const whole = await runs.audit({ baseline, updateBaseline: true });
  const merged = mergeResults(await runs.shards(4, { baseline }));
  expect([merged.findings, merged.baseline.accepted, merged.baseline.fixed]).toEqual([[], whole.baseline.accepted, 0]);
});

it.each([
  [{ now: '2025-01-01T00:00:00Z' }, /2\/2 ran on 2025-01-01 .* --shard 2\/2/],
  [{ media: true }, /differ in --media/],
  [{ notFoundPhrases: ['sold out'] }, /--not-found-phrase/],
])('refuses a shard that ran with %j', async (options, message) => {
  const runs = await shopRuns(8);
  const parts = [await runs.audit({ shard: '1/2' }), await runs.audit({ shard: '2/2', ...options })];
  expect(() => mergeResults(parts)).toThrow(message);
});
