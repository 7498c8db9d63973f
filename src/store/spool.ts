import { randomUUID } from 'node:crypto';
import { closeSync, openSync, readSync, unlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { writeError } from '../model/write-error.js';
import { NO_BYTES } from './cells.js';

/** The variable by which a user moves `tmpdir()`. */
export const TEMP_VARIABLE = process.platform === 'win32' ? 'TEMP' : 'TMPDIR';

const MEMORY_BYTES = 32 * 1024 * 1024;
/** Small arrays share a page, since making and collecting a buffer for each costs more than the rest of their work. */
const PAGE_BYTES = 64 * 1024;
const PENDING_BYTES = 256 * 1024;

/** The bytes themselves, or where they are in the file. */
export type Spooled = Uint8Array | { position: number; length: number };

/**
 * A temporary file for what would not fit in memory. `put` and `get` store whole byte arrays, in memory up to a budget
 * and then in the file. `append` and `readInto` always use the file, for callers that read back any range.
 */
export class Spool {
  /** Where in the file the next bytes will go. */
  size = 0;
  #bytesInMemory = 0;
  #restOfPage = NO_BYTES;
  #pendingText = '';
  #descriptor: number | undefined;

  constructor(private readonly options: { path?: string; onWriteError?: (error: unknown) => never } = {}) {}

  put(view: ArrayBufferView): Spooled {
    if (view.byteLength === 0) return NO_BYTES;
    const bytes = new Uint8Array(view.buffer, view.byteOffset, view.byteLength);
    if (this.#bytesInMemory + bytes.length > MEMORY_BYTES)
      return { position: this.append(bytes), length: bytes.length };
    this.#bytesInMemory += bytes.length;
    if (bytes.length > PAGE_BYTES / 8) return new Uint8Array(bytes);
    if (bytes.length > this.#restOfPage.length) this.#restOfPage = new Uint8Array(PAGE_BYTES);
    const kept = this.#restOfPage.subarray(0, bytes.length);
    kept.set(bytes);
    this.#restOfPage = this.#restOfPage.subarray(8 * Math.ceil(bytes.length / 8));
    return kept;
  }

  /** The bytes start at a multiple of 8 in their buffer, so that any typed array can be laid over them. */
  get(spooled: Spooled): Uint8Array {
    if (spooled instanceof Uint8Array) return spooled;
    return this.readInto(Buffer.allocUnsafeSlow(spooled.length), spooled.position);
  }

  putText(text: string): Spooled {
    return this.put(Buffer.from(text));
  }

  getText(spooled: Spooled): string {
    const { buffer, byteOffset, length } = this.get(spooled);
    return Buffer.from(buffer, byteOffset, length).toString();
  }

  /** Returns the position of the content. A string must be ASCII; short ones are gathered into one write. */
  append(content: Uint8Array | string): number {
    if (typeof content === 'string') {
      this.#pendingText += content;
      if (this.#pendingText.length >= PENDING_BYTES) this.#flush();
    } else {
      this.#flush();
      this.#write(content);
    }
    this.size += content.length;
    return this.size - content.length;
  }

  /** Fills `target` from the file, and returns it. */
  readInto(target: Buffer, position: number): Buffer {
    if (position + target.length > this.size - this.#pendingText.length) this.#flush();
    for (let done = 0; done < target.length;) {
      const read = readSync(this.#open(), target, done, target.length - done, position + done);
      if (read === 0) throw new Error('The spool file is shorter than what was written to it.');
      done += read;
    }
    return target;
  }

  close(): void {
    if (this.#descriptor !== undefined) closeSync(this.#descriptor);
    this.#descriptor = undefined;
  }

  #flush(): void {
    if (this.#pendingText !== '') this.#write(this.#pendingText);
    this.#pendingText = '';
  }

  #write(content: Uint8Array | string): void {
    try {
      writeFileSync(this.#open(), content);
    } catch (error) {
      this.options.onWriteError?.(error);
      throw writeError(
        'a temporary file',
        tmpdir(),
        error,
        `Set ${TEMP_VARIABLE} to a folder with room that can be written to.`,
      );
    }
  }

  #open(): number {
    if (this.#descriptor === undefined) {
      const { path = join(tmpdir(), `sitemapctl-${randomUUID()}`) } = this.options;
      this.#descriptor = openSync(path, 'wx+', 0o600);
      // An open file that is unlinked is freed when the process ends, even after a kill.
      unlinkSync(path);
    }
    return this.#descriptor;
  }
}
