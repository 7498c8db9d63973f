import { closeSync, openSync, readSync, unlinkSync, writeFileSync } from 'node:fs';
import { explainFailure } from '../publish/staging.js';

const PENDING_BYTES = 256 * 1024;

/** Rendered entries on disk. The file has no name once it is open, so a killed run leaves nothing behind. */
export class Spool {
  /** Where the next bytes will go. */
  size = 0;
  readonly #descriptor: number;
  #pending = '';

  constructor(path: string) {
    this.#descriptor = openSync(path, 'wx+', 0o600);
    unlinkSync(path);
  }

  append(bytes: Uint8Array): void {
    this.#flush();
    this.#write(bytes);
    this.size += bytes.length;
  }

  /** `text` must be ASCII, as URLs and language codes are. */
  appendText(text: string): void {
    this.#pending += text;
    this.size += text.length;
    if (this.#pending.length >= PENDING_BYTES) this.#flush();
  }

  readInto(target: Buffer, at: number, position: number, length: number): void {
    if (position + length > this.size - this.#pending.length) this.#flush();
    for (let done = 0; done < length;) {
      const read = readSync(this.#descriptor, target, at + done, length - done, position + done);
      if (read === 0) throw new Error('The spool file is shorter than what was written to it.');
      done += read;
    }
  }

  text(position: number, length: number): string {
    const bytes = Buffer.allocUnsafe(length);
    this.readInto(bytes, 0, position, length);
    return bytes.toString();
  }

  close(): void {
    closeSync(this.#descriptor);
  }

  #write(content: Uint8Array | string): void {
    try {
      writeFileSync(this.#descriptor, content);
    } catch (error) {
      explainFailure(error);
    }
  }

  #flush(): void {
    if (this.#pending !== '') this.#write(this.#pending);
    this.#pending = '';
  }
}
