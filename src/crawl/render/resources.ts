import type { Request } from 'playwright-core';
import { LIMITS } from '../../model/limits.js';
import type { UncheckedPage } from '../../model/page.js';
import { fetchRedirects } from '../../model/redirects.js';
import { headerOf, type Served } from '../../model/served.js';
import { originOf, parseAddress } from '../../model/url.js';
import type { SiteAccess } from '../../site/access.js';
import { requestIfAllowed } from '../request.js';
import type { Miss } from './missed.js';

/** What the browser gets, and what is wrong with it. A file that is cut off has both. */
export interface Answer {
  resource?: Resource;
  miss?: Miss;
}

interface Resource {
  status: number;
  headers: Record<string, string>;
  body: Buffer;
}

/** Nothing else can change what a page tells a search engine. */
const NEEDED = new Set(['script', 'stylesheet', 'fetch', 'xhr']);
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
  readonly #cache = new Map<string, { answer: Promise<Answer>; bytes: number }>();
  #bytes = 0;

  constructor(private readonly access: SiteAccess) {}

  /** Empty for what a page does without: images, fonts, frames, beacons, and prefetches of other pages. */
  async get(request: Request, pageUrl: string): Promise<Answer> {
    const url = parseAddress(request.url())?.href;
    const asked = Object.entries(request.headers());
    const isPrefetch = asked.some(
      ([name, value]) => name.endsWith('-prefetch') || (name.endsWith('purpose') && value.includes('prefetch')),
    );
    if (!url || !NEEDED.has(request.resourceType()) || isPrefetch) return {};
    const headers = Object.fromEntries(asked.filter(([name]) => !OWN_REQUEST_HEADERS.test(name)));
    headers.referer = `${originOf(pageUrl)}/`;
    const method = request.method();
    const isScript = request.resourceType() === 'script';
    if (method === 'GET')
      return this.#remember(JSON.stringify([url, headers, isScript]), () => this.#fetch(url, headers, isScript));
    // Googlebot sends POST too, and GraphQL needs it. The other methods only change things.
    if (method === 'POST') return this.#fetch(url, headers, isScript, request.postDataBuffer() ?? Buffer.alloc(0));
    return { miss: { url, reason: `${method} requests are not sent`, forGoogleToo: true } };
  }

  async #remember(key: string, fetch: () => Promise<Answer>): Promise<Answer> {
    const known = this.#cache.get(key);
    const entry = known ?? { answer: fetch(), bytes: 0 };
    this.#cache.delete(key);
    this.#cache.set(key, entry);
    const answer = await entry.answer;
    if (known || this.#cache.get(key) !== entry) return answer;
    // A failure may pass, and a refusal costs no request.
    if (!answer.resource) this.#cache.delete(key);
    else this.#bytes += entry.bytes = answer.resource.body.length + ENTRY_BYTES;
    for (const [oldest, { bytes }] of this.#cache) {
      if (this.#bytes <= CACHE_BYTES) break;
      this.#cache.delete(oldest);
      this.#bytes -= bytes;
    }
    return answer;
  }

  /** Redirects are followed here, since the browser would follow them over a network that it does not have. */
  async #fetch(first: string, asked: Record<string, string>, isScript: boolean, content?: Buffer): Promise<Answer> {
    const script = { headers: asked, body: content };
    const ask = (url: string, from?: Served | UncheckedPage): Promise<Served | UncheckedPage> => {
      if (from && 'status' in from && from.status < 307) script.body = undefined;
      // A key that the page meant for one host is not for the next.
      if (from && originOf(from.url) !== originOf(url)) script.headers = { accept: '*/*' };
      return requestIfAllowed(this.access, url, { maxBytes: LIMITS.pageBytes, script });
    };
    const targetOf = (answer: Served | UncheckedPage): string | undefined =>
      'code' in answer ? undefined : answer.location;
    const { end, fault } = await fetchRedirects(first, await ask(first), targetOf, ask);
    if (fault) return { miss: siteFault(first, 'failing', 'it redirects without end') };
    const { url } = end;
    if ('code' in end) {
      const { code, reason } = end;
      return {
        miss: code === 'blocked' ? siteFault(url, code, reason) : { url, reason, isUnanswered: code === 'no-answer' },
      };
    }
    const passed = Object.keys(end.headers).filter((name) => PASSED_RESPONSE_HEADERS.test(name));
    const headers = Object.fromEntries(passed.map((name) => [name, headerOf(end, name)]));
    return { resource: { status: end.status, headers, body: end.body }, miss: findMiss(end, isScript) };
  }
}

function findMiss(served: Served, isScript: boolean): Miss | undefined {
  const { url, status, truncated } = served;
  if (status >= 400) return siteFault(url, 'failing', `it answers ${status}`);
  if (truncated) return siteFault(url, 'too-large', 'it is over 2 MB, and the rest is cut off');
  // The host of a single-page app answers with the app's page for a script that is missing.
  const isPage = isScript && /^\s*<(!doctype|html)/i.test(served.body.toString('latin1', 0, 100));
  return isPage ? siteFault(url, 'failing', 'it answers with a page of HTML') : undefined;
}

function siteFault(url: string, fault: Miss['fault'], reason: string): Miss {
  return { url, reason, fault, forGoogleToo: true };
}
