import { createReadStream } from 'node:fs';
import { addAbortSignal, pipeline } from 'node:stream';
import { createGunzip } from 'node:zlib';
import { codeOf, messageOf, UsageError } from '../model/errors.js';
import { formatNumber } from '../model/wording.js';

export const CHUNK_BYTES = 256 * 1024;
/** Characters in one record, line or row. */
export const MAX_RECORD_LENGTH = 8_000_000;

/** A file or standard input, gunzipped where it is gzip. */
export interface Input {
  name: string;
  /** Its first bytes, by which its format is told. `bytes` still starts with them. */
  head: Buffer;
  bytes: AsyncIterable<Buffer>;
}

export async function openInput(path: string, signal?: AbortSignal): Promise<Input> {
  const name = path === '-' ? 'stdin' : path;
  const stream = path === '-' ? process.stdin : createReadStream(path, { highWaterMark: CHUNK_BYTES });
  const input = await peeked(name, explained(name, signal ? addAbortSignal(signal, stream) : stream));
  if (input.head[0] !== 0x1f || input.head[1] !== 0x8b) return input;
  // An error reaches the reader through the stream, so the callback has nothing to do.
  const gunzipped = pipeline(input.bytes, createGunzip({ chunkSize: CHUNK_BYTES }), () => undefined);
  return peeked(name, explained(name, gunzipped));
}

async function* explained(name: string, stream: AsyncIterable<Buffer>): AsyncGenerator<Buffer> {
  try {
    yield* stream;
  } catch (error) {
    const code = codeOf(error);
    if (code === undefined || code === 'ABORT_ERR') throw error;
    if (code === 'ENOENT') {
      const hint = /^https?:/.test(name)
        ? 'To read a running site, add --from site or --from sitemap.'
        : 'Check the path.';
      throw new UsageError(`${name} does not exist. ${hint}`);
    }
    if (code === 'EISDIR') throw new UsageError(`${name} is a folder. To list its pages, add --from html.`);
    const hint = code.startsWith('Z_') ? ' The gzip is broken or cut off: export it again.' : '';
    throw new UsageError(`Cannot read ${name}: ${messageOf(error)}.${hint}`);
  }
}

async function peeked(name: string, chunks: AsyncGenerator<Buffer>): Promise<Input> {
  const first: Buffer[] = [];
  for (let length = 0; length < CHUNK_BYTES;) {
    const next = await chunks.next();
    if (next.done) break;
    first.push(next.value);
    length += next.value.length;
  }
  const head = Buffer.concat(first);
  async function* bytes(): AsyncGenerator<Buffer> {
    try {
      yield head;
      yield* chunks;
    } finally {
      await chunks.return(undefined);
    }
  }
  return { name, head, bytes: bytes() };
}

function decoded(name: string, decode: () => string): string {
  try {
    return decode();
  } catch {
    throw new UsageError(
      `${name} is not UTF-8 text. Save it as UTF-8; in Excel that is "CSV UTF-8", or keep it as .xlsx.`,
    );
  }
}

export function textOf(bytes: Uint8Array, name: string): string {
  return decoded(name, () => new TextDecoder('utf-8', { fatal: true }).decode(bytes));
}

/** The input's text in pieces, with every line ending as `\n`. */
export async function* textChunksOf({ name, bytes }: Pick<Input, 'name' | 'bytes'>): AsyncGenerator<string> {
  const decoder = new TextDecoder('utf-8', { fatal: true });
  let afterReturn = false;
  for await (const chunk of bytes) {
    const text = decoded(name, () => decoder.decode(chunk, { stream: true }));
    yield (afterReturn && text.startsWith('\n') ? text.slice(1) : text).replace(/\r\n?/g, '\n');
    afterReturn = text.endsWith('\r');
  }
  decoded(name, () => decoder.decode());
}

export function refuseOverlong(length: number, name: string, line: number): void {
  if (length <= MAX_RECORD_LENGTH) return;
  throw new UsageError(
    `${name}:${line}: this record is longer than ${formatNumber(MAX_RECORD_LENGTH)} characters. Look for a quote or bracket that is not closed.`,
  );
}

export function countLineBreaks(text: string): number {
  let count = 0;
  for (let at = text.indexOf('\n'); at >= 0; at = text.indexOf('\n', at + 1)) count++;
  return count;
}
