import { accessSync, closeSync, constants, fstatSync, openSync, statSync, writeSync } from 'node:fs';
import { resolve } from 'node:path';
import { codeOf } from '../model/errors.js';
import { writeError } from '../model/write-error.js';
import { isGzip, sniffSitemap } from '../parse/sniff.js';
import { sniffDatabase } from '../results/run-file/header.js';
import { readStart } from '../site/folder.js';
import { DraftFile } from '../store/draft-file.js';
import { isHostFile } from './redirect-rules/host-files.js';

const STDOUT = 1;
const STDERR = 2;
const BUFFER_LENGTH = 64 * 1024;

/**
 * A file, or standard output. Writes block, so that a slow reader slows the run instead of filling memory. A file is
 * replaced only by `end`, in one step, so a run that fails anywhere leaves an earlier report alone.
 */
export class Destination {
  readonly #path: string | undefined;
  #descriptor: number | undefined;
  #draft: DraftFile | undefined;
  #pending = '';
  /** A caller may swallow one failure. The rest of the report must not then pass for the whole. */
  #failure: Error | undefined;

  constructor(path?: string, { isRunFile = false, isRules = false } = {}) {
    this.#path = path;
    if (path !== undefined) this.#attempt(() => assertWritable(path, isRunFile, isRules));
  }

  write(text: string): void {
    this.#pending += text;
    if (this.#pending.length >= BUFFER_LENGTH) this.#flush();
  }

  end(): void {
    this.#flush();
    this.#closeDescriptor();
    this.#attempt(() => this.#draft?.commit());
    this.close();
  }

  /** Drops what `end` has not put in place. */
  close(): void {
    this.#pending = '';
    this.#closeDescriptor();
    this.#draft?.discard();
    this.#draft = undefined;
  }

  #closeDescriptor(): void {
    if (this.#descriptor !== undefined) closeSync(this.#descriptor);
    this.#descriptor = undefined;
  }

  #open(path: string): number {
    if (!isStream(path)) this.#draft = new DraftFile(path, { mayOverwrite: true });
    return openSync(this.#draft?.path ?? path, 'w');
  }

  #flush(): void {
    const bytes = Buffer.from(this.#pending);
    this.#pending = '';
    this.#attempt(() => {
      if (this.#path !== undefined) writeAll((this.#descriptor ??= this.#open(this.#path)), bytes);
      // A Windows console would read the bytes in its own code page. Node's stream gives it characters.
      else if (process.platform === 'win32' && process.stdout.isTTY) process.stdout.write(bytes);
      else writeAll(STDOUT, bytes);
    });
  }

  #attempt(action: () => void): void {
    if (this.#failure) throw this.#failure;
    try {
      action();
    } catch (error) {
      this.close();
      // A code means trouble with the disk, which has its own remedy.
      const remedy = this.#path === undefined || codeOf(error) ? undefined : 'Give --format another path.';
      throw (this.#failure = writeError('the report', this.#path ?? 'standard output', error, remedy));
    }
  }
}

/** A pipe, a device, or a file that the shell has opened for us. Replacing it would leave its reader with nothing. */
function isStream(path: string): boolean {
  const stats = statSync(path, { throwIfNoEntry: false });
  if (!stats) return false;
  if (!stats.isFile() || /^\/(dev\/fd|proc)\//.test(resolve(path))) return true;
  const isIt = ({ dev, ino }: typeof stats): boolean => dev === stats.dev && ino === stats.ino;
  return isIt(fstatSync(STDOUT)) || isIt(fstatSync(STDERR));
}

function assertWritable(path: string, isRunFile: boolean, isRules: boolean): void {
  const existing = statSync(path, { throwIfNoEntry: false });
  if (existing?.isDirectory() ?? /[\\/]$/.test(path)) throw new Error('it is a folder');
  if (existing) {
    accessSync(path, constants.W_OK);
    if (isRunFile && !existing.isFile()) throw new Error('a run file cannot go to a pipe or a device');
    const input = existing.isFile() && detectInput(path);
    if (input && !(isRunFile && input === 'run file')) throw new Error(`that would replace a ${input}`);
    if (isRules && existing.isFile() && isHostFile(path, readStart(path, BUFFER_LENGTH).body.toString()))
      throw new Error("that would replace a host's rules, into which the new ones are to be pasted");
    return;
  }
  new DraftFile(path).discard();
}

/** No report looks like these, so a slip such as `--format junit=sitemap.xml` is caught before it costs the file. */
function detectInput(path: string): string | undefined {
  const start = readStart(path, 4096).body;
  if (/^\s*\{\s*"version": \d+,\s*"accepted":/.test(start.toString())) return 'baseline';
  return isGzip(start) || sniffSitemap(start).certain ? 'sitemap' : sniffDatabase(start);
}

/** A reader that closes the pipe, as `head` does, is no failure: the run goes on to its verdict. */
function writeAll(descriptor: number, bytes: Buffer): void {
  for (let at = 0; at < bytes.length;) {
    try {
      at += writeSync(descriptor, bytes, at);
    } catch (error) {
      // Windows may call it EOF.
      if (codeOf(error) === 'EPIPE' || codeOf(error) === 'EOF') return;
      if (codeOf(error) !== 'EAGAIN') throw error;
      // Node makes a pipe non-blocking, and has no synchronous way to wait until a full one drains.
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 1);
    }
  }
}
