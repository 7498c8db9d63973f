import { describe, expect, it } from 'vitest';
import { url, urlset } from '../../src/checks/example.js';
import { lint } from '../support/commands.js';
import { hoursAgo, ndjson, NOW, UK, workshop } from '../support/suite.js';

/** The paths that `generate` lists, and those that `--catalog` misses in a sitemap that has none of them. */
async function selectBothWays(records, options) {
  const shop = workshop({ 'catalog.ndjson': ndjson(records), 'other/sitemap.xml': urlset(url(`${UK}unrelated`)) });
  const catalog = shop.path('catalog.ndjson');
  const { files } = await shop.generate(catalog, options);
  const generated = files.flatMap(({ kind, path }) =>
    kind === 'urlset' && path.endsWith('.xml') ? shop.paths(path) : [],
  );
  const { findings } = await lint(shop.path('other/sitemap.xml'), { catalog, now: NOW, ...options });
  const missed = findings.find(({ check }) => check === 'catalog/missing')?.examples ?? [];
  return { generated, missed: missed.map((example) => example.url.replace(UK, '/')) };
}

describe('generate and --catalog agree', () => {
  const both = (...paths) => ({ generated: paths, missed: paths });

  it.each(['f[]', 'f%5B%5D'])('that allowParameters may spell a name %s', async (name) => {
    const records = [{ url: '/a?f[]=1' }, { url: '/b?f[]=1&sort=price' }];
    expect(await selectBothWays(records, { allowParameters: [name] })).toEqual(both('/a?f%5B%5D=1'));
  });

  it('that a page is left out when its only group holds newer ones', async () => {
    const layout = { groups: [{ file: 'latest', also: true, newest: 1 }] };
    const records = [
      { url: '/old', publishedAt: hoursAgo(2) },
      { url: '/new', publishedAt: hoursAgo(1) },
    ];
    expect(await selectBothWays(records, { layout })).toEqual(both('/new'));
  });

  it('that a canonical stays on the site that its record names', async () => {
    const sites = [
      { id: 'uk', baseUrl: UK, excludeTypes: ['service'] },
      { id: 'outlet', baseUrl: `${UK}outlet/` },
    ];
    const records = [
      { site: 'uk', url: '/a' },
      { site: 'uk', url: '/copy', canonical: '/outlet/repairs', type: 'service' },
    ];
    expect(await selectBothWays(records, { sites })).toEqual(both('/a'));
  });

  it('that a record with a query string is left out, whatever is wrong with its media', async () => {
    const records = [{ url: '/a' }, { url: '/b?sort=price', images: ['mailto:x'] }];
    expect(await selectBothWays(records, {})).toEqual(both('/a'));
  });
});
