import { createHash, type Hash, hash } from 'node:crypto';

const [LF, CR] = [0x0a, 0x0d];

/** A SHA-1 of text that comes in chunks, as if every line ended in LF, the last one too. */
export class TextDigest {
  /** Most sitemaps come in one chunk, and setting up a `Hash` takes longer than hashing a small one. */
  #read: Buffer | Hash | undefined;
  #lastByte = LF;
  #hex: string | undefined;

  add(chunk: Buffer): void {
    this.#update(this.#lastByte === CR || chunk.includes(CR) ? withLineFeeds(chunk, this.#lastByte) : chunk);
    this.#lastByte = chunk.at(-1) ?? this.#lastByte;
  }

  /** Nothing can be added after this. */
  get hex(): string {
    if (this.#hex !== undefined) return this.#hex;
    if (this.#lastByte !== LF && this.#lastByte !== CR) this.#update(Buffer.of(LF));
    const read = this.#read ?? Buffer.alloc(0);
    return (this.#hex = Buffer.isBuffer(read) ? hash('sha1', read) : read.digest('hex'));
  }

  #update(bytes: Buffer): void {
    if (Buffer.isBuffer(this.#read)) this.#read = createHash('sha1').update(this.#read);
    this.#read = this.#read?.update(bytes) ?? bytes;
  }
}

/** Whether two texts differ at most in their line ends. */
export function isSameContent(one: Buffer, other: Buffer): boolean {
  const [a, b] = [new TextDigest(), new TextDigest()];
  a.add(one);
  b.add(other);
  return a.hex === b.hex;
}

function withLineFeeds(chunk: Buffer, byteBefore: number): Buffer {
  const result = Buffer.allocUnsafe(chunk.length);
  let length = 0;
  for (let at = 0, previous = byteBefore; at < chunk.length; at++) {
    const byte = chunk[at] ?? 0;
    if (byte !== LF || previous !== CR) result[length++] = byte === CR ? LF : byte;
    previous = byte;
  }
  return result.subarray(0, length);
}
