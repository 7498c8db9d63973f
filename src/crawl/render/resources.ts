import type { Request } from 'playwright-core';
import type { MissedResource, UncheckedPage } from '../../model/page.js';
import { fetchRedirects } from '../../model/redirects.js';
import { headerOf, type Served } from '../../model/served.js';
import { parseAddress } from '../../model/url.js';
import type { SiteAccess } from '../../site/access.js';
import { originOf } from '../../site/url-map.js';
import { requestIfAllowed } from '../request.js';

/** An answer for the browser. */
export interface Resource {
  status: number;
  headers: Record<string, string>;
  body: Buffer;
}

/** Nothing else can change what a page tells a search engine. */
const NEEDED = new Set(['script', 'stylesheet', 'fetch', 'xhr']);
const RESOURCE_BYTES = 20 * 2 ** 20;
const CACHE_BYTES = 100 * 2 ** 20;
/** Keeps the cache from filling with the keys of empty answers. */
const ENTRY_BYTES = 2048;
/** These belong to the run's transport, or would differ from page to page. */
const OWN_REQUEST_HEADERS =
  /^(accept-encoding|connection|content-length|cookie|host|keep-alive|referer|te|transfer-encoding|upgrade|user-agent|sec-.*)$/;
const PASSED_RESPONSE_HEADERS = /^(content-type|content-security-policy|access-control-.*|x-(?!frame-).*|vary|link)$/;

/** Answers the requests of rendered pages through the run's own transport, and fetches what they share only once. */
export class Resources {
  /** The one that was used last comes last. */
  readonly #cache = new Map<string, { answer: Promise<Resource | MissedResource>; bytes: number }>();
  #bytes = 0;

  constructor(private readonly access: SiteAccess) {}

  /** Undefined for what a page does without: images, fonts, frames, beacons, and prefetches of other pages. */
  get(request: Request, pageUrl: string): Promise<Resource | MissedResource> | undefined {
    const url = parseAddress(request.url())?.href;
    const asked = Object.entries(request.headers());
    const isPrefetch = asked.some(
      ([name, value]) => name.endsWith('-prefetch') || (name.endsWith('purpose') && value.includes('prefetch')),
    );
    if (!url || !NEEDED.has(request.resourceType()) || isPrefetch) return undefined;
    const headers = Object.fromEntries(asked.filter(([name]) => !OWN_REQUEST_HEADERS.test(name)));
    headers.referer = `${originOf(pageUrl)}/`;
    const method = request.method();
    if (method === 'GET') return this.#remember(JSON.stringify([url, headers]), () => this.#fetch(url, headers));
    // Googlebot sends POST too, and GraphQL needs it. The other methods only change things.
    if (method === 'POST') return this.#fetch(url, headers, request.postDataBuffer() ?? Buffer.alloc(0));
    return Promise.resolve({ url, reason: `${method} requests are not sent`, forGoogleToo: true });
  }

  async #remember(key: string, fetch: () => Promise<Resource | MissedResource>): Promise<Resource | MissedResource> {
    const known = this.#cache.get(key);
    const entry = known ?? { answer: fetch(), bytes: 0 };
    this.#cache.delete(key);
    this.#cache.set(key, entry);
    const answer = await entry.answer;
    if (known || this.#cache.get(key) !== entry) return answer;
    // A failure may pass, and a refusal costs no request.
    if (!('body' in answer)) this.#cache.delete(key);
    else this.#bytes += entry.bytes = answer.body.length + ENTRY_BYTES;
    for (const [oldest, { bytes }] of this.#cache) {
      if (this.#bytes <= CACHE_BYTES) break;
      this.#cache.delete(oldest);
      this.#bytes -= bytes;
    }
    return answer;
  }

  /** Redirects are followed here, since the browser would follow them over a network that it does not have. */
  async #fetch(first: string, asked: Record<string, string>, content?: Buffer): Promise<Resource | MissedResource> {
    const script = { headers: asked, body: content };
    const ask = (url: string, from?: Served | UncheckedPage): Promise<Served | UncheckedPage> => {
      if (from && 'status' in from && from.status < 307) script.body = undefined;
      // A key that the page meant for one host is not for the next.
      if (from && originOf(from.url) !== originOf(url)) script.headers = { accept: '*/*' };
      return requestIfAllowed(this.access, url, { maxBytes: RESOURCE_BYTES, script });
    };
    const targetOf = (answer: Served | UncheckedPage): string | undefined =>
      'code' in answer ? undefined : answer.location;
    const { end, fault } = await fetchRedirects(first, await ask(first), targetOf, ask);
    if (fault) return { url: first, reason: 'it redirects without end', forGoogleToo: true };
    const { url } = end;
    if ('code' in end) return { url, reason: end.reason, ...(end.code === 'blocked' && { forGoogleToo: true }) };
    if (end.truncated) return { url, reason: `it is larger than ${RESOURCE_BYTES / 2 ** 20} MiB` };
    const passed = Object.keys(end.headers).filter((name) => PASSED_RESPONSE_HEADERS.test(name));
    const headers = Object.fromEntries(passed.map((name) => [name, headerOf(end, name)]));
    return { status: end.status, headers, body: end.body };
  }
}
