import fc from 'fast-check';
import { expect, it } from 'vitest';
import { allot, URGENCY } from '../../src/crawl/allot.js';
import { sum } from '../../src/model/counter.js';
import { estimateShare } from '../../src/results/estimate.js';
import { auditInMemory, createSite, KINDS_OF_SITE, watchSite } from '../support/changing-site.js';

const cohortsOf = (rows) => rows.map(([urgency, since, urls]) => ({ urgency, since, urls, taken: 0, pool: 0 }));

it('spends exactly the sample, and from a sample of 5 on leaves no URL without a chance', () => {
  const row = fc.tuple(fc.nat(URGENCY.none), fc.nat(6), fc.integer({ min: 2, max: 300 }));
  const property = fc.property(fc.array(row, { minLength: 1 }), fc.nat(), (rows, wish) => {
    const cohorts = cohortsOf(rows);
    const size = 1 + (wish % (sum(cohorts, ({ urls }) => urls) - 1));
    const pools = allot(cohorts, size);
    expect(sum(pools, (taken) => taken)).toBe(size);
    for (const [at, taken] of pools.entries()) {
      expect(taken).toBeLessThanOrEqual(sum(cohorts, ({ pool, urls }) => (pool === at ? urls : 0)));
      expect(taken).toBeGreaterThanOrEqual(size < 5 ? 0 : 1);
    }
  });
  fc.assert(property, { seed: 1, numRuns: 2000 });
});

it.each([
  ['a burst that fits is taken at once', 2000, 600, [3, 600, 297]],
  ['a flood gets half, and the few errors all come', 2000, 5000, [3, 497, 400]],
  ['so it is on a large site, while there is time', 19_000, 600, [3, 600, 297]],
])('shares out a sample of 1,000: %s', (_, waiting, modified, taken) => {
  const cohorts = cohortsOf([
    [URGENCY.error, 9, 3],
    [URGENCY.modified, 5, modified],
    [URGENCY.none, 0, waiting - 3],
  ]);
  allot(cohorts, 1000);
  expect(cohorts.map((cohort) => cohort.taken)).toEqual(taken);
});

it('holds the urgent back once the oldest would otherwise wait for more than 28 runs', () => {
  const runs = Array.from({ length: 26 }, (_, n) => [URGENCY.none, 1000 * (n + 1), 300]);
  const cohorts = cohortsOf([[URGENCY.none, 0, 1150], [URGENCY.modified, 90_000, 600], ...runs]);
  allot(cohorts, 1000);
  expect(cohorts.slice(0, 2).map(({ taken }) => taken)).toEqual([700, 200]);
});

it('widens the interval by a small pool that gave no answer, and gives none without a large one', () => {
  const seen = { weight: 95, spread: 0, faulty: { fault: 19 } };
  const withUnseen = (urls) =>
    estimateShare('fault', {
      ...seen,
      pools: [
        { ...seen, urls: 95 },
        { weight: 0, spread: 0, faulty: {}, urls },
      ],
    });
  expect([withUnseen(5), withUnseen(50)]).toEqual([{ share: 0.2, low: 0.19, high: 0.24 }, undefined]);
});

it.each(['ordinary', 'more faults than the sample'])(
  'gets round a site (%s) in a month, with intervals that hold the true share',
  async (kind) => {
    const logs = [];
    for (let seed = 0; seed < 5; seed++) {
      const site = createSite(3000, KINDS_OF_SITE[kind], seed);
      logs.push(await watchSite(site, 30, (_, night) => auditInMemory(site, night, 150, seed)));
    }
    expect(logs.map((log) => log.at(-1).unreached)).toEqual([0, 0, 0, 0, 0]);
    const nights = logs.flat().filter(({ estimate }) => estimate);
    const held = nights.filter(({ estimate, truth }) => estimate.low <= truth + 1e-4 && truth <= estimate.high);
    expect(held.length / nights.length).toBeGreaterThan(0.92);
    const bias = sum(nights, ({ estimate }) => estimate.share) / sum(nights, ({ truth }) => truth);
    expect(Math.abs(bias - 1)).toBeLessThan(0.12);
  },
);
