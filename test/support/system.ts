import { existsSync, mkdtempSync, rmSync, symlinkSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, sep } from 'node:path';

// What a test may need of the system. Each stands in a `runIf`, so that the test says why it is skipped.

const isPosix = process.platform !== 'win32';

/** `sh`, `ps` and files such as /dev/stdout. */
export const HAS_SHELL = isPosix;
/** On Windows, a signal that a program sends ends the process at once, and its exit does not name the signal. */
export const HAS_SIGNALS = isPosix;
/** Windows has no permission bits, and no user ids. */
export const HAS_MODES = isPosix;
/** On Windows, only an administrator or the Developer Mode may make a link to a file. */
export const HAS_SYMLINKS = isPosix || canLink();

/** A path, or a text that names some, as it is spelt on Linux. Only for a text that has no other backslash. */
export const withSlashes = (text) => text.replaceAll(sep, '/');

function canLink() {
  const folder = mkdtempSync(join(tmpdir(), 'sitemapctl-test-'));
  try {
    symlinkSync(process.execPath, join(folder, 'link'));
    return existsSync(join(folder, 'link'));
  } catch {
    return false;
  } finally {
    rmSync(folder, { recursive: true });
  }
}
