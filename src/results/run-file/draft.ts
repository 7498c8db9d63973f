import { randomBytes } from 'node:crypto';
import {
  chmodSync,
  closeSync,
  copyFileSync,
  existsSync,
  fsyncSync,
  mkdirSync,
  openSync,
  realpathSync,
  renameSync,
  rmSync,
  statSync,
} from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { messageOf } from '../../model/errors.js';
import type { Result } from '../../model/result.js';
import { writeError, writing } from '../../model/write-error.js';
import { CACHE_KILOBYTES, Database } from './database.js';
import { RunFile } from './run-file.js';
import { TABLES } from './schema.js';

const WHAT = 'the run file';

/** A run file in the making, under a hidden name. Nobody sees it until it is whole, so it needs no journal. */
export class Draft extends RunFile {
  readonly #path: string;
  readonly #leftovers = new Set<string>();

  /** `folder` is where it is to end up, if anywhere. With `original`, it starts as a copy of that run file. */
  constructor(
    private readonly folder: string | undefined,
    original?: string,
  ) {
    const place = folder ?? tmpdir();
    super(new Database((error) => explainFailure(place, error)));
    this.#path = this.#nameIn(place);
    // A second Ctrl-C ends the process without unwinding.
    process.once('exit', this.#removeLeftovers);
    try {
      writing(WHAT, place, () => {
        createFile(this.#path, original, folder === undefined ? 0o600 : undefined);
      });
      this.database.attach(this.#path, 'run', 'rwc');
      this.database.exec(`PRAGMA run.page_size = 8192; PRAGMA run.journal_mode = OFF; PRAGMA run.synchronous = OFF;
        PRAGMA run.cache_size = -${CACHE_KILOBYTES}; ${original === undefined ? TABLES : ''}`);
    } catch (error) {
      this.close();
      throw error;
    }
  }

  setResult(result: Result): void {
    this.database.exec('DELETE FROM run.run');
    this.database.run('INSERT INTO run.run (now, result) VALUES (?, ?)', [result.now, JSON.stringify(result)]);
  }

  /** Puts it at each path in one step. It cannot be read afterwards. */
  publish(paths: readonly string[]): void {
    this.database.detach('run');
    for (const [at, path] of paths.entries()) {
      writing(WHAT, path, () => {
        const target = followLink(path);
        const isInPlace = at === paths.length - 1 && dirname(target) === this.folder;
        const staged = isInPlace ? this.#path : this.#nameIn(dirname(target));
        if (!isInPlace) createFile(staged, this.#path);
        syncToDisk(staged);
        renameSync(staged, target);
      });
    }
  }

  override close(): void {
    super.close();
    process.off('exit', this.#removeLeftovers);
    this.#removeLeftovers();
  }

  #nameIn(folder: string): string {
    const path = join(folder, `.sitemapctl-${randomBytes(6).toString('hex')}.tmp`);
    this.#leftovers.add(path);
    return path;
  }

  readonly #removeLeftovers = (): void => {
    for (const path of this.#leftovers) if (existsSync(path)) rmSync(path);
  };
}

export function followLink(path: string): string {
  return existsSync(path) ? realpathSync(path) : path;
}

/** Empty, or with the content of `original` but not its mode, which may be read-only or private. */
function createFile(path: string, original: string | undefined, mode?: number): void {
  mkdirSync(dirname(path), { recursive: true });
  closeSync(openSync(path, 'wx', mode));
  if (original === undefined) return;
  const created = statSync(path);
  copyFileSync(original, path);
  chmodSync(path, created.mode);
}

function syncToDisk(path: string): void {
  const descriptor = openSync(path, 'r+');
  try {
    fsyncSync(descriptor);
  } finally {
    closeSync(descriptor);
  }
}

function explainFailure(folder: string, error: unknown): Error {
  const isFull = /disk is full|disk I\/O/.test(messageOf(error));
  return writeError(WHAT, folder, error, isFull ? 'Free some space, or write to another disk.' : undefined);
}
