import fc from 'fast-check';
import { expect, it } from 'vitest';
import { alternate, url, urlset } from '../../src/checks/example.js';
import { Sample } from '../../src/crawl/sample.js';
import { estimateShare } from '../../src/results/estimate.js';
import { audit } from '../support/commands.js';
import { FR, numbered, shop, UK } from '../support/shop.js';

function draw(sizes, size, seed) {
  const sample = new Sample(new Map(sizes), size, seed);
  return sizes
    .flatMap(([template, urls]) =>
      Array.from({ length: urls }, (_, n) => ({ template, n, weight: sample.draw(template, template + n) })),
    )
    .filter(({ weight }) => weight > 0);
}

const templates = (sizes) => sizes.map((urls, n) => [`${UK}t${n}/*`, urls]);

it('has the exact size, and every template before it repeats one', () => {
  const property = fc.property(
    fc.array(fc.integer({ min: 2, max: 60 }), { minLength: 1 }),
    fc.nat(),
    fc.nat(),
    (sizes, wish, seed) => {
      const size = 1 + (wish % (sizes.reduce((a, b) => a + b) - 1));
      const drawn = draw(templates(sizes), size, seed);
      expect([drawn.length, new Set(drawn.map(({ template }) => template)).size]).toEqual([
        size,
        Math.min(size, sizes.length),
      ]);
    },
  );
  fc.assert(property, { seed: 1 });
});

it('has a small site though there are more templates than pages', () => {
  const sizes = [...templates(Array(50).fill(100)), [`${FR}*`, 1]];
  expect(draw(sizes, 5, 1).map(({ template }) => template)).toContain(`${FR}*`);
});

it.each([
  ['a rare fault', [4000, 900, 50, 50], ({ n }) => n % 50 === 0],
  ['a fault of the last URLs', [4000, 900, 50, 50], ({ n }) => n >= 3000],
  [
    'more templates than pages',
    Array.from({ length: 300 }, (_, n) => 1 + (n % 30)),
    ({ template }) => /[05]\/\*$/.test(template),
  ],
])('has intervals that hold the true share about 95 times in 100 for %s', (_, counts, isFaulty) => {
  const sizes = templates(counts);
  const all = sizes.flatMap(([template, urls]) => Array.from({ length: urls }, (_, n) => ({ template, n })));
  const truth = all.filter(isFaulty).length / all.length;
  const total = (items, valueOf) => items.reduce((sum, { weight }) => sum + valueOf(weight), 0);
  const intervals = Array.from({ length: 200 }, (_, seed) => {
    const drawn = draw(sizes, 200, seed);
    return estimateShare('fault', {
      weight: total(drawn, (w) => w),
      spread: total(drawn, (w) => w * (w - 1)),
      faulty: { fault: total(drawn.filter(isFaulty), (w) => w) },
    });
  }).filter(Boolean);
  expect(intervals.filter(({ low, high }) => low <= truth && truth <= high).length).toBeGreaterThanOrEqual(184);
  expect(Math.max(...intervals.map(({ low, high }) => high - low))).toBeLessThan(0.15);
});

it('gives the Wilson interval for a simple sample of a huge site', () => {
  const weight = 1e6;
  const { low, high } = estimateShare('fault', {
    weight: 100 * weight,
    spread: 100 * weight * (weight - 1),
    faulty: { fault: 10 * weight },
  });
  expect([low, high]).toEqual([expect.closeTo(0.0552, 3), expect.closeTo(0.1744, 3)]);
});

it('repeats with its seed, and weighs a small section as small', async () => {
  const site = await shop([...numbered('p/product/', 980), ...numbered('p/help/', 20)]);
  for (const path of numbered('/p/help/', 20)) delete site.routes[path];
  const picks = [];
  for (const seed of [7, 7, 8]) {
    site.requests.length = 0;
    const { findings, pages } = await audit(site.url, { sample: 10, seed });
    expect([findings[0].estimate.share, pages.sample]).toEqual([0.02, { size: 10, seed }]);
    picks.push(site.hits('/p/').sort().join());
  }
  expect([picks[0] === picks[1], picks[0] === picks[2]]).toEqual([true, false]);
});

it('brings the alternates of its pages', async () => {
  const paths = numbered('p', 30);
  const site = await shop(paths.flatMap((path) => [`en/${path}`, `fr/${path}`]));
  const entries = paths.flatMap((path) => {
    const cluster = ['en', 'fr'].map((code) => alternate(code, `${site.url}${code}/${path}`));
    return ['en', 'fr'].map((code) => url(`${site.url}${code}/${path}`, ...cluster));
  });
  site.routes['/sitemap.xml'] = urlset(...entries);
  const { coverage } = await audit(site.url, { sample: 4 });
  const [english, french] = ['/en/', '/fr/'].map((prefix) =>
    site
      .hits(prefix)
      .map((path) => path.slice(4))
      .sort(),
  );
  expect([english, coverage.pagesChecked]).toEqual([french, french.length * 2]);
});
