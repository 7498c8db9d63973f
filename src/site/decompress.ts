import type { Transform } from 'node:stream';
import { constants, createBrotliDecompress, createInflateRaw, createUnzip } from 'node:zlib';
import { headerOf } from '../model/served.js';
import { readCapped, type Reply, TransportError } from './transport.js';

export const ACCEPT_ENCODING = 'gzip, deflate, br';

/** Undoes `Content-Encoding`, stopping at `maxBytes` however well the body compresses. */
export async function decompress(reply: Reply, maxBytes: number): Promise<Reply> {
  const codings =
    headerOf(reply, 'content-encoding')
      .toLowerCase()
      .match(/gzip|deflate|br|zstd|compress/g) ?? [];
  let { body, truncated } = reply;
  try {
    for (const coding of body.length > 0 ? codings.reverse() : []) {
      const read = await readCapped(decoderFor(coding, body, truncated || reply.status === 206).end(body), maxBytes);
      body = read.body;
      truncated ||= read.truncated;
    }
  } catch {
    // The status of an error or a redirect stands without its body.
    if (reply.status >= 300) return { ...reply, body: Buffer.alloc(0) };
    throw new TransportError('BAD_COMPRESSION');
  }
  return { ...reply, body, truncated };
}

function decoderFor(coding: string, body: Buffer, cut: boolean): Transform {
  const chunkSize = 64 * 1024;
  if (coding === 'br') {
    return createBrotliDecompress({ chunkSize, ...(cut && { finishFlush: constants.BROTLI_OPERATION_FLUSH }) });
  }
  const options = { chunkSize, ...(cut && { finishFlush: constants.Z_SYNC_FLUSH }) };
  // Servers send "deflate" both with and without the zlib wrapper, whose first byte ends in 8.
  const raw = coding === 'deflate' && (body.readUInt8(0) & 0x0f) !== 8;
  return raw ? createInflateRaw(options) : createUnzip(options);
}
