import { spawnSync } from 'node:child_process';
import { chmodSync, lstatSync, readdirSync, statSync, symlinkSync, utimesSync } from 'node:fs';
import { basename } from 'node:path';
import { expect, test } from 'vitest';
import { DraftFile, removeAbandonedDrafts, replaceFiles } from '../../src/store/draft-file.js';
import { PROCESS_MARK } from '../../src/store/process-mark.js';
import { sandbox } from '../support/sandbox.js';
import { HAS_MODES, HAS_SYMLINKS } from '../support/system.js';

test.runIf(HAS_MODES)('a link stays a link, and its target keeps its mode', async () => {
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

test.runIf(HAS_SYMLINKS)('a link to a file that does not exist yet stays a link', async () => {
  const box = sandbox();
  symlinkSync('real.txt', box.path('link.txt'));
  await replaceFiles([{ path: box.path('link.txt'), content: ['new'] }]);
  expect([box.read('real.txt'), lstatSync(box.path('link.txt')).isSymbolicLink()]).toEqual(['new', true]);
});

test.runIf(HAS_MODES)('the draft of a private file is private, and that of a long name has a name that fits', () => {
  const name = 'é'.repeat(127);
  const box = sandbox({ [name]: 'old' });
  chmodSync(box.path(name), 0o600);
  const draft = new DraftFile(box.path(name));
  expect(statSync(draft.path).mode & 0o777).toBe(0o600);
  draft.discard();
});

test('the drafts of dead processes are removed, and those of running ones stay', () => {
  const [machine] = PROCESS_MARK.split('-');
  const named = (mark) => `.b.txt.${mark}-0123abcd.tmp`;
  const silent = [named('00000000-2'), named(PROCESS_MARK)];
  const dead = [named(`${machine}-${spawnSync(process.execPath, ['-v']).pid}`), '.a.txt.0123456789ab.tmp', ...silent];
  const kept = [named(`${machine}-${process.ppid}`), named('00000000-1'), '.notes.0123456789ab.tmp'];
  const box = sandbox();
  const own = new DraftFile(box.path('a.txt'));
  for (const name of [...dead, ...kept]) box.write(name, '');
  for (const name of silent) utimesSync(box.path(name), 0, 0);
  removeAbandonedDrafts([box.path('a.txt')]);
  expect(readdirSync(box.dir).sort()).toEqual([...kept, basename(own.path)].sort());
  own.discard();
});

test('a new file takes the first name that is free', () => {
  const box = sandbox({ 1: 'first' });
  const draft = new DraftFile(box.path('any'));
  draft.commitAsNew(['1', '2', '3'].map((name) => box.path(name)));
  draft.discard();
  expect([box.read('1'), readdirSync(box.dir)]).toEqual(['first', ['1', '2']]);
});
