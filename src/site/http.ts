import { createRequire } from 'node:module';
import { OWN_AGENT } from '../model/robots.js';
import { DEFAULTS } from '../options/definitions.js';
import type { NoResponse } from './answer.js';
import type { ContactedHost } from './contact.js';
import { fetchTransport } from './fetch-transport.js';
import { HostClient } from './host-client.js';
import { type Pace, Pacer } from './pacer.js';
import type { AccessSettings } from './settings.js';
import type { Exchange, Reply, Transport } from './transport.js';

const PUBLIC_PACE: Pace = { connections: 4, rate: 10 };
const PRIVATE_PACE: Pace = { connections: 8, rate: Infinity };
const INTERRUPTED = 'the run was interrupted';

export interface HttpOptions extends Pick<Exchange, 'keepUndecoded'> {
  /** The body is cut here. */
  maxBytes: number;
  /** Only the status matters, so the server need not send more than `maxBytes`. */
  peek?: boolean;
  /** For the request of a rendered page: what that page adds to it. */
  script?: Pick<Exchange, 'headers' | 'body'>;
}

/** Fetches politely: within each host's pace, with bounded retries. */
export class Http {
  readonly #headers: Record<string, string>;
  readonly #timeout: number;
  /** By origin, and for public hosts by address too. */
  readonly #pacers = new Map<string, Pacer>();
  readonly #clients = new Map<string, HostClient>();
  #transport: Promise<Transport> | undefined;
  #closed: Promise<void> | undefined;
  readonly #onAbort = (): void => void this.close();

  constructor(private readonly options: AccessSettings) {
    const { version } = createRequire(import.meta.url)('sitemapctl/package.json') as { version: string };
    const userAgent = options.userAgent ?? `${OWN_AGENT}/${version} (sitemap checker)`;
    this.#headers = {
      'user-agent': userAgent,
      accept: 'text/html,application/xhtml+xml,application/xml;q=0.9,*/*;q=0.8',
    };
    // Timers overflow past 24 days.
    this.#timeout = Math.min((options.timeout ?? DEFAULTS.timeout) * 1000, 2 ** 31 - 1);
    if (options.signal?.aborted) this.#onAbort();
    else options.signal?.addEventListener('abort', this.#onAbort);
  }

  pacerOf({ origin, isPublic, addresses }: ContactedHost): Pacer {
    let pacer = this.#pacers.get(origin);
    if (pacer) return pacer;
    const shared = isPublic ? addresses : [];
    const usual = isPublic ? PUBLIC_PACE : PRIVATE_PACE;
    const { concurrency = usual.connections, rate = usual.rate, rateShares = 1 } = this.options;
    pacer = shared.map((address) => this.#pacers.get(address)).find(Boolean);
    pacer ??= new Pacer({ connections: concurrency, rate: rate / rateShares });
    for (const key of [origin, ...shared]) if (!this.#pacers.has(key)) this.#pacers.set(key, pacer);
    if (this.#closed) pacer.stop(INTERRUPTED);
    return pacer;
  }

  async get(host: ContactedHost, path: string, options: HttpOptions): Promise<Reply | NoResponse> {
    const { maxBytes, peek, script, keepUndecoded } = options;
    const headers = {
      ...this.#headers,
      ...(peek && { range: `bytes=0-${maxBytes - 1}`, accept: '*/*', 'accept-encoding': 'identity' }),
      ...script?.headers,
      ...host.headers,
    };
    const exchange = {
      origin: host.origin,
      path,
      headers,
      maxBytes,
      timeout: this.#timeout,
      guarded: !host.named,
      keepUndecoded,
    };
    const transport = await (this.#transport ??= this.#openTransport());
    const pacer = this.pacerOf(host);
    let client = this.#clients.get(host.origin);
    if (!client) this.#clients.set(host.origin, (client = new HostClient(transport, pacer)));
    await pacer.enter();
    try {
      return await (script ? client.relay({ ...exchange, body: script.body }) : client.get(exchange));
    } finally {
      pacer.leave();
    }
  }

  close(): Promise<void> {
    this.options.signal?.removeEventListener('abort', this.#onAbort);
    for (const pacer of this.#pacers.values()) pacer.stop(INTERRUPTED);
    this.#closed ??= Promise.resolve(this.#transport).then(
      (transport) => transport?.close(),
      () => undefined,
    );
    return this.#closed;
  }

  async #openTransport(): Promise<Transport> {
    if (this.options.fetch) return fetchTransport(this.options.fetch);
    return (await import('./undici-transport.js')).undiciTransport(this.#timeout);
  }
}
