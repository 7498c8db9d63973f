import fc from 'fast-check';
import { expect, test } from 'vitest';
import { splitBatch } from '../../src/records/batch.js';
import { readNdjson } from '../../src/records/ndjson.js';

async function readLines(text, chunkBytes) {
  const all = Buffer.from(text);
  const chunks = [];
  for (let at = 0; at < all.length; at += chunkBytes) chunks.push(all.subarray(at, at + chunkBytes));
  const items = [];
  for await (const batch of readNdjson({ name: 'in.ndjson', bytes: chunks })) items.push(...splitBatch(batch));
  return items;
}

test('each record keeps its text and its line, wherever the chunks and batches end', async () => {
  const lengths = fc.array(fc.oneof(fc.nat(200), fc.nat(90_000)), { maxLength: 12 });
  const property = fc.asyncProperty(lengths, fc.integer({ min: 500, max: 300_000 }), async (sizes, chunkBytes) => {
    const lines = sizes.map((size) => `{"title":"${'é'.repeat(size)}"}`);
    expect(await readLines(lines.join('\n'), chunkBytes)).toEqual(lines.map((json, at) => ({ line: at + 1, json })));
  });
  await fc.assert(property, { seed: 1, numRuns: 60 });
});

test('a record without an end is refused at its own line', async () => {
  const text = `{}\n{}\n{"title":"${'a'.repeat(8_100_000)}`;
  await expect(readLines(text, 65_536)).rejects.toThrow('in.ndjson:3: this record is longer than 8,000,000');
});
