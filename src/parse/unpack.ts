import { createHash } from 'node:crypto';
import { pipeline } from 'node:stream';
import { createGunzip } from 'node:zlib';
import { codeOf, messageOf } from '../model/errors.js';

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
  readonly #hash = createHash('sha1');

  constructor(
    private readonly source: Chunks,
    private readonly maxBytes: number,
  ) {}

  /** Of what has been read so far. */
  get digest(): string {
    return this.#hash.copy().digest('hex');
  }

  async *[Symbol.asyncIterator](): AsyncGenerator<Buffer> {
    try {
      for await (const whole of this.#peel(this.source)) {
        const chunk = whole.subarray(0, this.maxBytes - this.bytes);
        this.capped = chunk.length < whole.length;
        this.bytes += chunk.length;
        this.#hash.update(chunk);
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

  async *#peel(source: Chunks): AsyncGenerator<Buffer> {
    const chunks = (async function* () {
      yield* source;
    })();
    let start: Buffer = Buffer.alloc(0);
    while (start.length < 2) {
      const next = await chunks.next();
      if (next.done) break;
      start = start.length === 0 ? next.value : Buffer.concat([start, next.value]);
    }
    const all = (async function* () {
      try {
        yield start;
        yield* chunks;
      } finally {
        await chunks.return();
      }
    })();
    if (start[0] !== 0x1f || start[1] !== 0x8b || this.gzipLayers === MAX_LAYERS) {
      yield* all;
      return;
    }
    this.gzipLayers++;
    yield* this.#peel(gunzip(all));
  }
}

async function* gunzip(source: AsyncIterable<Buffer>): AsyncGenerator<Buffer> {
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
