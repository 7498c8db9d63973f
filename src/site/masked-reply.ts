import { gzipSync } from 'node:zlib';
import { GUARDS } from '../model/limits.js';
import type { Tokens } from '../model/tokens.js';
import { isGzip } from '../parse/sniff.js';
import { joinChunks, Unpacked } from '../parse/unpack.js';
import type { Reply } from './transport.js';

const GZIP_TRAILER_BYTES = 8;

/** A reply without the run's tokens, which an index, a redirect or a page may repeat. `from` is the origin that sent it. */
export async function maskReply(reply: Reply, tokens: Tokens, from: string, maxBytes: number): Promise<Reply> {
  const hide = (text: string): string => tokens.hide(text, from);
  const hideInBytes = (bytes: Buffer): Buffer => {
    if (!tokens.cores.some((core) => bytes.includes(core))) return bytes;
    const text = bytes.toString('latin1');
    const hidden = hide(text);
    return hidden === text ? bytes : Buffer.from(hidden, 'latin1');
  };
  const headers = Object.entries(reply.headers).map(([name, value]): [string, typeof value] => [
    name,
    typeof value === 'string' ? hide(value) : value?.map(hide),
  ]);
  const body = isGzip(reply.body) ? await changeGzipped(reply.body, hideInBytes, maxBytes) : hideInBytes(reply.body);
  return { ...reply, headers: Object.fromEntries(headers), body };
}

/**
 * Changes the content of a gzip file. One that was cut off or damaged stays so, so that the fault is still reported.
 */
async function changeGzipped(packed: Buffer, change: (bytes: Buffer) => Buffer, maxBytes: number): Promise<Buffer> {
  const unpacked = new Unpacked([packed], Math.max(maxBytes, GUARDS.sitemapBytes + 1));
  const chunks: Buffer[] = [];
  for await (const chunk of unpacked) chunks.push(chunk);
  const plain = joinChunks(chunks);
  let changed = change(plain);
  if (changed === plain) return packed;
  for (let layer = 0; layer < unpacked.gzipLayers; layer++) changed = gzipSync(changed, { level: 1 });
  return unpacked.gzipError === undefined && !unpacked.capped ? changed : changed.subarray(0, -GZIP_TRAILER_BYTES);
}
