import { UsageError } from '../model/errors.js';
import type { Hosting } from '../model/hosting.js';
import { fetchRedirects, listRedirecting } from '../model/redirects.js';
import { headerOf } from '../model/served.js';
import { Tokens } from '../model/tokens.js';
import { EFFECT_OF } from '../model/unchecked.js';
import { type Address, parseAddress, resolveAddress } from '../model/url.js';
import { type Answer, locationOf, type NoResponse, refuse } from './answer.js';
import { type Contact, ContactRules, type ContactedHost } from './contact.js';
import { FolderSites } from './folder-sites.js';
import { REDIRECT_STATUSES } from './hosting/host.js';
import type { Http, HttpOptions } from './http.js';
import type { MappedServer } from './mapped-server.js';
import type { Pacer } from './pacer.js';
import type { AccessSettings } from './settings.js';
import { TopPages } from './top-pages.js';
import type { Reply } from './transport.js';
import { rebase, type Route, UrlMap } from './url-map.js';

/** How many answers are kept to recognise the host. One is not enough, since a CDN may answer for robots.txt itself. */
const FIRST_ANSWERS = 5;

export interface GetOptions extends HttpOptions {
  /** Follow redirects. After a loop or too many of them, the answer is the last 3xx. */
  follow?: boolean;
}

/** Answers "what does this public URL return?" from folders and over HTTP, within the rules on contact. */
export class Web {
  readonly folders: FolderSites;
  readonly topPages = new TopPages();
  /** By public origin, the first few answers over HTTP, whose headers may tell the host. */
  readonly firstAnswers = new Map<string, Pick<Reply, 'headers'>[]>();
  readonly #offline: boolean;
  readonly #map: UrlMap;
  readonly #rules: ContactRules;
  readonly #tokens: Tokens;
  readonly #servers = new Map<Route | undefined, MappedServer>();
  #http: Promise<Http> | undefined;

  constructor(
    private readonly options: AccessSettings,
    contact: Contact,
  ) {
    for (const name of ['concurrency', 'rate', 'timeout'] as const) {
      if (!((options[name] ?? 1) > 0)) throw new UsageError(`--${name} must be more than 0.`);
    }
    if (!contact.offline && /[^ -~]/.test(options.userAgent ?? '')) {
      throw new UsageError('--user-agent must be one line of ASCII text.');
    }
    this.folders = new FolderSites(options, contact.asHosted ?? false, contact.projects);
    this.#offline = contact.offline;
    this.#map = new UrlMap(options.map);
    this.#rules = new ContactRules(options, contact);
    this.#tokens = new Tokens(contact.written ?? []);
  }

  /** Lets a folder answer for the URLs under `prefix`. */
  mount(prefix: string, folder: string): void {
    this.#map.mount(prefix, folder);
  }

  /** The host that the user named for a target. */
  namedHosting(target: string): Hosting | undefined {
    return this.options.hostingOf?.(target);
  }

  /** The mapped prefixes and mounted folders. */
  get routes(): readonly Route[] {
    return this.#map.routes;
  }

  /** The map entry or mounted folder that answers for a URL in normal form. */
  routeOf(href: string): Route | undefined {
    return this.#map.routeOf(href);
  }

  /** How a URL would be read; undefined when the run may not contact it. */
  reach(url: string): 'folder' | 'http' | undefined {
    const address = parseAddress(url);
    if (!address) return undefined;
    const route = this.#map.routeOf(address.href);
    if (route?.kind === 'folder') return 'folder';
    return !this.#offline && (route || this.#rules.permits(address.origin)) ? 'http' : undefined;
  }

  /** Whether every target is a public host, so that other public hosts may be contacted too. */
  async isOpen(): Promise<boolean> {
    return !this.#offline && this.#rules.isOpen();
  }

  /** See `UrlMap.toPublic`. */
  toPublic(url: string, from?: string): string {
    return this.#map.toPublic(url, from);
  }

