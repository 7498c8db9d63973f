import { pipeline } from 'node:stream';
import { createGunzip } from 'node:zlib';
import { codeOf, messageOf } from '../model/errors.js';
import { isGzip } from './sniff.js';
import { TextDigest } from './text-digest.js';

const MAX_LAYERS = 3;

export type Chunks = AsyncIterable<Buffer> | Iterable<Buffer>;

/** The uncompressed bytes of a sitemap. The bytes decide whether it is gzipped, never the name. */
export class Unpacked implements AsyncIterable<Buffer> {
  gzipLayers = 0;
  bytes = 0;
  /** It went on past `maxBytes`. */
  capped = false;
  /** Why decompression stopped early. */
  gzipError: string | undefined;
  readonly #digest = new TextDigest();

  constructor(
    private readonly source: Chunks,
    private readonly maxBytes: number,
  ) {}

  /** Of what has been read. Nothing can be read after this. */
  get digest(): string {
    return this.#digest.hex;
  }

  async *[Symbol.asyncIterator](): AsyncGenerator<Buffer> {
    try {
      for await (const whole of await this.#decompress(this.source)) {
        this.capped = this.bytes + whole.length > this.maxBytes;
        const chunk = this.capped ? whole.subarray(0, this.maxBytes - this.bytes) : whole;
        this.bytes += chunk.length;
        this.#digest.add(chunk);
        yield chunk;
        if (this.capped) return;
      }
    } catch (error) {
      if (!codeOf(error)?.startsWith('Z_')) throw error;
      this.gzipError = messageOf(error);
    }
  }

  /** Reads to the end, for the size and the digest. */
  async drain(): Promise<this> {
    const chunks = this[Symbol.asyncIterator]();
    while (!(await chunks.next()).done);
    return this;
  }

  async #decompress(source: Chunks): Promise<AsyncIterable<Buffer>> {
    const { head, bytes } = await peekBytes(source, 2);
    if (!isGzip(head) || this.gzipLayers === MAX_LAYERS) return bytes;
    this.gzipLayers++;
    return this.#decompress(gunzip(bytes));
  }
}

/** Reads ahead until `head` has `length` bytes or more, or the source ends. `bytes` still starts with them. */
export async function peekBytes(
  source: Chunks,
  length: number,
): Promise<{ head: Buffer; bytes: AsyncIterable<Buffer> }> {
  const chunks = Symbol.asyncIterator in source ? source[Symbol.asyncIterator]() : source[Symbol.iterator]();
  const first: Buffer[] = [];
  for (let read = 0; read < length;) {
    const next = await chunks.next();
    if (next.done) break;
    first.push(next.value);
    read += next.value.length;
  }
  const head = joinChunks(first);
  async function* bytes(): AsyncGenerator<Buffer> {
    try {
      yield head;
      for (let next = await chunks.next(); !next.done; next = await chunks.next()) yield next.value;
    } finally {
      await chunks.return?.();
    }
  }
  return { head, bytes: bytes() };
}

/** One chunk can be a whole sitemap, which is not worth copying. */
export function joinChunks(chunks: readonly Buffer[]): Buffer {
  return (chunks.length === 1 && chunks[0]) || Buffer.concat(chunks);
}

export async function* gunzip(source: AsyncIterable<Buffer>): AsyncGenerator<Buffer> {
  // The pipeline's errors surface in the iteration.
  const stream = pipeline(source, createGunzip({ chunkSize: 256 * 1024 }), () => undefined);
  try {
    yield* stream;
  } catch (error) {
    // How much was still buffered depends on timing, and the result must not.
    const rest = stream.read() as Buffer | null;
    if (rest) yield rest;
    throw error;
  }
}
