import { createRequire } from 'node:module';
import type Libsql from 'libsql';
import { codeOf, messageOf, UsageError } from '../../model/errors.js';

/** The systems for which libsql is published. It cannot be compiled during an install. */
const BUILDS = ['darwin-arm64', 'darwin-x64', 'linux-arm', 'linux-arm64', 'linux-x64', 'win32-x64'];

/** Loads SQLite, which is an optional dependency, or says how to get it. */
export function loadLibsql(): typeof Libsql {
  try {
    return createRequire(import.meta.url)('libsql') as typeof Libsql;
  } catch (error) {
    throw new UsageError(
      `Run files, inspect and the tables of all URLs need the optional package libsql. ${explainAbsence(error)}`,
      { cause: error },
    );
  }
}

function explainAbsence(error: unknown): string {
  const { platform, arch } = process;
  if (!BUILDS.includes(`${platform}-${arch}`))
    return `It has no build for ${platform} on ${arch}. Use Linux, macOS, or the x64 build of Node on Windows.`;
  const cause = codeOf(error) === 'MODULE_NOT_FOUND' ? 'is not installed' : `did not load (${messageOf(error)})`;
  return `It ${cause}. Install sitemapctl again on this machine, with npm's --include=optional and without --omit=optional.`;
}
