import { describe, expect, it } from 'vitest';
import { alternate, url, urlset } from '../../src/checks/example.js';
import { mergeResults } from '../../src/results/merge.js';
import { audit } from '../support/commands.js';
import { sandbox } from '../support/sandbox.js';
import { html, numbered, redirectTo, shop, UK } from '../support/shop.js';

const now = '2026-06-15T12:00:00Z';

async function shards(target, count, options = {}) {
  const results = [];
  for (let n = count; n > 0; n--) results.push(await audit(target, { ...options, now, shard: `${n}/${count}` }));
  return JSON.parse(JSON.stringify(results));
}

async function faultyShop() {
  const paths = numbered('p', 60);
  const site = await shop([...paths.flatMap((path) => [`en/${path}`, `fr/${path}`]), 'q?x=1']);
  const entries = paths.flatMap((path) => {
    const cluster = ['en', 'fr'].map((code) => alternate(code, `${site.url}${code}/${path}`));
    return ['en', 'fr'].map((code) => url(`${site.url}${code}/${path}`, ...cluster));
  });
  site.routes['/sitemap.xml'] = urlset(...entries, url(`${site.url}q?x=1`));
  for (const path of paths.slice(0, 25)) delete site.routes[`/fr/${path}`];
  site.routes['/en/p40'] = redirectTo('/en/p41');
  site.routes['/en/p50'] = { status: 403, headers: { 'cf-mitigated': 'challenge' } };
  return site;
}

it.each([{}, { sample: 30 }, { sample: 0 }])('gives the result of one whole run with %j', async (options) => {
  const site = await faultyShop();
  const merged = mergeResults(await shards(site.url, 3, options));
  const pages = site
    .hits('/en/')
    .concat(site.hits('/fr/'))
    .filter((path) => path !== '/en/p41');
  expect(new Set(pages).size).toBe(pages.length);
  const whole = await audit(site.url, { ...options, now });
  expect(merged).toEqual(whole);
});

it('reports unlisted pages once, and lets a shard have nothing to do', async () => {
  const box = sandbox({ 'sitemap.xml': urlset(url(`${UK}a`)), 'a.html': html(), 'b.html': html() });
  const results = await shards(box.dir, 4);
  expect(results.map(({ verdict }) => verdict)).toEqual(Array(4).fill('pass'));
  expect(mergeResults(results).findings).toEqual((await audit(box.dir, { now })).findings);
});

it('counts what a baseline accepts, and what is fixed, as one run does', async () => {
  const site = await shop([...numbered('p', 12), 'q?x=1']);
  const page = site.routes['/p0'];
  for (const path of numbered('/p', 8)) delete site.routes[path];
  const baseline = sandbox().path('known.json');
  await audit(site.url, { baseline, updateBaseline: true });
  site.routes['/p0'] = page;
  const merged = mergeResults(await shards(site.url, 3, { baseline }));
  expect(merged).toMatchObject({ verdict: 'pass', baseline: { accepted: 8, fixed: 1 } });
});

it.each([1, 2])('keeps an error that only shard %i saw, and says that the shards disagree', async (closed) => {
  const site = await shop(numbered('p', 10));
  const open = site.routes['/robots.txt'];
  const results = [];
  for (const n of [1, 2]) {
    site.routes['/robots.txt'] = n === closed ? open.replace('Allow', 'Disallow') : open;
    results.push(await audit(site.url, { shard: `${n}/2` }));
  }
  expect(mergeResults(results)).toMatchObject({
    verdict: 'fail',
    findings: [{ check: 'robots/blocked', count: 11 }],
    notes: [expect.stringContaining('The shards disagree on robots/blocked')],
  });
});

it('holds the whole to the strictest allowance that any shard had', async () => {
  const site = await shop(['a#b']);
  const results = [await audit(site.url, { shard: '1/2' }), await audit(site.url, { shard: '2/2', maxWarnings: 0 })];
  expect(mergeResults(results).verdict).toBe('fail');
});

it('stays exact for a fault that is spread over more sections than a result lists', async () => {
  const paths = numbered('s', 70).flatMap((section) => numbered(`${section}/p`, 12));
  const box = sandbox({ 'sitemap.xml': urlset(...paths.map((path) => url(UK + path))) });
  const [whole] = (await audit(box.dir, { now })).findings;
  expect([whole.urls, whole.causes.length]).toEqual([840, 50]);
  expect(mergeResults(await shards(box.dir, 3)).findings[0]).toEqual(whole);
});

describe('refuses', () => {
  it('a missing or repeated shard, and a result that is none', async () => {
    const site = await shop(numbered('p', 9));
    const [third, second, first] = await shards(site.url, 3);
    const whole = await audit(site.url);
    expect(() => mergeResults([first, third])).toThrow('Shard 2/3 is missing');
    expect(() => mergeResults([first])).toThrow('Shard 2/3 is missing, and 1 more');
    expect(() => mergeResults([first, second, second])).toThrow('Shard 2/3 is given twice');
    expect(() => mergeResults([first, second, third, whole])).toThrow('audit --shard');
    expect(mergeResults([whole])).toBe(whole);
  });

  it('shards of other sitemaps or samples', async () => {
    const site = await shop(numbered('p', 9), UK);
    const run = (shard, options) => audit(UK, { shard, sample: 4, map: { [UK]: site.url }, ...options });
    const first = await run('1/2');
    const merging = async (options, shard = '2/2') => mergeResults([first, await run(shard, options)]);
    await expect(merging({ seed: 2 })).rejects.toThrow('different samples or seeds');
    await expect(merging({}, '2/3')).rejects.toThrow('different numbers');
    site.routes['/sitemap.xml'] = urlset(url(`${UK}p1`));
    await expect(merging({})).rejects.toThrow('different sitemaps');
  });

  it.each([{ shard: '0/3' }, { shard: '4/3' }, { shard: 'half' }, { shard: '1/2', followLinks: true }])(
    '%j',
    async (options) => {
      await expect(audit(sandbox().dir, options)).rejects.toThrow(/--shard/);
    },
  );
});
