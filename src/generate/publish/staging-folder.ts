import { randomBytes, randomInt } from 'node:crypto';
import { existsSync, mkdirSync, mkdtempSync, readdirSync, rmdirSync, rmSync, statSync, utimes } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join, resolve, toNamespacedPath } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { codeOf, UsageError } from '../../model/errors.js';
import { HEARTBEAT_MS, isRunning, PROCESS_MARK, SILENCE_MS } from '../../store/process-mark.js';
import { TEMP_VARIABLE } from '../../store/spool.js';
import { explainWriteFailure, outputTarget, type WriteTarget } from './write-failure.js';

const RUN_FOLDER = /^\.sitemapctl-run-(\w+-\d+)-\w+$/;
const ATTEMPTS = 5;

/** The runs of this process. In a container, an earlier run may well have had the same process id. */
const ownFolders = new Set<string>();

/** A private folder in which a run writes before it publishes. It is also the run's lock on the output folder. */
export class StagingFolder {
  #files = 0;

  constructor(
    private readonly path: string,
    private readonly target: WriteTarget,
    private readonly afterClose?: () => void,
  ) {}

  newPath(): string {
    return join(this.path, String(this.#files++));
  }

  /** For a write into this folder that fails, as on a full disk. */
  readonly explainFailure = (error: unknown): never => explainWriteFailure(this.target, error);

  close(): void {
    // On Windows, a virus scanner may still have a new file open.
    rmSync(this.path, { recursive: true, force: true, maxRetries: 3 });
    this.afterClose?.();
  }
}

/** A run makes its folder before it looks for others, so of two that start at once at least one sees the other. */
export async function openStagingFolder(out: string, dryRun = false): Promise<StagingFolder> {
  if (dryRun) return openTemporaryFolder();
  const target = outputTarget(out);
  for (let attempt = 1; ; attempt++) {
    const name = `.sitemapctl-run-${PROCESS_MARK}-${randomBytes(4).toString('hex')}`;
    const folder = resolve(out, name);
    const firstMade = makeFolder(folder, target);
    ownFolders.add(name);
    const heartbeat = setInterval(() => utimes(folder, new Date(), new Date(), () => undefined), HEARTBEAT_MS).unref();
    const staging = new StagingFolder(folder, target, () => {
      clearInterval(heartbeat);
      ownFolders.delete(name);
      removeEmptyFolders(dirname(folder), dirname(firstMade ?? folder));
    });
    const others = readdirSync(out).filter((other) => other !== name && RUN_FOLDER.test(other));
    const rival = others.find((other) => isAlive(out, other));
    if (rival === undefined) {
      for (const dead of others) rmSync(join(out, dead), { recursive: true, force: true });
      return staging;
    }
    staging.close();
    if (attempt === ATTEMPTS) {
      throw new UsageError(
        `Another run is generating into ${out}. Wait for it to end; if there is none, delete ${join(out, rival)}.`,
      );
    }
    await sleep(randomInt(20, 200));
  }
}

function openTemporaryFolder(): StagingFolder {
  const target = { what: 'the files of a dry run', path: tmpdir(), remedy: `set ${TEMP_VARIABLE} to another folder` };
  try {
    return new StagingFolder(mkdtempSync(join(target.path, 'sitemapctl-')), target);
  } catch (error) {
    return explainWriteFailure(target, error);
  }
}

/** Returns the first folder that had to be made. */
export function makeFolder(folder: string, target: WriteTarget): string | undefined {
  try {
    return mkdirSync(folder, { recursive: true });
  } catch (error) {
    return explainWriteFailure(target, codeOf(error) === 'ENOENT' ? (findCause(resolve(folder)) ?? error) : error);
  }
}

/** Node's recursive mkdir reports a full or read-only disk as a missing folder. The plain one names the cause. */
function findCause(folder: string): unknown {
  if (!existsSync(dirname(folder)) && dirname(folder) !== folder) return findCause(dirname(folder));
  try {
    mkdirSync(folder);
    rmdirSync(folder);
    return undefined;
  } catch (error) {
    return error;
  }
}

function isAlive(out: string, name: string): boolean {
  const touched = statSync(join(out, name), { throwIfNoEntry: false })?.mtimeMs ?? 0;
  const [, mark = ''] = RUN_FOLDER.exec(name) ?? [];
  if (ownFolders.has(name)) return true;
  return Date.now() - touched <= SILENCE_MS && mark !== PROCESS_MARK && isRunning(mark, touched);
}

/** Removes `folder` and those above it for as long as they are empty, up to but not including `keep`. */
export function removeEmptyFolders(folder: string, keep: string): void {
  // On Windows, `mkdirSync` may return a path with the prefix \\?\, so both get it before their lengths are compared.
  const inFull = (path: string): string => toNamespacedPath(resolve(path));
  try {
    for (let at = inFull(folder); at.length > inFull(keep).length; at = dirname(at)) rmdirSync(at);
  } catch {
    // It is not empty.
  }
}
