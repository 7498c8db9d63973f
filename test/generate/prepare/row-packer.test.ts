import fc from 'fast-check';
import { expect, test } from 'vitest';
import { resolveLayout } from '../../../src/catalog/layout.js';
import { Preparer } from '../../../src/generate/prepare/preparer.js';
import { SLOT, SLOTS } from '../../../src/generate/prepare/row-packer.js';
import { hashInto, stableHash } from '../../../src/store/hash.js';
import { NOW, UK } from '../../support/suite.js';

const sites = [{ id: '', baseUrl: UK }];
const settings = { now: Date.parse(NOW), layout: resolveLayout('flat'), checks: {}, sites, namedOrigins: [] };
const batchOf = (records) => ({ file: 'records', items: records.map((value) => ({ value })) });

const url = fc.stringMatching(/^[a-c&']{1,12}$/).map((path) => UK + path);
const record = fc.record(
  {
    url,
    key: fc.constantFrom('one', 'zwölf'),
    status: fc.constantFrom('published', 'deleted'),
    alternates: fc.record({ fr: url }),
    images: fc.constantFrom(['/a.jpg'], [{ url: '/b.jpg', caption: '腕時計 & more' }]),
  },
  { requiredKeys: ['url'] },
);

test("the hashes that are taken from a row's bytes are those of its URL, escaped or not", () => {
  const agrees = fc.property(fc.array(record, { minLength: 1 }), (records) => {
    const { numbers, rowCount } = new Preparer(settings).prepare(batchOf(records));
    expect(rowCount).toBe(records.length);
    records.forEach(({ url }, row) => {
      const hash = new Int32Array(2);
      hashInto(url, hash, 0);
      const packed = [SLOT.urlHashHigh, SLOT.urlHashLow, SLOT.cutHash].map((slot) => numbers[row * SLOTS + slot]);
      expect(packed).toEqual([...hash, stableHash(url)]);
    });
  });
  fc.assert(agrees, { seed: 1, numRuns: 50 });
});

test('a batch holds nothing of the one before, and leaves that as it was', () => {
  const agrees = fc.property(fc.array(record), fc.array(record), (earlier, later) => {
    const preparer = new Preparer(settings);
    const batches = [earlier, later].map((records) => preparer.prepare(batchOf(records)));
    expect(batches).toEqual([earlier, later].map((records) => new Preparer(settings).prepare(batchOf(records))));
  });
  fc.assert(agrees, { seed: 1, numRuns: 50 });
});

test('a batch that outgrows the buffers keeps all its rows', () => {
  const urls = Array.from({ length: 2500 }, (_, i) => `${UK}${'long-'.repeat(80)}${i}`);
  const { numbers, xml } = new Preparer(settings).prepare(batchOf(urls));
  expect(
    Buffer.from(xml)
      .toString()
      .match(/https:[^<]*/g),
  ).toEqual(urls);
  expect(urls.map((_, row) => numbers[row * SLOTS + SLOT.cutHash])).toEqual(urls.map(stableHash));
});
