import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';

/** The first of these programs on PATH. Without one, the tests that need it are skipped; in CI, they fail. */
export function findProgram(...names) {
  const paths = process.env.PATH.split(delimiter).flatMap((folder) => names.map((name) => join(folder, name)));
  const found = paths.find((path) => existsSync(path) || existsSync(`${path}.exe`));
  if (!found && process.env.CI) throw new Error(`CI runs every test, and ${names[0]} is not on PATH. Install it.`);
  return found;
}
