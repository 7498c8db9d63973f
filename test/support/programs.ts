import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';

/** The first of these programs on PATH. Without one, the tests that need it are skipped; in CI on Linux, they fail. */
export function findProgram(...names) {
  const paths = process.env.PATH.split(delimiter).flatMap((folder) => names.map((name) => join(folder, name)));
  const found = paths
    .map((path) => (process.platform === 'win32' ? `${path}.exe` : path))
    .find((path) => existsSync(path));
  if (!found && process.env.CI && process.platform === 'linux')
    throw new Error(`CI runs every test, and ${names[0]} is not on PATH. Install it.`);
  return found;
}
