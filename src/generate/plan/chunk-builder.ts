import type { Spool } from '../../store/spool.js';

/**
 * Fills a buffer of a known size, mostly from a range of the spool (the window) that is read in one call. Adjacent
 * ranges are copied together, so a flat layout needs one copy or none.
 */
export class ChunkBuilder {
  #buffer: Buffer | undefined;
  #filled = 0;
  #window: Buffer = Buffer.alloc(0);
  #windowStart = 0;
  #copyStart = 0;
  #copyEnd = 0;

  constructor(
    readonly spool: Spool,
    private readonly bytes: number,
  ) {}

  /** Made when it is needed, since a chunk is often just the window. */
  get #output(): Buffer {
    return (this.#buffer ??= Buffer.allocUnsafe(this.bytes));
  }

  isInWindow(position: number): boolean {
    return position >= this.#windowStart && position < this.#windowStart + this.#window.length;
  }

  loadWindow(start: number, end: number): void {
    this.#flushCopy();
    this.#window = this.spool.readInto(Buffer.allocUnsafe(end - start), start);
    this.#windowStart = start;
  }

  copyFromWindow(position: number, length: number): void {
    if (position !== this.#copyEnd) {
      this.#flushCopy();
      this.#copyStart = position;
    }
    this.#copyEnd = position + length;
  }

  copyFromSpool(position: number, length: number): void {
    this.#flushCopy();
    this.spool.readInto(this.#output.subarray(this.#filled, this.#filled + length), position);
    this.#filled += length;
  }

  write(ascii: string): void {
    this.#flushCopy();
    this.#filled += this.#output.write(ascii, this.#filled, 'latin1');
  }

  finish(): Buffer {
    const isWholeWindow = this.#filled === 0 && this.#copyEnd - this.#copyStart === this.#window.length;
    if (isWholeWindow && this.#window.length === this.bytes) return this.#window;
    this.#flushCopy();
    if (this.#filled !== this.bytes) throw new Error('Entries were not of the size that was planned.');
    return this.#output;
  }

  #flushCopy(): void {
    if (this.#copyEnd === this.#copyStart) return;
    const from = this.#copyStart - this.#windowStart;
    this.#filled += this.#window.copy(this.#output, this.#filled, from, this.#copyEnd - this.#windowStart);
    this.#copyStart = this.#copyEnd;
  }
}
