import { codeOf, messageOf, UsageError } from './errors.js';

const FREE_SPACE = 'Free some space, or write to another disk.';
const OTHER_PLACE = 'Choose a place that can be written to.';

const CAUSES: Record<string, [cause: string, remedy: string]> = {
  ENOSPC: ['the disk is full', FREE_SPACE],
  EDQUOT: ['the disk quota is used up', FREE_SPACE],
  EFBIG: ['the file would be larger than the system allows', 'Raise the limit, or write to another disk.'],
  EBUSY: ['another program has it open', 'Close it there, or choose another path.'],
  EROFS: ['the disk is read-only', OTHER_PLACE],
  EACCES: ['permission is denied', OTHER_PLACE],
  EPERM: ['permission is denied', OTHER_PLACE],
  // Node's recursive mkdir says this on a read-only disk too.
  ENOENT: ['its folder does not exist, or cannot be made', OTHER_PLACE],
  ENOTDIR: ['a part of the path is a file', OTHER_PLACE],
  EEXIST: ['a file is in the way', OTHER_PLACE],
  EISDIR: ['it is a folder', 'Name a file.'],
};

/**
 * Names the path and the cause of a failed write, since Node's own error for an open file has no path.
 * `what` is such as "the baseline"; `remedy` replaces the usual one.
 */
export function writeError(what: string, path: string, error: unknown, remedy?: string): UsageError {
  const code = codeOf(error) ?? '';
  const known = CAUSES[code];
  const cause = known ? `${known[0]} (${code})` : messageOf(error);
  const message = `Cannot write ${what} to ${path}: ${cause}. ${remedy ?? known?.[1] ?? OTHER_PLACE}`;
  return new UsageError(message, { cause: error });
}

/** Runs `write`, and turns a system error into a `writeError`. */
export function writing<T>(what: string, path: string, write: () => T, remedy?: string): T {
  try {
    return write();
  } catch (error) {
    throw error instanceof Error && 'syscall' in error ? writeError(what, path, error, remedy) : error;
  }
}
