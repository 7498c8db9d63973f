import { headerOf } from '../model/served.js';
import type { Exchange, Reply } from './transport.js';

/** Only the status of a probe matters. */
const PROBE_BYTES = 64 * 1024;

/** Makes a request, and tells when it started and whether the answer was usable. */
type Probe = (exchange: Exchange) => Promise<{ start: number; well: boolean }>;

/** Tells a broken page from a host that fails or refuses, by asking again for a URL that the host has answered well. */
export class HostHealth {
  #exchange: Exchange | undefined;
  #rank = -1;
  #latest = { start: -Infinity, well: false };
  #probing: Promise<void> | undefined;

  constructor(private readonly probe: Probe) {}

  get hasAnswered(): boolean {
    return this.#exchange !== undefined;
  }

  /** Notes a usable answer to a request that started at `start`. */
  noteAnswer(exchange: Exchange, reply: Reply, start: number): void {
    const rank = rankAnswer(exchange, reply);
    if (rank < this.#rank) return;
    this.#rank = rank;
    this.#exchange = exchange;
    if (start > this.#latest.start) this.#latest = { start, well: true };
  }

  /** Whether the host has answered well after `time`. If no other page has shown that, one probe serves all callers. */
  async isWellSince(time: number): Promise<boolean> {
    while (this.#exchange && this.#latest.start < time) await (this.#probing ??= this.#askAgain(this.#exchange));
    return this.#latest.well;
  }

  async #askAgain(exchange: Exchange): Promise<void> {
    const outcome = await this.probe({
      ...exchange,
      headers: { 'cache-control': 'no-cache', ...exchange.headers },
      maxBytes: Math.min(exchange.maxBytes, PROBE_BYTES),
    });
    if (outcome.start >= this.#latest.start) this.#latest = outcome;
    this.#probing = undefined;
  }
}

/**
 * How well a URL shows that the host works. A page is best: files and redirects may still be served when the
 * application is down, or when a firewall stops pages.
 */
function rankAnswer({ path }: Exchange, reply: Reply): number {
  if (reply.status >= 300) return 0;
  // robots.txt is cheaper to ask for than a sitemap, and is no page even when a catch-all route answers it with HTML.
  if (path.endsWith('/robots.txt')) return 2;
  return /html/i.test(headerOf(reply, 'content-type')) && !/\.xml(\.gz)?$/.test(path) ? 3 : 1;
}
