import * as fs from 'node:fs';
import { codeOf } from '../model/errors.js';

/** Only root may give a file away, a container may not know the owner, and some disks have no owners or no links. */
export const NOT_ALLOWED = ['EPERM', 'EACCES', 'EINVAL', 'ENOTSUP', 'ENOSYS'];
const IN_USE = ['EPERM', 'EACCES', 'EBUSY'];
const RENAME_PAUSES_MS = [10, 40, 150, 300, 500, 1000, 1000];
const SAME_OWNER = -1;

/** Renames a finished file over `target`, whose mode it takes, and as far as allowed its owner and group. */
export function moveIntoPlace(finished: string, target: string): void {
  const existing = fs.statSync(target, { throwIfNoEntry: false });
  if (existing) {
    if (!tryChown(finished, existing.uid, existing.gid)) tryChown(finished, SAME_OWNER, existing.gid);
    // After the owner, because changing that clears the set-id bits.
    fs.chmodSync(finished, existing.mode);
  }
  renamePatiently(finished, target);
}

/** Windows refuses while any program has either file open, as a virus scanner or a web server does for a moment. */
function renamePatiently(from: string, to: string): void {
  for (const pause of process.platform === 'win32' ? RENAME_PAUSES_MS : []) {
    try {
      fs.renameSync(from, to);
      return;
    } catch (error) {
      if (!IN_USE.includes(codeOf(error) ?? '')) throw error;
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, pause);
    }
  }
  fs.renameSync(from, to);
}

function tryChown(path: string, owner: number, group: number): boolean {
  try {
    fs.chownSync(path, owner, group);
    return true;
  } catch (error) {
    if (NOT_ALLOWED.includes(codeOf(error) ?? '')) return false;
    throw error;
  }
}
