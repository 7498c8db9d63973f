import { expect, onTestFinished, test, vi } from 'vitest';
import { moveIntoPlace } from '../../src/store/move-into-place.js';
import { sandbox } from '../support/sandbox.js';

/** The codes with which the next renames fail. */
const refusals = vi.hoisted(() => []);
vi.mock('node:fs', async (load) => {
  const real = await load();
  const renameSync = (from, to) => {
    if (refusals.length > 0) throw Object.assign(new Error('refused'), { code: refusals.shift() });
    real.renameSync(from, to);
  };
  return { ...real, renameSync };
});

test.each([
  ['win32', ['EPERM', 'EBUSY'], 'new'],
  ['win32', ['ENOSPC'], 'old'],
  ['linux', ['EPERM'], 'old'],
])('on %s, after renames that fail with %j, the file is the %s one', (platform, codes, content) => {
  const box = sandbox({ draft: 'new', target: 'old' });
  const system = vi.spyOn(process, 'platform', 'get').mockReturnValue(platform);
  onTestFinished(() => system.mockRestore());
  refusals.push(...codes);
  const move = () => moveIntoPlace(box.path('draft'), box.path('target'));
  if (content === 'new') move();
  else expect(move).toThrow('refused');
  expect(box.read('target')).toBe(content);
});
