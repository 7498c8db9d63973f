import { expect, test } from 'vitest';
import { FindingTally } from '../../src/findings/tally.js';

function tallyOf(from, to) {
  const tally = new FindingTally(1);
  for (let i = from; i < to; i++) tally.add({ check: 'a', severity: 'error', message: '', url: `/${i}` }, `/${i % 2}`);
  return tally;
}

test('thousands of URLs count once each across tallies, and a merge leaves its source as it was', () => {
  const [one, other] = [tallyOf(0, 5000), tallyOf(3000, 9000)];
  one.merge(other.groups);
  one.merge(structuredClone(tallyOf(8000, 12_000).groups));
  const count = (tally) => tally.toFindings().flatMap(({ count, urls, causes }) => [count, urls, causes[0].urls]);
  expect([count(one), count(other)]).toEqual([
    [15_000, 12_000, 6000],
    [6000, 6000, 3000],
  ]);
});
