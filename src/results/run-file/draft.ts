import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { messageOf } from '../../model/errors.js';
import type { Result } from '../../model/result.js';
import { writeError, writing } from '../../model/write-error.js';
import { DraftFile, followLink } from '../../store/draft-file.js';
import { CACHE_KILOBYTES, Database } from './database.js';
import { Inserter } from './inserter.js';
import { applySchema } from './migrate.js';
import { RunFile } from './run-file.js';

const WHAT = 'the run file';

/** A run file in the making, under a hidden name. Nobody sees it until it is whole, so it needs no journal. */
export class Draft extends RunFile {
  readonly #file: DraftFile;

  /** `folder` is where it is to end up, if anywhere. With `original`, it starts as a copy of that run file. */
  constructor(
    private readonly folder: string | undefined,
    original?: string,
  ) {
    const place = folder ?? tmpdir();
    const mode = folder === undefined ? 0o600 : undefined;
    const database = new Database((error) => explainFailure(place, error));
    const file = writing(WHAT, place, () => new DraftFile(join(place, 'sitemapctl'), { mode }));
    super(database, file.path);
    this.#file = file;
    try {
      if (original !== undefined) writing(WHAT, place, () => this.#file.copyFrom(original));
      this.database.attach(this.#file.path, 'run', 'rwc');
      this.database.exec(`PRAGMA run.page_size = 8192; PRAGMA run.journal_mode = OFF; PRAGMA run.synchronous = OFF;
        PRAGMA run.cache_size = -${CACHE_KILOBYTES}`);
      applySchema(database);
    } catch (error) {
      this.close();
      throw error;
    }
  }

  setResult(result: Result): void {
    this.database.exec('DELETE FROM run.run');
    Inserter.addAll(this.database, 'run', [result]);
  }

  /** Puts it at each path in one step, and then into a history. It cannot be read afterwards. */
  publish(paths: readonly string[], history?: { folder: string; names: Iterable<string> }): void {
    this.database.detach('run');
    for (const [at, path] of paths.entries()) {
      writing(WHAT, path, () => {
        const target = followLink(path);
        // The last path can have the draft itself, which saves copying a large file.
        const isInPlace = !history && at === paths.length - 1 && dirname(target) === this.folder;
        const file = isInPlace ? this.#file : new DraftFile(target);
        try {
          if (!isInPlace) file.copyFrom(this.#file.path);
          file.commit(target);
        } finally {
          file.discard();
        }
      });
    }
    if (!history) return;
    writing(WHAT, history.folder, () => {
      const file = new DraftFile(join(history.folder, 'sitemapctl'));
      try {
        file.copyFrom(this.#file.path);
        file.commitAsNew(history.names);
      } finally {
        file.discard();
      }
    });
  }

  override close(): void {
    super.close();
    this.#file.discard();
  }
}

function explainFailure(folder: string, error: unknown): Error {
  const isFull = /disk is full|disk I\/O/.test(messageOf(error));
  return writeError(WHAT, folder, error, isFull ? 'Free some space, or write to another disk.' : undefined);
}
