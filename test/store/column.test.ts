import fc from 'fast-check';
import { expect, test } from 'vitest';
import { Column } from '../../src/store/column.js';

const [FIRST, ROWS, DAY] = [600_000, 50_000, 86_400_000];

/** What a column of some type is filled with, by row. Each ends up packed in another way, or not at all. */
const FILLINGS = {
  'one value': [Float64Array, () => 7],
  'days, some missing': [Float64Array, (row) => (row % 5 ? (20_000 + (row % 300)) * DAY : 0)],
  'the ends of a few days': [Float64Array, (row) => (20_000 + (row % 9)) * DAY - 1],
  'offsets past 4 GB': [Float64Array, (row) => 2 ** 32 + row * 661 + (row % 7)],
  'fractions and extremes': [Float64Array, (row) => [0.1, NaN, Infinity, 2 ** 53 - 1, 3 - 2 ** 53][row % 5]],
  'huge whole numbers': [Float64Array, (row) => [2 ** 53 - 1, 2 - 2 ** 53][row % 2]],
  'lengths of either sign': [Int32Array, (row) => (row % 257) - 100],
  hashes: [Int32Array, (row) => Math.imul(row, 0x9e3779b1)],
  flags: [Uint8Array, (row) => (row > FIRST + 30_000 ? row % 2 : 1)],
};

test.each(Object.entries(FILLINGS))('a column of %s holds what a typed array does', (_, [Cells, valueOf]) => {
  const change = fc.tuple(fc.integer({ min: FIRST - 20_000, max: FIRST + ROWS }), fc.integer());
  const agrees = fc.property(fc.array(change, { maxLength: 3 }), (changes) => {
    const [column, plain] = [new Column(Cells), new Cells(FIRST + ROWS + 1)];
    const set = (row, value) => column.set(row, (plain[row] = value));
    for (let row = FIRST; row < FIRST + ROWS; row++) set(row, valueOf(row));
    for (const [row, value] of changes) set(row, value);
    expect(plain.findIndex((value, row) => !Object.is(column.get(row), value))).toBe(-1);
  });
  fc.assert(agrees, { seed: 1, numRuns: 4, examples: [[[]]] });
});
