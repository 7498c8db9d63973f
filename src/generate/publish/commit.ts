import { renameSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { moveIntoPlace } from '../../store/move-into-place.js';
import type { FolderPlan } from './folder-plan.js';
import { formatManifest, joinManifests, MANIFEST } from './manifest.js';
import { makeFolder, removeEmptyFolders, type StagingFolder } from './staging-folder.js';
import { explainWriteFailure, outputTarget } from './write-failure.js';
import { compareWithPublished, type StagedFile } from './write-files.js';

/** A file comes after those that it names. */
const ORDER = ['urlset', 'text', 'index', 'robots'];
const PARTLY_PUBLISHED = 'Every file is whole, but some may still be the old ones: run again.';

/**
 * Moves the staged files into place. Wherever this is cut short, every file is whole, every index names files that
 * exist, and the manifest names all that the next run has to tidy up. `state` is what the source keeps for its next run.
 */
export function commit(
  out: string,
  files: readonly StagedFile[],
  plan: FolderPlan,
  staging: StagingFolder,
  state?: { path: string; text: string },
): void {
  // All that takes room is done before the first rename, so that a full disk leaves the folder as it was.
  const changed = files.filter(({ action }) => action !== 'unchanged');
  const between = joinManifests(
    plan.before,
    plan.after,
    changed.map(({ path }) => path),
  );
  const placeFirstManifest = stageText(join(out, MANIFEST), formatManifest(between), staging);
  const placeLastManifest = stageText(join(out, MANIFEST), formatManifest(plan.after), staging);
  const placeState = state && stageText(state.path, state.text, staging);
  for (const folder of new Set(changed.map(({ path }) => dirname(join(out, path)))))
    makeFolder(folder, outputTarget(folder));

  try {
    placeFirstManifest();
    for (const { path, staged } of changed.toSorted((a, b) => ORDER.indexOf(a.kind) - ORDER.indexOf(b.kind))) {
      moveIntoPlace(staged, join(out, path));
    }
    removeStaleFiles(out, files, plan);
    placeLastManifest();
    placeState?.();
  } catch (error) {
    // A failed rename names the staged file as its path, and the published one as `dest`.
    explainWriteFailure(outputTarget((error as { dest?: string }).dest ?? out), error, PARTLY_PUBLISHED);
  }
}

function removeStaleFiles(out: string, files: readonly StagedFile[], plan: FolderPlan): void {
  const current = new Map(files.map(({ path }) => [path.toLowerCase(), join(out, path)]));
  for (const { path } of plan.stale) {
    const target = join(out, path);
    const namesake = current.get(path.toLowerCase());
    // On a disk that ignores case, the stale rolex.xml is the same file as the new Rolex.xml, so it is renamed.
    if (namesake && fileIdOf(namesake) === fileIdOf(target)) renameSync(target, namesake);
    else rmSync(target, { force: true });
    removeEmptyFolders(dirname(target), out);
  }
}

/** On Windows, an id has more digits than a number keeps. */
function fileIdOf(path: string): bigint {
  return statSync(path, { bigint: true }).ino;
}

/** Gives the function that puts the text in its place. */
function stageText(target: string, text: string, staging: StagingFolder): () => void {
  const staged = staging.newPath();
  try {
    writeFileSync(staged, text);
  } catch (error) {
    staging.explainFailure(error);
  }
  return () => {
    if (compareWithPublished(staged, target) !== 'unchanged') moveIntoPlace(staged, target);
  };
}
