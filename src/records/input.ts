import { createReadStream } from 'node:fs';
import { addAbortSignal } from 'node:stream';
import { codeOf, messageOf, UsageError } from '../model/errors.js';
import { formatNumber } from '../model/wording.js';
import { isGzip } from '../parse/sniff.js';
import { gunzip, peekBytes } from '../parse/unpack.js';
import { convertToUtf8, findDeclaredEncoding, HALF_A_CHARACTER } from './encoding.js';

const CHUNK_BYTES = 256 * 1024;
/** Characters in one record, line or row. */
export const MAX_RECORD_LENGTH = 8_000_000;

/** Other ways in which dumps and feeds are packed, by their first bytes, with the command that unpacks each to a pipe. */
const OTHER_PACKINGS = [
  { magic: /^425a683[1-9](314159|177245)/, packing: 'bzip2', command: 'bzip2 -dc' },
  { magic: /^fd377a585a00/, packing: 'xz', command: 'xz -dc' },
  { magic: /^28b52ffd/, packing: 'Zstandard', command: 'zstd -dc' },
  { magic: /^377abcaf271c/, packing: '7-Zip', command: '7z e -so' },
];
const SAVE_AS_UTF8 = 'Save it as UTF-8; in Excel that is "CSV UTF-8", or keep it as .xlsx.';

/** A file or standard input, gunzipped where it is gzip, and in UTF-8 where it declares another encoding. */
export interface Input {
  name: string;
  /** Its first bytes, by which its format is told. `bytes` still starts with them. */
  head: Buffer;
  bytes: AsyncIterable<Buffer>;
}

export async function openInput(path: string, signal?: AbortSignal): Promise<Input> {
  const name = path === '-' ? 'stdin' : path;
  const stream = path === '-' ? process.stdin : createReadStream(path, { highWaterMark: CHUNK_BYTES });
  const peek = async (chunks: AsyncIterable<Buffer>): Promise<Input> => ({
    name,
    ...(await peekBytes(explainErrors(name, chunks), CHUNK_BYTES)),
  });
  const raw = await peek(signal ? addAbortSignal(signal, stream) : stream);
  const input = isGzip(raw.head) ? await peek(gunzip(raw.bytes)) : raw;
  const other = OTHER_PACKINGS.find(({ magic }) => magic.test(input.head.toString('hex', 0, 8)));
  if (other) {
    stream.destroy();
    throw new UsageError(
      `${name} is packed with ${other.packing}, and only gzip is read. Unpack it first, or pipe it in through "${other.command}".`,
    );
  }
  const encoding = findDeclaredEncoding(input.head);
  return encoding ? peek(convertToUtf8(name, input.bytes, encoding)) : input;
}

export function isZip({ head }: Input): boolean {
  return head.toString('hex', 0, 4) === '504b0304';
}

export function isOldWorkbook({ head }: Input): boolean {
  return head.toString('hex', 0, 4) === 'd0cf11e0';
}

export function refuseOldWorkbook(input: Input): void {
  if (!isOldWorkbook(input)) return;
  throw new UsageError(`${input.name} is an old .xls workbook, or has a password. Save it as .xlsx or as "CSV UTF-8".`);
}

async function* explainErrors(name: string, stream: AsyncIterable<Buffer>): AsyncGenerator<Buffer> {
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

function requireUtf8(name: string, decode: () => string, advice = SAVE_AS_UTF8): string {
  try {
    return decode();
  } catch {
    throw new UsageError(`${name} is not UTF-8 text. ${advice}`);
  }
}

export function decodeText(bytes: Uint8Array, name: string): string {
  return requireUtf8(name, () => new TextDecoder('utf-8', { fatal: true }).decode(bytes));
}

/** The input's text in pieces, with every line ending as `\n`. `advice` is for text that is not UTF-8. */
export async function* decodeChunks(
  { name, bytes }: Pick<Input, 'name' | 'bytes'>,
  advice?: string,
): AsyncGenerator<string> {
  const decoder = new TextDecoder('utf-8', { fatal: true });
  let afterReturn = false;
  for await (const chunk of bytes) {
    const text = requireUtf8(name, () => decoder.decode(chunk, { stream: true }), advice);
    yield (afterReturn && text.startsWith('\n') ? text.slice(1) : text).replace(/\r\n?/g, '\n');
    afterReturn = text.endsWith('\r');
  }
  requireUtf8(name, () => decoder.decode(), `${HALF_A_CHARACTER} Otherwise: ${advice ?? SAVE_AS_UTF8}`);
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
