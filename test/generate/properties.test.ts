import { rmSync } from 'node:fs';
import fc from 'fast-check';
import { expect, it } from 'vitest';
import { readAnyUrl, readUrl } from '../../src/records/urls.js';
import { lint } from '../support/commands.js';
import { counts } from '../support/findings.js';
import { FR, hoursAgo, many, ndjson, NOW, TWO_SITES, UK, workshop } from '../support/suite.js';

const BASES = { uk: UK, fr: FR };
const CODES = { uk: 'en-GB', fr: 'fr-FR' };
const anyText = fc.string({ unit: 'binary', maxLength: 120 }).map((text) => `Title ${text}`);
const path = fc.constantFrom('a', 'b', 'c', 'd', 'e', 'café', 'r&d', "it's", 'a/b c', '[1]');
const site = fc.constantFrom('uk', 'fr');
const hrefOf = (id, name) => BASES[id] + encodeURI(name);

const record = fc.record(
  {
    site,
    url: path,
    title: anyText,
    description: anyText,
    type: fc.constantFrom('product', 'product', 'brand', 'sell', 'service', 'article', 'news', 'promo', 'other'),
    status: fc.constantFrom('published', 'published', 'published', 'archived', 'unpublished', 'deleted'),
    brand: fc.constantFrom('Rolex', 'Omega'),
    key: fc.constantFrom('x', 'y', 'z'),
    noindex: fc.constantFrom(false, false, false, true),
    publishedAt: fc.constantFrom(-5, 1, 47, 49, 900).map(hoursAgo),
    lastmod: fc.constantFrom(1, 30, 900).map(hoursAgo),
    images: fc.array(fc.record({ url: path, angle: anyText }), { maxLength: 2 }),
    videos: fc.constant([{ youtubeId: 'abcdefghijk' }]),
    alternates: fc
      .uniqueArray(fc.tuple(site, path), { selector: ([id]) => id })
      .map((links) => links.map(([id, name]) => ({ hreflang: CODES[id], url: BASES[id] + name }))),
  },
  { requiredKeys: ['site', 'url', 'title'] },
);

/** The shop layout written out plainly: "host/file URL" for every listing. */
function expectedListings(records) {
  const winners = new Map();
  for (const next of records.map((given) => ({ status: 'published', lastmod: '', ...given }))) {
    const href = hrefOf(next.site, next.url);
    const held = winners.get(href);
    if (!held || (held.status !== next.status && next.lastmod > held.lastmod)) winners.set(href, next);
  }
  return [...winners].flatMap(([href, { site, type, status, brand, noindex, publishedAt }]) => {
    const age = (Date.parse(NOW) - Date.parse(publishedAt)) / 3_600_000;
    if (noindex || age < 0 || /unpublished|deleted/.test(status) || (site === 'fr' && type === 'service')) return [];
    const homes = {
      product: brand,
      brand,
      sell: brand && `Sell${brand}`,
      service: 'Servicing',
      article: 'Articles',
      news: 'Articles',
    };
    const files =
      status === 'archived'
        ? ['archive']
        : [
            homes[type] ?? 'Website',
            type === 'product' && age >= 0 && 'NewArrivals',
            homes[type] === 'Articles' && age < 48 && 'News',
          ];
    return files.filter(Boolean).map((file) => `${new URL(href).host}/${file}.xml ${href}`);
  });
}

it('lists each record of any catalogue exactly where the layout says, and lints without errors', async () => {
  const shop = workshop();
  const options = { layout: 'shop', sites: TWO_SITES, publication: 'Journal', now: NOW };
  const homePages = ['uk', 'fr'].map((id) => ({ site: id, url: 'home' }));
  const property = fc.asyncProperty(fc.array(record, { maxLength: 30, size: 'max' }), async (generated) => {
    const records = [...homePages, ...generated];
    rmSync(shop.out, { recursive: true, force: true });
    const catalog = shop.write('in.ndjson', ndjson(records));
    const { totals } = await shop.generate(catalog, options);
    const listings = shop
      .list()
      .filter((name) => /\/(?!sitemap)\w+\.xml$/.test(name))
      .flatMap((name) => shop.entries(name).map(({ loc }) => `${name} ${loc}`));
    expect(listings.sort()).toEqual(expectedListings(records).sort());
    expect(totals.urls + totals.skipped).toBe(records.length);
    const result = await lint(shop.out, { ...options, catalog, jobs: 1 });
    expect([counts(result, 'error'), counts(result)['catalog/missing']]).toEqual([{}, undefined]);
  });
  await fc.assert(property, { seed: 3, numRuns: 120 });
});

