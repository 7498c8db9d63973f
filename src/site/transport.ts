import type { SiteResponse } from './answer.js';

export interface Exchange {
  origin: string;
  /** With the query. */
  path: string;
  headers: Record<string, string>;
  /** It makes the request a POST. */
  body?: Buffer;
  maxBytes: number;
  /** For the whole response, in milliseconds. */
  timeout: number;
  /** Refuse to connect to a private address. */
  guarded: boolean;
  /** A body that does not match its `Content-Encoding` is given as it is, and is no trouble. */
  keepUndecoded?: boolean;
}

/** The body has its `Content-Encoding` undone. It shares memory with nothing but Node's pool of small buffers. */
export type Reply = Pick<
  SiteResponse,
  'status' | 'headers' | 'body' | 'truncated' | 'joinedHeaders' | 'undecoded' | 'effort'
>;

/** Makes one request, follows no redirect and retries nothing. Trouble is thrown, with a `code`. */
export interface Transport {
  send(exchange: Exchange): Promise<Reply>;
  /** Also ends the requests that are open. */
  close(): Promise<void>;
}

export class TransportError extends Error {
  constructor(readonly code: 'DEADLINE' | 'PRIVATE_ADDRESS' | 'BAD_COMPRESSION' | 'UNUSABLE_PROXY') {
    super(code);
  }
}

/** For a body on which `coding`, of its `Content-Encoding`, could not be undone. */
export function leaveUndecoded(reply: Reply, coding: string, { keepUndecoded }: Exchange): Reply {
  // The status of an error or a redirect stands without its body.
  if (reply.status >= 300) return { ...reply, body: Buffer.alloc(0) };
  if (keepUndecoded) return { ...reply, undecoded: coding };
  throw new TransportError('BAD_COMPRESSION');
}

/** Reads until the cap is passed, and no further. */
export async function readCapped(
  chunks: AsyncIterable<Uint8Array> | Iterable<Uint8Array>,
  maxBytes: number,
): Promise<Pick<Reply, 'body' | 'truncated'>> {
  const read: Uint8Array[] = [];
  let length = 0;
  for await (const chunk of chunks) {
    read.push(chunk);
    length += chunk.length;
    if (length > maxBytes) break;
  }
  return { body: Buffer.concat(read, Math.min(length, maxBytes)), truncated: length > maxBytes };
}
