import { dirname } from 'node:path';
import { DraftFile, removeAbandonedDrafts } from '../../store/draft-file.js';
import { makeFolder } from './staging-folder.js';
import { explainWriteFailure, type WriteTarget } from './write-failure.js';
import { compareWithPublished } from './write-files.js';

/**
 * Calls `publish`, and then replaces a file that is outside the output folder. That file may be on another disk than the
 * staging folder, so it is first copied into its own folder, where a rename can replace it in one step.
 */
export function withOutsideFile(target: WriteTarget, staged: string, publish: () => void): void {
  const { path } = target;
  makeFolder(dirname(path), target);
  if (compareWithPublished(staged, path) === 'unchanged') {
    publish();
    return;
  }
  let draft: DraftFile | undefined;
  let outcome: string | undefined;
  try {
    removeAbandonedDrafts([path]);
    draft = new DraftFile(path);
    draft.copyFrom(staged);
    publish();
    outcome = 'The sitemaps were published.';
    draft.commit();
  } catch (error) {
    explainWriteFailure(target, error, outcome);
  } finally {
    draft?.discard();
  }
}
