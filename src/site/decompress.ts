import type { Transform } from 'node:stream';
import { constants, createBrotliDecompress, createGunzip, createInflate, createInflateRaw } from 'node:zlib';
import { codingsOf } from '../model/content-coding.js';
import { headerOf } from '../model/served.js';
import { type Exchange, leaveUndecoded, readCapped, type Reply } from './transport.js';

export const ACCEPT_ENCODING = 'gzip, deflate, br';

/** Undoes `Content-Encoding`, stopping at `maxBytes` however well the body compresses. */
export async function decompress(reply: Reply, exchange: Exchange): Promise<Reply> {
  let { body, truncated } = reply;
  for (const coding of body.length > 0 ? codingsOf(headerOf(reply, 'content-encoding')).reverse() : []) {
    const decoder = decoderFor(coding, body, truncated || reply.status === 206);
    const read = decoder && (await readCapped(decoder.end(body), exchange.maxBytes).catch(() => undefined));
    if (!read) return leaveUndecoded({ ...reply, body, truncated }, coding, exchange);
    body = read.body;
    truncated ||= read.truncated;
  }
  return { ...reply, body, truncated };
}

function decoderFor(coding: string, body: Buffer, cut: boolean): Transform | undefined {
  const chunkSize = 64 * 1024;
  if (coding === 'br') {
    return createBrotliDecompress({ chunkSize, ...(cut && { finishFlush: constants.BROTLI_OPERATION_FLUSH }) });
  }
  const options = { chunkSize, ...(cut && { finishFlush: constants.Z_SYNC_FLUSH }) };
  if (coding === 'gzip') return createGunzip(options);
  if (coding !== 'deflate') return undefined;
  // Servers send "deflate" both with and without the zlib wrapper, whose first byte ends in 8.
  return ((body[0] ?? 0) & 0x0f) === 8 ? createInflate(options) : createInflateRaw(options);
}
