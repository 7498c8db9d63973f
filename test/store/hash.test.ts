import { describe, expect, it } from 'vitest';
import { hashInto, stableHash } from '../../src/store/hash.js';
import { audit, lint } from '../support/commands.js';
import { serve } from '../support/server.js';
import { many, NOW, UK, workshop } from '../support/suite.js';

it.each([
  ['', '76a5d0212320f72a', 690762873],
  [UK, '176651f46bab5036', 587286501],
  [`${UK}p/aVvcHqxGT`, '6e9711ebdd83afa3', -200135823],
  [`${UK}café`, 'e1db982eb04c05c9', -729405],
])('hashes %j with HalfSipHash-1-3, and keeps its stable hash', (text, identity, stable) => {
  const halves = new Int32Array(2);
  hashInto(text, halves, 0);
  expect([Buffer.from(halves.buffer).toString('hex'), stableHash(text)]).toEqual([identity, stable]);
});

it('cuts files where the first release did', async () => {
  const { files } = await workshop().generate(
    many(400, (i) => ({ url: `/p/${i}` })),
    { maxEntries: 100 },
  );
  const plain = files.filter(({ path }) => /^sitemap-\d\.xml$/.test(path));
  expect(plain.map(({ entries }) => entries)).toEqual([100, 81, 85, 95, 39]);
});

describe('two URLs with one stable hash', () => {
  const PATHS = ['/p/aVvcHqxGT', '/p/bzyvYMqOs'];
  const records = PATHS.map((url) => ({ url }));

  it('are both generated, and are no duplicates to lint', async () => {
    expect(new Set(PATHS.map((path) => stableHash(UK + path.slice(1)))).size).toBe(1);
    const shop = workshop();
    await shop.generate(records);
    expect(shop.paths()).toEqual(PATHS);
    const { totals, findings } = await lint(shop.out, { now: NOW });
    expect([totals.urls, findings.filter(({ severity }) => severity !== 'info')]).toEqual([2, []]);
  });

  it('are both fetched', async () => {
    const shop = workshop();
    await shop.generate(records);
    const site = await serve({ '/sitemap.xml': shop.text('sitemap.xml') });
    await audit(`${UK}sitemap.xml`, { now: NOW, map: { [UK]: site.url } });
    expect(site.requests.map(({ path }) => path)).toEqual(expect.arrayContaining(PATHS));
  });
});
