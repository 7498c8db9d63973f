import { lookup } from 'node:dns/promises';
import type { LookupFunction } from 'node:net';
import type { Dispatcher } from 'undici';
import { isPrivateAddress } from '../model/hosts.js';
import { ACCEPT_ENCODING, decompress } from './decompress.js';
import { openDispatcher } from './dispatcher.js';
import { type Exchange, type Reply, type Transport, TransportError } from './transport.js';
import { networkCodeOf } from './trouble.js';

/** `allowH2` is HTTP/2 over TLS, and `useH2c` without it. */
const HTTP2 = { allowH2: true, useH2c: true };

/** Runs for each new connection, so a name cannot pass as public and then turn private. */
const publicLookup: LookupFunction = (hostname, options, callback) => {
  lookup(hostname, { ...options, all: true }).then(
    (found) => {
      if (found.some(({ address }) => isPrivateAddress(address))) callback(new TransportError('PRIVATE_ADDRESS'), '');
      else if (options.all) callback(null, found);
      else callback(null, found[0]?.address ?? '', found[0]?.family);
    },
    (error: unknown) => callback(error as Error, ''),
  );
};

/** What an HTTP/1.1 request gets from a server that speaks only HTTP/2: a refused handshake, or binary frames. */
const SIGNS_OF_HTTP2 = /NO_APPLICATION_PROTOCOL|^HPE_|^UND_ERR_SOCKET$|^ECONNRESET$/;
const VERSION_NOT_SUPPORTED = 505;

/** Speaks HTTP/1.1, and HTTP/2 to an origin that turns out to speak nothing else. */
export function undiciTransport(timeout: number): Transport {
  const dispatchers = new Map<string, Dispatcher>();
  /** For each origin that has answered, whether it took HTTP/2. */
  const needsHttp2 = new Map<string, boolean>();
  let closed = false;

  async function send(exchange: Exchange, http2: boolean): Promise<Reply> {
    const { guarded, origin } = exchange;
    const key = `${guarded} ${http2}`;
    let through = dispatchers.get(key);
    if (!through) {
      const connect = { timeout, ...(guarded && { lookup: publicLookup }), ...(http2 && HTTP2) };
      dispatchers.set(key, (through = openDispatcher(connect)));
    }
    const reply = await request(through, exchange);
    if (reply.status !== VERSION_NOT_SUPPORTED) needsHttp2.set(origin, http2);
    return http2 ? { ...reply, joinedHeaders: true } : reply;
  }

  /** If HTTP/2 fails too, it is the first failure that explains the trouble. */
  async function negotiate(exchange: Exchange): Promise<Reply> {
    const first = send(exchange, false);
    const wantsHttp2 = await first.then(
      ({ status }) => status === VERSION_NOT_SUPPORTED,
      (error: unknown) => SIGNS_OF_HTTP2.test(networkCodeOf(error)),
    );
    return wantsHttp2 && !closed ? send(exchange, true).catch(() => first) : first;
  }

  return {
    async send(exchange) {
      const http2 = needsHttp2.get(exchange.origin);
      const reply = await (http2 === undefined ? negotiate(exchange) : send(exchange, http2));
      return reply.headers['content-encoding'] ? decompress(reply, exchange) : reply;
    },
    async close() {
      closed = true;
      await Promise.all([...dispatchers.values()].map((dispatcher) => dispatcher.destroy()));
    },
  };
}

/** Uses `dispatch`, because the stream and the signal of undici's `request` add a fifth to the audit of a fast host. */
function request(through: Dispatcher, exchange: Exchange): Promise<Reply> {
  const { origin, path, headers, body, maxBytes, timeout } = exchange;
  return new Promise((resolve, reject) => {
    const chunks: Buffer[] = [];
    let length = 0;
    let status = 0;
    let received: Reply['headers'] = {};
    let running: Dispatcher.DispatchController | undefined;
    let late: Error | undefined;
    const timer = setTimeout(() => {
      late = new TransportError('DEADLINE');
      reject(late);
      running?.abort(late);
    }, timeout);
    const finish = (): void => {
      clearTimeout(timer);
      const content = Buffer.concat(chunks, Math.min(length, maxBytes));
      resolve({ status, headers: received, body: content, truncated: length > maxBytes });
    };
    through.dispatch(
      {
        origin,
        path,
        method: body ? 'POST' : 'GET',
        body,
        headers: { 'accept-encoding': ACCEPT_ENCODING, ...headers },
      },
      {
        onRequestStart(controller) {
          running = controller;
          if (late) controller.abort(late);
        },
        onResponseStart(_controller, statusCode, responseHeaders) {
          status = statusCode;
          received = responseHeaders;
        },
        onResponseData(controller, chunk) {
          chunks.push(chunk);
          length += chunk.length;
          if (length <= maxBytes) return;
          finish();
          controller.abort(new Error('Enough has been read.'));
        },
        onResponseEnd: finish,
        onResponseError(_controller, error) {
          clearTimeout(timer);
          reject(error);
        },
      },
    );
  });
}
