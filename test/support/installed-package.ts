import { cpSync, mkdirSync, readdirSync, readFileSync, statSync, symlinkSync } from 'node:fs';
import { dirname, join, sep } from 'node:path';
import { built, ROOT } from './fresh-build.js';

export const MANIFEST = JSON.parse(readFileSync(join(ROOT, 'package.json'), 'utf8'));

/** What `npm pack` takes, with forward slashes. npm is not asked, because npm 10 would build again under the other tests. */
export function listPackedFiles() {
  const named = ['package.json', 'README.md', 'LICENSE', ...MANIFEST.files].filter((name) => !name.startsWith('!'));
  const within = (name) => readdirSync(built(name), { recursive: true }).map((file) => join(name, file));
  return named
    .flatMap((name) => (statSync(built(name)).isDirectory() ? within(name) : name))
    .map((path) => path.replaceAll(sep, '/'))
    .filter((path) => statSync(built(path)).isFile() && !MANIFEST.files.includes(`!${path}`));
}

/** Puts the package into a project as `npm install --omit=optional` does, and gives the path of its command. */
export function installWithoutOptional(project) {
  const placeOf = (name) => join(project, 'node_modules', name);
  for (const file of listPackedFiles()) cpSync(built(file), placeOf(`sitemapctl/${file}`));
  for (const name of Object.keys(MANIFEST.dependencies)) {
    mkdirSync(dirname(placeOf(name)), { recursive: true });
    symlinkSync(join(ROOT, 'node_modules', name), placeOf(name), 'junction');
  }
  return placeOf('sitemapctl/bin/run.js');
}
