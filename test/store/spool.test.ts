import { existsSync } from 'node:fs';
import { expect, onTestFinished, test } from 'vitest';
import { asFloats } from '../../src/store/cells.js';
import { Spool } from '../../src/store/spool.js';
import { sandbox } from '../support/sandbox.js';

function openSpool(options = {}) {
  const spool = new Spool(options);
  onTestFinished(() => spool.close());
  return spool;
}

test('what is put past the memory budget comes back from the disk, fit for any typed array', () => {
  const spool = openSpool();
  const first = spool.putText('in memory');
  spool.put(new Uint8Array(32 * 1024 * 1024 - 9));
  expect(spool.size).toBe(0);

  const text = spool.putText('Bücher');
  const numbers = spool.put(Float64Array.of(0, 1.5, -2, 0).subarray(1, 3));
  expect([text, numbers]).toEqual([
    { position: 0, length: 7 },
    { position: 7, length: 16 },
  ]);
  expect([...asFloats(spool.get(numbers))]).toEqual([1.5, -2]);
  expect([spool.getText(text), spool.getText(first)]).toEqual(['Bücher', 'in memory']);
});

test('small arrays that share a page come back whole, and fit for any typed array', () => {
  const spool = openSpool();
  const put = Array.from({ length: 5000 }, (_, i) => [spool.putText('é'.repeat(i % 9)), spool.put(Float64Array.of(i))]);
  expect(put.map(([text, number]) => [spool.getText(text), ...asFloats(spool.get(number))])).toEqual(
    put.map((_, i) => ['é'.repeat(i % 9), i]),
  );
});

test('any range of what was appended can be read, whether or not it has been written yet', () => {
  const spool = openSpool();
  const read = (position, length) => spool.readInto(Buffer.alloc(length), position).toString();
  expect([spool.append('abc'), spool.append(Buffer.from('def')), spool.append('ghi')]).toEqual([0, 3, 6]);
  expect([read(1, 4), read(4, 5)]).toEqual(['bcde', 'efghi']);
  expect(() => read(8, 2)).toThrow('shorter than what was written');
});

test('the file has no name, so a killed run leaves nothing behind', () => {
  const path = sandbox().path('spool');
  const spool = openSpool({ path });
  spool.append(Buffer.from('abc'));
  expect([existsSync(path), spool.readInto(Buffer.alloc(3), 0).toString()]).toEqual([false, 'abc']);
});

test('its owner words a failure to write', () => {
  const onWriteError = ({ code }) => {
    throw new Error(`Cannot spool: ${code}`);
  };
  const spool = openSpool({ path: sandbox().path('missing/spool'), onWriteError });
  expect(() => spool.append(Buffer.from('abc'))).toThrow('Cannot spool: ENOENT');
});