it('lints without errors whatever canonicals the records have, and however small the files are', async () => {
  const shop = workshop();
  const options = {
    layout: 'shop',
    sites: [{ ...TWO_SITES[0], xDefault: true }, TWO_SITES[1]],
    maxEntries: 3,
    now: NOW,
  };
  const canonical = fc.option(
    fc.tuple(site, path).map(([id, name]) => BASES[id] + name),
    { freq: 2 },
  );
  const records = fc.array(
    fc.tuple(record, canonical).map(([rest, url]) => ({ ...rest, canonical: url })),
    { maxLength: 30, size: 'max' },
  );
  const property = fc.asyncProperty(records, async (generated) => {
    rmSync(shop.out, { recursive: true, force: true });
    const catalog = shop.write('in.ndjson', ndjson([{ url: `${UK}home` }, { url: `${FR}home` }, ...generated]));
    const { totals } = await shop.generate(catalog, options);
    const result = await lint(shop.out, { ...options, catalog, jobs: 1 });
    expect([counts(result, 'error'), counts(result)['catalog/missing']]).toEqual([{}, undefined]);
    expect([totals.urls, totals.urls + totals.skipped]).toEqual([result.totals.urls, generated.length + 2]);
  });
  await fc.assert(property, { seed: 77, numRuns: 60 });
});

it('reads a URL the same by the quick path and the general one, and encodes it only once', () => {
  const piece = fc.constantFrom(
    '/',
    'a',
    'É',
    '.',
    '..',
    '%',
    '%41',
    '%2f',
    ' ',
    '?',
    '#',
    '&',
    '[',
    '|',
    '\\',
    ':',
    "'",
    UK,
  );
  const attempt = (read, text) => {
    try {
      return read(text, 'url', `${UK}base/`).href;
    } catch (error) {
      return error.problem && undefined;
    }
  };
  const property = fc.property(fc.string({ unit: piece, maxLength: 8 }), (text) => {
    const href = attempt(readUrl, text);
    expect(href).toBe(attempt(readAnyUrl, text));
    if (href) expect([attempt(readUrl, href), /[^!#-;=?-Z_a-z~]|%(?![\dA-F]{2})/.test(href)]).toEqual([href, false]);
  });
  fc.assert(property, { seed: 3, numRuns: 5000 });
});

it('writes the same bytes and the same result for any number of jobs', async () => {
  const records = many(60_000, (i) => ({
    site: i % 2 ? 'uk' : 'fr',
    url: `/é/${i % 59_000}${i % 5000 ? '' : '?q'}`,
    key: i >> 1,
    type: 'product',
    brand: `B${i % 7}`,
    title: `T ${i}`,
    publishedAt: hoursAgo(i),
    images: [`/${i}.jpg`],
  }));
  const runs = [];
  for (const jobs of ['1', '3']) {
    const shop = workshop({
      'in.ndjson': ndjson(records),
      'sitemapctl.config.json': JSON.stringify({ sites: TWO_SITES, layout: 'shop' }),
    });
    const { code, stdout } = await shop.cli([
      'generate',
      'in.ndjson',
      '--out',
      'out',
      '--now',
      NOW,
      '--format',
      'json',
      '--jobs',
      jobs,
    ]);
    expect(code).toBe(0);
    runs.push(JSON.stringify([stdout, shop.snapshot()]));
  }
  expect(runs[0] === runs[1]).toBe(true);
});
