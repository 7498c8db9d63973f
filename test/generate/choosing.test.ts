import { describe, expect, test } from 'vitest';
import { audit, lint } from '../../src/index.js';
import { checksIn, htmlPage, many, ndjson, NOW, UK, workshop } from '../support/suite.js';

const RECORDS = ['/', '/admin/', '/admin/users', '/blog/a', '/blog/café'].map((url) => ({ url }));

describe('include and exclude', () => {
  test.each([
    [{ exclude: ['/admin/*'] }, ['/', '/blog/a', '/blog/caf%C3%A9']],
    [{ include: ['/blog/*'], exclude: ['/blog/café'] }, ['/blog/a']],
    [{ include: [`${UK}admin/*`] }, ['/admin/', '/admin/users']],
  ])('%j', async (options, paths) => {
    const shop = workshop();
    const result = await shop.generate(RECORDS, options);
    expect(shop.paths()).toEqual(paths);
    expect(result).toMatchObject({ skipped: { excluded: 5 - paths.length }, findings: [] });
  });

  test('an excluded record may be invalid, or on another site', async () => {
    const records = [{ url: '/' }, { url: '/admin/x', status: 'odd' }, { url: 'https://other.example/a' }];
    const { skipped } = await workshop().generate(records, { exclude: ['/admin/*', 'https://other.example/*'] });
    expect(skipped).toEqual({ excluded: 2 });
  });

  test('what is newly excluded is no drop, with or without a record', async () => {
    const shop = workshop();
    const records = [...many(40, (i) => ({ url: `/p/${i}` })), ...many(30, (i) => ({ url: `/tag/${i}` }))];
    await shop.generate(records);
    const result = await shop.generate(records.slice(0, 55), { exclude: ['/tag/*'] });
    expect(result).toMatchObject({ published: true, findings: [], changes: { removed: 30 } });
  });
});

describe('transform', () => {
  test('sees proper names, mapped words and other columns, and may change or drop the record', async () => {
    const shop = workshop();
    const seen = [];
    const input = shop.write('in.csv', 'Handle,Status,Last Modified,Stock\na,Live,2026-01-20,3\nb,Live,soon,0\n');
    const result = await shop.generate(input, {
      columns: { url: '/p/{Handle}' },
      values: { status: { live: 'published' } },
      async transform(record) {
        seen.push(record);
        return record.Stock === '0' ? null : { ...record, url: `${record.url}/`, priority: 0.3 };
      },
    });
    expect(seen[0]).toEqual({ url: '/p/a', status: 'published', lastmod: '2026-01-20', Handle: 'a', Stock: '3' });
    expect(shop.entries()).toEqual([{ loc: `${UK}p/a/`, lastmod: '2026-01-20', priority: '0.3' }]);
    expect(result).toMatchObject({ totals: { records: 2, urls: 1, skipped: 1 }, skipped: { excluded: 1 }, notes: [] });
  });

  test('what it drops is not listed in the place of a copy', async () => {
    const shop = workshop();
    const records = [{ url: '/' }, { url: '/copy', canonical: '/secret' }, { url: '/secret' }];
    await shop.generate(records, { transform: (record) => record.url !== '/secret' && record });
    expect(shop.paths()).toEqual(['/']);
  });

  test('what it drops is no loss to the guard', async () => {
    const shop = workshop();
    const records = many(50, (i) => ({ url: `/p/${i}`, i }));
    await shop.generate(records);
    const result = await shop.generate(records, { transform: (record) => record.i >= 20 && record });
    expect(result).toMatchObject({ published: true, findings: [], changes: { removed: 20 } });
  });

  test.each([
    [() => JSON.parse('{'), /in.ndjson:1: transform failed: /],
    [() => true, /in.ndjson:1: transform returned true/],
    [() => {}, /5 excluded.\nA transform leaves out each record that it does not return/],
    [(record) => ({ ...record, priority: 7 }), /in.ndjson:1: priority 7 is not a number from 0 to 1/],
  ])('%s stops the run in words', async (transform, message) => {
    const shop = workshop({ 'in.ndjson': ndjson(RECORDS) });
    await expect(shop.generate(shop.path('in.ndjson'), { transform })).rejects.toThrow(message);
    expect(shop.list()).toEqual([]);
  });

  test('keeps the faults and slips of the input', async () => {
    const shop = workshop({ 'in.ndjson': '{"url":"/","statsu":"x"}\n{"url":\n' });
    const result = await shop.generate(shop.path('in.ndjson'), { transform: (record) => record, skipInvalid: true });
    expect(checksIn(result)).toEqual(['record/invalid', 'record/unknown-field']);
  });

  test('works from a config script, and keeps dropped pages out of the public state', async () => {
    const shop = workshop({
      'dist/index.html': htmlPage('Home'),
      'dist/secret.html': htmlPage('Secret'),
      'dist/admin/index.html': htmlPage('Admin'),
      'sitemapctl.config.mjs': `export default { exclude: ['/admin/*'], transform: (r) => r.title === 'Secret' ? undefined : r };`,
    });
    expect((await shop.cli(['generate', 'dist', '--from', 'html', '--base-url', UK, '--out', 'out'])).code).toBe(0);
    expect(shop.paths()).toEqual(['/']);
    expect(Object.keys(JSON.parse(shop.text('.sitemapctl-pages.json')).pages)).toEqual([UK]);
  });
});

describe('a catalogue is read with the same options', () => {
  const CSV =
    'url,type,status,brand,lastmod\n/a,Watch,In stock,Bell & Ross,2026-06-01 00:30\n/b,Watch,Sold,X,\n/c,,,,\n/admin/d,,,,\n/e,,,,\n';
  const options = {
    baseUrl: UK,
    now: NOW,
    layout: { groups: [{ file: '{brand}', types: ['product'] }, { file: 'rest' }] },
    timezone: 'Asia/Tokyo',
    brandFiles: { 'bell & ross': 'BR' },
    values: { status: { 'in stock': 'published', sold: 'archived' }, type: { watch: 'product' } },
    exclude: ['/admin/*'],
    transform: (record) => record.url !== '/e' && { ...record, changefreq: 'daily' },
  };
  const loud = ({ findings }) => findings.filter(({ severity }) => severity !== 'info').map(({ check }) => check);

  test.each([
    [{}, []],
    [{ exclude: undefined }, ['catalog/excluded-listed']],
    [{ transform: (record) => ({ ...record, changefreq: 'daily' }) }, ['catalog/excluded-listed']],
    [{ timezone: 'America/Lima' }, ['catalog/mismatch']],
    [{ brandFiles: undefined }, ['layout/violation']],
  ])('a suite that was written with %j', async (other, checks) => {
    const shop = workshop({ 'in.csv': CSV });
    await shop.generate(shop.path('in.csv'), { ...options, ...other });
    expect(loud(await lint(shop.out, { ...options, catalog: shop.path('in.csv') }))).toEqual(checks);
  });

  test('audit reports an excluded page that is listed, as lint does', async () => {
    const shop = workshop({
      'in.txt': '/\n/admin/\n',
      'out/index.html': htmlPage('Home'),
      'out/admin/index.html': htmlPage('Admin'),
    });
    const run = () => audit(shop.out, { baseUrl: UK, exclude: ['/admin/*'], catalog: shop.path('in.txt') });
    await shop.generate(shop.path('in.txt'), { exclude: ['/admin/*'] });
    expect(loud(await run())).toEqual([]);
    await shop.generate(shop.path('in.txt'));
    expect(loud(await run())).toEqual(['catalog/excluded-listed']);
  });
});
