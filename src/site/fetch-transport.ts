import { leaveUndecoded, readCapped, type Transport, TransportError } from './transport.js';
import { networkCodeOf } from './trouble.js';

/** The codes of zlib, brotli and zstd, which Node's `fetch` passes on. */
const DECODING_ERROR = /^(Z_|ERR__ERROR_|ZSTD_)/;

/** Sends through the caller's `fetch`, which also sees to proxies and decompression. */
export function fetchTransport(fetch: typeof globalThis.fetch): Transport {
  const open = new Set<AbortController>();
  return {
    async send(exchange) {
      const { origin, path, headers, body, maxBytes, timeout } = exchange;
      const controller = new AbortController();
      const { signal } = controller;
      const timer = setTimeout(() => controller.abort(new TransportError('DEADLINE')), timeout);
      const request = async (): ReturnType<Transport['send']> => {
        const response = await fetch(origin + path, {
          headers,
          redirect: 'manual',
          signal,
          ...(body && { method: 'POST', body }),
        });
        const head = { status: response.status, headers: Object.fromEntries(response.headers), joinedHeaders: true };
        try {
          return { ...head, ...(await readCapped(response.body ?? [], maxBytes)) };
        } catch (error) {
          if (!DECODING_ERROR.test(networkCodeOf(error))) throw error;
          const coding = response.headers.get('content-encoding') ?? '';
          return leaveUndecoded({ ...head, body: Buffer.alloc(0), truncated: false }, coding, exchange);
        }
      };
      open.add(controller);
      try {
        // The deadline holds even for a `fetch` that ignores its signal.
        return await new Promise((resolve, reject) => {
          signal.addEventListener('abort', () => reject(signal.reason as Error));
          request().then(resolve, reject);
        });
      } finally {
        clearTimeout(timer);
        open.delete(controller);
      }
    },
    close() {
      for (const controller of open) controller.abort();
      return Promise.resolve();
    },
  };
}
