import { UsageError } from '../model/errors.js';
import { peekBytes } from '../parse/unpack.js';
import { type Input, isOldWorkbook, isZip } from './input.js';

/** A crash leaves whole disk blocks of NULs. A shorter run of them may be padding, and is only removed from its value. */
const LOST_BLOCK = Buffer.alloc(512);
const BLANKS = Buffer.from(' \r\n');

/**
 * No option turns this error off, since the records after the cut are missing. `sign` says what is wrong with the last
 * line.
 */
export function cutOffError(place: string, sign: string): UsageError {
  return new UsageError(
    `${place}: ${sign} The input stops there without a line end, so it seems to be cut off. Export it again, or end the line if it is whole.`,
  );
}

function unwrittenError(name: string): UsageError {
  return new UsageError(
    `${name} has NUL bytes in place of text, as a file does that a crash or a full disk has cut off. Export it again, as UTF-8.`,
  );
}

/** Wraps the input so that reading it throws if it ends in NULs or has a block of them, as a half-written file does. */
export async function refuseUnwritten(input: Input): Promise<Input> {
  if (isZip(input) || isOldWorkbook(input)) return input;
  // Reading past the head gets to the end of a small file now, before its NULs cause some other, misleading error.
  return { ...input, bytes: (await peekBytes(watchForNuls(input), input.head.length + 1)).bytes };
}

async function* watchForNuls({ name, bytes }: Input): AsyncGenerator<Buffer> {
  let tail = Buffer.alloc(0);
  for await (const chunk of bytes) {
    if (chunk.includes(0) && Buffer.concat([tail, chunk]).includes(LOST_BLOCK)) throw unwrittenError(name);
    tail = Buffer.concat([tail, chunk.subarray(-LOST_BLOCK.length)]).subarray(-LOST_BLOCK.length);
    yield chunk;
  }
  if (tail.findLast((byte) => !BLANKS.includes(byte)) === 0) throw unwrittenError(name);
}