  /** Sentences on the headers that the servers of `--map` turned out to need. */
  describeMaps(): string[] {
    return [...this.#servers.values()].flatMap((server) => server.describe());
  }

  /** For a URL in normal form that failed: what the server of its `--map` may need. */
  adviseOnMap(href: string): string | undefined {
    return this.#servers.get(this.#map.routeOf(href))?.advise(href);
  }

  /** What paces the requests for a URL. Hosts on one public address share it. Undefined when none would be made. */
  async pacerOf(url: string): Promise<Pacer | undefined> {
    const address = parseAddress(url);
    if (!address || this.reach(url) !== 'http') return undefined;
    const host = await this.#admitHost(mapToSource(address, this.#map.routeOf(address.href)));
    return 'kind' in host ? undefined : (await this.#client()).pacerOf(host);
  }

  /** Never throws for network trouble. Once the run is aborted, every HTTP answer is `unchecked`. */
  async get(url: string, options: GetOptions): Promise<Answer> {
    const first = await this.#getOnce(url, options);
    if (!options.follow || first.kind === 'unchecked') return first;
    const trail = await fetchRedirects<Answer>(first.url, first, locationOf, (next) => this.#getOnce(next, options));
    const { end, hops } = trail;
    if (end.kind === 'response') return { ...end, redirects: listRedirecting(first.url, trail) };
    if (EFFECT_OF[end.code] === 'failed') return end;
    return { ...end, reason: `it redirects to ${new URL(hops.at(-1) ?? '').origin}, and ${end.reason}` };
  }

  async close(): Promise<void> {
    const http = await this.#http?.catch(() => undefined);
    await http?.close();
  }

  async #getOnce(url: string, options: HttpOptions): Promise<Answer> {
    const address = parseAddress(url);
    if (!address) return refuse('it is not an http(s) URL');
    const { href } = address;
    const route = this.#map.routeOf(href);
    if (route?.kind === 'folder')
      return (await this.folders.open(route.source, route.prefix)).get(href, route.prefix, options.maxBytes);
    const source = mapToSource(address, route);
    const host = await this.#admitHost(source);
    if ('kind' in host) return host;
    const server = route && (await this.#serverOf(route, host));
    const ask = (path: string): Promise<Reply | NoResponse> => {
      const send = (added: ContactedHost['headers']): Promise<Reply | NoResponse> =>
        this.#ask({ ...host, headers: { ...added, ...host.headers } }, path, address.origin, options);
      return server ? server.ask(source.href, send) : send({});
    };
    let reply = await ask(source.path + source.query);
    const respelled = 'kind' in reply ? undefined : respelledPath(reply, source);
    if (respelled !== undefined) reply = await ask(respelled);
    if ('kind' in reply) return reply;
    this.topPages.offer(address, reply);
    const first = this.firstAnswers.get(address.origin) ?? [];
    if (first.length < FIRST_ANSWERS) this.firstAnswers.set(address.origin, [...first, { headers: reply.headers }]);
    const location = this.#locationOf(reply, address, source, server);
    return { kind: 'response', url: href, ...reply, redirects: [], location };
  }

  async #serverOf(route: Route, { headers }: ContactedHost): Promise<MappedServer | undefined> {
    if (!this.#servers.has(route)) {
      const { MappedServer } = await import('./mapped-server.js');
      // Another request may have come first in the meantime.
      if (!this.#servers.has(route)) this.#servers.set(route, new MappedServer(route, headers));
    }
    return this.#servers.get(route);
  }

  /** The one place where a token is in the clear: it goes into the request, and is taken out of the reply. */
  async #ask(host: ContactedHost, path: string, origin: string, options: HttpOptions): Promise<Reply | NoResponse> {
    const http = await this.#client();
    const tokens = this.#tokens;
    if (tokens.isEmpty) return http.get(host, path, options);
    const reply = await http.get(host, tokens.reveal(path, [origin, host.origin]), options);
    if ('kind' in reply) return reply;
    return (await import('./masked-reply.js')).maskReply(reply, tokens, host.origin, options.maxBytes);
  }

  /** The public URL that a redirect leads to. */
  #locationOf(reply: Reply, asked: Address, source: Address, server?: MappedServer): string | undefined {
    const header = headerOf(reply, 'location');
    if (header === '' || !REDIRECT_STATUSES.includes(reply.status)) return undefined;
    // Header bytes arrive as Latin-1, and servers do put raw UTF-8 there.
    const reference = header.replace(/[\x80-\xff]/g, (byte) => `%${byte.charCodeAt(0).toString(16)}`);
    const target = resolveAddress(reference, source.href)?.href;
    if (target === undefined) return undefined;
    const onSource = server?.onSource(target) ?? target;
    const mapped = this.toPublic(onSource, asked.href);
    // A path that leaves the mapped prefix is meant for the public origin.
    return mapped === onSource ? resolveAddress(reference, asked.href)?.href : mapped;
  }

  async #admitHost({ origin }: Address): Promise<ContactedHost | NoResponse> {
    return this.#offline ? refuse('this command makes no requests') : this.#rules.host(origin);
  }

  #client(): Promise<Http> {
    this.#http ??= import('./http.js').then(({ Http }) => new Http(this.options));
    return this.#http;
  }
}

function mapToSource(address: Address, route: Route | undefined): Address {
  return (route && parseAddress(rebase(address.href, route.prefix, route.source))) ?? address;
}

/**
 * The path to ask for instead, if a redirect only changes the spelling of escapes, as from `%C3%A9` to `%c3%a9`. The
 * run itself put the URL into normal form, so such a redirect is no fault of the sitemap.
 */
function respelledPath(reply: Reply, source: Address): string | undefined {
  const target = REDIRECT_STATUSES.includes(reply.status) ? URL.parse(headerOf(reply, 'location'), source.href) : null;
  if (!target || parseAddress(target.href)?.href !== source.href) return undefined;
  const path = target.pathname + target.search;
  return path === source.path + source.query ? undefined : path;
}
