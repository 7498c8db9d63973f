// Only a test that runs dist/ waits for a build: it asks `built` for the path. vitest calls `setup` before any test,
// which deletes a stale build, so a test that forgets to ask fails instead of running old code.
import { execFileSync } from 'node:child_process';
import { existsSync, mkdirSync, readdirSync, rmSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

export const ROOT = fileURLToPath(new URL('../..', import.meta.url));

const FOLDERS = ['src', 'scripts'];
const FILES = ['package.json', 'package-lock.json', 'tsconfig.json'];
const OUTPUTS = ['dist', 'oclif.manifest.json', 'config.schema.json'];
/** The build ends by writing this, with the time at which it began, so a failed build leaves none. */
const STAMP = 'dist/.built';
/** Exists while one of vitest's workers builds. */
const LOCK = 'node_modules/.sitemapctl-building';
/** Taken before a test can change it. */
const ENV = { ...process.env };

export function setup(project) {
  const { root } = project.config;
  removeStaleBuild(root);
  project.onTestsRerun(() => removeStaleBuild(root));
}

export function removeStaleBuild(root) {
  const stamp = statSync(join(root, STAMP), { throwIfNoEntry: false });
  const within = (folder) => readdirSync(join(root, folder), { recursive: true }).map((name) => join(folder, name));
  // Folders count too: deleting a file changes only its folder.
  const inputs = [...FILES, ...FOLDERS, ...FOLDERS.flatMap(within)];
  const isStale = !stamp || inputs.some((path) => statSync(join(root, path)).mtimeMs >= stamp.mtimeMs);
  // A run that was killed may have left the lock.
  for (const path of [LOCK, ...(isStale ? OUTPUTS : [])]) rmSync(join(root, path), { recursive: true, force: true });
}

/** The path of a file in the package, once the package is built. The first worker to ask builds, and the others wait. */
export function built(path = '', root = ROOT) {
  while (!existsSync(join(root, STAMP))) {
    if (tryLock(root)) buildAndUnlock(root);
    else Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 50);
  }
  return join(root, path);
}

function tryLock(root) {
  try {
    mkdirSync(join(root, LOCK));
    return true;
  } catch (error) {
    if (error.code === 'EEXIST') return false;
    throw error;
  }
}

function buildAndUnlock(root) {
  try {
    // Another worker may have finished since the caller looked.
    if (existsSync(join(root, STAMP))) return;
    execFileSync(process.execPath, ['scripts/build.js', '--no-types'], { cwd: root, env: ENV, stdio: 'pipe' });
  } finally {
    rmSync(join(root, LOCK), { recursive: true, force: true });
  }
}
