import { chmodSync, lstatSync, readdirSync, statSync, symlinkSync, writeFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { DraftFile, removeAbandonedDrafts, replaceFiles } from '../../src/store/draft-file.js';
import { sandbox } from '../support/sandbox.js';

test('a link stays a link, and its target keeps its mode', async () => {
  const box = sandbox({ 'real/a.txt': 'old' });
  chmodSync(box.path('real/a.txt'), 0o440);
  symlinkSync(box.path('real/a.txt'), box.path('link.txt'));
  await replaceFiles([{ path: box.path('link.txt'), content: ['n', 'ew'] }]);
  expect(box.read('real/a.txt')).toBe('new');
  expect(statSync(box.path('real/a.txt')).mode & 0o777).toBe(0o440);
  expect(lstatSync(box.path('link.txt')).isSymbolicLink()).toBe(true);
  expect(readdirSync(box.path('real'))).toEqual(['a.txt']);
});

test('when one file fails, none is replaced and nothing is left behind', async () => {
  const box = sandbox({ 'a.txt': 'old' });
  const listeners = process.listenerCount('exit');
  function* failing() {
    yield 'half';
    throw new Error('broken');
  }
  const files = [
    { path: box.path('a.txt'), content: Buffer.from('new') },
    { path: box.path('b.txt'), content: failing() },
  ];
  await expect(replaceFiles(files)).rejects.toThrow('broken');
  expect([box.read('a.txt'), readdirSync(box.dir)]).toEqual(['old', ['a.txt']]);
  expect(process.listenerCount('exit')).toBe(listeners);
});

test('abandoned drafts are removed, but not those of other files', () => {
  const box = sandbox({});
  const [abandoned, other] = ['a.txt', 'b.txt'].map((name) => new DraftFile(box.path(name)));
  writeFileSync(other.path, 'b');
  removeAbandonedDrafts([box.path('a.txt')]);
  other.commit();
  expect([box.read('b.txt'), readdirSync(box.dir)]).toEqual(['b', ['b.txt']]);
  for (const draft of [abandoned, other]) draft.discard();
});
