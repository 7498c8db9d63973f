import { chmodSync, mkdirSync, renameSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { joined, MANIFEST, manifestText, type SuiteRecord } from './manifest.js';
import type { FolderPlan } from './plan.js';
import { actionOf, type StagedFile } from './stage.js';
import { removeEmptyFolders, type Staging } from './staging.js';

const ORDER = ['urlset', 'text', 'index', 'robots'];

/**
 * Moves the staged files into place. Wherever this is cut short, every file is whole, every index names files that
 * exist, and the manifest names all that the next run has to tidy up.
 */
export function commit(out: string, files: readonly StagedFile[], plan: FolderPlan, staging: Staging): void {
  const changed = files.filter(({ action }) => action !== 'unchanged');
  for (const { path } of changed) mkdirSync(dirname(join(out, path)), { recursive: true });
  const writeManifest = (suites: SuiteRecord[]): void =>
    replaceWithText(join(out, MANIFEST), manifestText(suites), staging);

  writeManifest(joined(plan.before, plan.after));
  for (const { path, staged } of changed.toSorted((a, b) => ORDER.indexOf(a.kind) - ORDER.indexOf(b.kind))) {
    replace(join(out, path), staged);
  }
  const current = new Map(files.map(({ path }) => [path.toLowerCase(), join(out, path)]));
  for (const { path } of plan.stale) {
    const target = join(out, path);
    const namesake = current.get(path.toLowerCase());
    // Where names ignore case, rolex.xml is the new Rolex.xml and only needs its new spelling.
    if (namesake && statSync(namesake).ino === statSync(target).ino) renameSync(target, namesake);
    else rmSync(target, { force: true });
    removeEmptyFolders(dirname(target), out);
  }
  writeManifest(plan.after);
}

export function replaceWithText(target: string, text: string, staging: Staging): void {
  const staged = staging.newPath();
  writeFileSync(staged, text);
  if (actionOf(staged, target) !== 'unchanged') replace(target, staged);
}

/** Keeps the permissions of the file that it replaces. */
export function replace(target: string, staged: string): void {
  const existing = statSync(target, { throwIfNoEntry: false });
  if (existing) chmodSync(staged, existing.mode);
  renameSync(staged, target);
}
