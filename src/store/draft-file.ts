import { randomBytes } from 'node:crypto';
import * as fs from 'node:fs';
import { writeFile } from 'node:fs/promises';
import { basename, dirname, join, resolve } from 'node:path';
import { codeOf } from '../model/errors.js';

/** Captures the name of the file that the draft is for. */
const DRAFT_NAME = /^\.(.+)\.[\da-f]{12}\.tmp$/;
/** Only root may give a file away, a container may not know the owner, and some disks have no owners. */
const NOT_ALLOWED = ['EPERM', 'EACCES', 'EINVAL', 'ENOTSUP', 'ENOSYS'];
const SAME_OWNER = -1;

/** A hidden, empty file beside `destination`. Write to `path`, then `commit`, and `discard` in any case. */
export class DraftFile {
  readonly path: string;
  readonly #target: string;

  constructor(destination: string, mode?: number) {
    this.#target = followLink(destination);
    this.path = join(dirname(this.#target), `.${basename(this.#target)}.${randomBytes(6).toString('hex')}.tmp`);
    fs.mkdirSync(dirname(this.path), { recursive: true });
    fs.writeFileSync(this.path, '', { flag: 'wx', mode });
    // A second Ctrl-C ends the process without running `finally` blocks.
    process.once('exit', this.discard);
  }

  /** Copies the content of a file but not its mode, which may be read-only or private. */
  copyFrom(original: string): void {
    const { mode } = fs.statSync(this.path);
    fs.copyFileSync(original, this.path);
    fs.chmodSync(this.path, mode);
  }

  /** Replaces the destination, or another file of its folder, in one step. */
  commit(target = this.#target): void {
    // Without this, a power cut just after the rename could leave an empty file.
    const descriptor = fs.openSync(this.path, 'r+');
    try {
      fs.fsyncSync(descriptor);
    } finally {
      fs.closeSync(descriptor);
    }
    moveIntoPlace(this.path, target);
  }

  /** Does no harm after `commit`. */
  readonly discard = (): void => {
    process.off('exit', this.discard);
    fs.rmSync(this.path, { force: true });
  };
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

/** Removes the drafts of these files that a killed process left behind. */
export function removeAbandonedDrafts(paths: readonly string[]): void {
  const targets = new Set(paths.map((path) => resolve(followLink(path))));
  for (const folder of new Set([...targets].map(dirname))) {
    for (const name of fs.readdirSync(folder)) {
      const [, targetName] = DRAFT_NAME.exec(name) ?? [];
      if (targetName && targets.has(join(folder, targetName))) fs.rmSync(join(folder, name), { force: true });
    }
  }
}

/** Renames a finished file over `target`, whose mode it takes, and as far as allowed its owner and group. */
export function moveIntoPlace(finished: string, target: string): void {
  const existing = fs.statSync(target, { throwIfNoEntry: false });
  if (existing) {
    if (!tryChown(finished, existing.uid, existing.gid)) tryChown(finished, SAME_OWNER, existing.gid);
    // After the owner, because changing that clears the set-id bits.
    fs.chmodSync(finished, existing.mode);
  }
  fs.renameSync(finished, target);
}

export function followLink(path: string): string {
  return fs.existsSync(path) ? fs.realpathSync(path) : path;
}

function tryChown(path: string, owner: number, group: number): boolean {
  try {
    fs.chownSync(path, owner, group);
    return true;
  } catch (error) {
    if (NOT_ALLOWED.includes(codeOf(error) ?? '')) return false;
    throw error;
  }
}
