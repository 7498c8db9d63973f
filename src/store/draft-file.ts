import { randomBytes } from 'node:crypto';
import { EventEmitter } from 'node:events';
import * as fs from 'node:fs';
import { writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { basename, dirname, join, resolve } from 'node:path';
import { codeOf } from '../model/errors.js';
import { moveIntoPlace, NOT_ALLOWED } from './move-into-place.js';
import { HEARTBEAT_MS, isRunning, PROCESS_MARK } from './process-mark.js';

/** Captures the mark of the process that writes the draft. */
const DRAFT_NAME = /^\..+\.([\da-f]{8}-\d+)-[\da-f]{8}\.tmp$/;
/** As earlier releases named them. Captures the name of the file that the draft is for, or "sitemapctl" for a run file. */
const UNMARKED_DRAFT_NAME = /^\.(.+)\.[\da-f]{12}\.tmp$/;
/** Characters of the destination's name that fit into a draft's, at four bytes each. */
const MAX_STEM = 50;
/** The folder is closed to us, or the file is mounted into it, as into a container. */
const NOT_REPLACEABLE = ['EPERM', 'EACCES', 'EROFS', 'EBUSY', 'EXDEV'];
const PRIVATE = 0o600;
const MAX_LINKS = 40;

/** One `exit` listener serves them all. A second Ctrl-C ends the process without running `finally` blocks. */
const openDrafts = new Set<DraftFile>();
/** The folder that was cleared last. A run may replace thousands of files in one, and must not list it for each. */
let cleared = { folder: '', at: 0 };

/** Emits `open` before each draft is made. A library may not take over its program's signals, but a command can. */
export const draftEvents = new EventEmitter<{ open: [] }>();

interface DraftSettings {
  mode?: number;
  /** Where the destination may be written to but not replaced, `commit` writes over it. */
  mayOverwrite?: boolean;
}

/** A hidden, empty file beside `destination`. Write to `path`, then `commit`, and `discard` in any case. */
export class DraftFile {
  readonly path: string;
  readonly #target: string;
  readonly #mayOverwrite: boolean;
  readonly #heartbeat: NodeJS.Timeout;

  constructor(destination: string, { mode, mayOverwrite = false }: DraftSettings = {}) {
    draftEvents.emit('open');
    const target = (this.#target = followLink(destination));
    const exists = fs.existsSync(target);
    this.#mayOverwrite = mayOverwrite && exists;
    try {
      // The file that it replaces may be private, and gives it its mode only at the end.
      this.path = createDraft(target, exists ? PRIVATE : mode);
    } catch (error) {
      if (!this.#mustOverwrite(error)) throw error;
      this.path = createDraft(join(tmpdir(), basename(target)), PRIVATE);
    }
    const touch = (): void => fs.utimes(this.path, new Date(), new Date(), () => undefined);
    this.#heartbeat = setInterval(touch, HEARTBEAT_MS).unref();
    if (openDrafts.add(this).size === 1) process.on('exit', discardAll);
  }

  /** Copies the content of a file but not its mode, which may be read-only or private. */
  copyFrom(original: string): void {
    const { mode } = fs.statSync(this.path);
    fs.copyFileSync(original, this.path);
    fs.chmodSync(this.path, mode);
  }

  /** Replaces the destination, or another file of its folder, in one step. */
  commit(target = this.#target): void {
    this.#sync();
    try {
      moveIntoPlace(this.path, target);
    } catch (error) {
      if (!this.#mustOverwrite(error)) throw error;
      overwrite(target, fs.readFileSync(this.path));
    }
  }

  /** Gives it the first of these paths in its folder that no file has, even while another process does the same. */
  commitAsNew(paths: Iterable<string>): void {
    this.#sync();
    for (const path of paths) {
      try {
        fs.linkSync(this.path, path);
        return;
      } catch (error) {
        if (fs.lstatSync(path, { throwIfNoEntry: false })) continue;
        if (!NOT_ALLOWED.includes(codeOf(error) ?? '')) throw error;
        fs.renameSync(this.path, path);
        return;
      }
    }
  }

  /** Does no harm after `commit`. */
  discard(): void {
    clearInterval(this.#heartbeat);
    if (openDrafts.delete(this) && openDrafts.size === 0) process.off('exit', discardAll);
    fs.rmSync(this.path, { force: true });
  }

  #mustOverwrite(error: unknown): boolean {
    return this.#mayOverwrite && NOT_REPLACEABLE.includes(codeOf(error) ?? '');
  }

  /** Without this, a power cut just after the rename could leave an empty file. */
  #sync(): void {
    withDescriptor(this.path, fs.fsyncSync);
  }
}

function discardAll(): void {
  // Windows cannot delete a draft that SQLite still has open. The next run removes it.
  for (const draft of openDrafts) ifAllowed(() => draft.discard());
}

function createDraft(target: string, mode: number | undefined): string {
  const folder = dirname(target);
  fs.mkdirSync(folder, { recursive: true });
  // First, because they may be what fills the disk.
  if (cleared.folder !== folder || Date.now() - cleared.at > HEARTBEAT_MS) {
    removeAbandonedDrafts([target]);
    cleared = { folder, at: Date.now() };
  }
  const stem = Array.from(basename(target)).slice(0, MAX_STEM).join('');
  const path = join(folder, `.${stem}.${PROCESS_MARK}-${randomBytes(4).toString('hex')}.tmp`);
  fs.writeFileSync(path, '', { flag: 'wx', mode });
  return path;
}

/** The part that needs new room is written first, so that a full disk leaves the old content whole. */
function overwrite(target: string, content: Buffer): void {
  const { size } = fs.statSync(target);
  try {
    fs.appendFileSync(target, content.subarray(size));
  } catch (error) {
    fs.truncateSync(target, size);
    throw error;
  }
  withDescriptor(target, (descriptor) => fs.writeFileSync(descriptor, content.subarray(0, size)));
  fs.truncateSync(target, content.length);
}

function withDescriptor(path: string, use: (descriptor: number) => void): void {
  const descriptor = fs.openSync(path, 'r+');
  try {
    use(descriptor);
  } finally {
    fs.closeSync(descriptor);
  }
}

/** Every file is written in full before any is replaced. */
export async function replaceFiles(
  files: readonly { path: string; content: Buffer | Iterable<string> }[],
): Promise<void> {
  const drafts: DraftFile[] = [];
  try {
    for (const { path, content } of files) {
      const draft = new DraftFile(path);
      drafts.push(draft);
      await writeFile(draft.path, content);
    }
    for (const draft of drafts) draft.commit();
  } finally {
    for (const draft of drafts) draft.discard();
  }
}

/** Removes the drafts that killed processes left in the folders of these files. Those of a running one stay. */
export function removeAbandonedDrafts(paths: readonly string[]): void {
  const targets = new Set(paths.map((path) => resolve(followLink(path))));
  const isAbandoned = (folder: string, name: string): boolean => {
    const [, mark] = DRAFT_NAME.exec(name) ?? [];
    if (mark !== undefined) return !isRunning(mark, fs.statSync(join(folder, name)).mtimeMs);
    const [, targetName] = UNMARKED_DRAFT_NAME.exec(name) ?? [];
    return targetName === 'sitemapctl' || (targetName !== undefined && targets.has(join(folder, targetName)));
  };
  for (const folder of new Set([...targets].map(dirname))) {
    for (const name of ifAllowed(() => fs.readdirSync(folder)) ?? []) {
      ifAllowed(() => (isAbandoned(folder, name) ? fs.rmSync(join(folder, name)) : undefined));
    }
  }
}

/** A shared folder holds the drafts of other users, and another run may be clearing it too. */
function ifAllowed<T>(action: () => T): T | undefined {
  try {
    return action();
  } catch (error) {
    if (codeOf(error) === undefined) throw error;
    return undefined;
  }
}

/** Where a path leads, also by a link to a file that does not exist yet. */
export function followLink(path: string, links = 0): string {
  if (fs.existsSync(path)) return fs.realpathSync(path);
  const next = links < MAX_LINKS ? ifAllowed(() => fs.readlinkSync(path)) : undefined;
  return next === undefined ? path : followLink(resolve(fs.realpathSync(dirname(path)), next), links + 1);
}
