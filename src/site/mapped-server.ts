import { isIP } from 'node:net';
import { isDotlessHost } from '../model/hosts.js';
import { headerOf } from '../model/served.js';
import { resolveAddress } from '../model/url.js';
import type { NoResponse } from './answer.js';
import { REDIRECT_STATUSES } from './hosting/host.js';
import type { Reply } from './transport.js';
import { BROKE_OFF, FAILED_HANDSHAKE, UNTRUSTED_CERTIFICATE, WRONG_CERTIFICATE } from './trouble.js';
import { rebase, type Route } from './url-map.js';

/** What servers and gateways answer for a host name that they do not know. */
const REFUSING_STATUSES = [400, 401, 403, 404, 421, 503];
const REFUSING_FAULTS = [BROKE_OFF, FAILED_HANDSHAKE, UNTRUSTED_CERTIFICATE, WRONG_CERTIFICATE];
/**
 * After this many URLs for which the public `Host` made no answer better, the server is taken to ignore that header.
 */
const MAX_COMPARISONS = 12;
const PROTO = 'x-forwarded-proto';

type Headers = Record<string, string>;
type Outcome = Reply | NoResponse;

/** How much an answer looks like one of the site. */
const FIT = { refused: 0, redirected: 1, served: 2, namesSite: 3 };

/**
 * The server that a `--map` leads to, and the headers that it needs to answer as the public site.
 *
 * None is sent until the server shows the need. Development servers refuse a public `Host`, and some take
 * `X-Forwarded-Proto` to mean that they can be reached over TLS. A destination with a name of its own never gets the
 * public one, since a gateway that staging shares with production would then answer from production.
 */
export class MappedServer {
  readonly #public: URL;
  readonly #source: URL;
  /** The sets of headers that may be added, the smallest first. */
  readonly #choices: Headers[];
  #added: Headers = {};
  #comparisonsLeft: number;
  #hasServed = false;
  /** The first URL that the server redirected to itself with every set of headers. That is called a bounce here. */
  #bounced: string | undefined;

  /** `given` are the user's headers, which always stand. */
  constructor(
    private readonly route: Route,
    private readonly given: Headers,
  ) {
    const [site, source] = [(this.#public = new URL(route.prefix)), (this.#source = new URL(route.source))];
    const lacksTls = site.protocol === 'https:' && source.protocol === 'http:';
    const proto = lacksTls && !(PROTO in given) ? [{ [PROTO]: 'https' }] : [];
    const mayRename = namesOnlyAMachine(source.hostname) && source.hostname !== site.hostname && !('host' in given);
    this.#choices = mayRename ? [...proto, { ...proto[0], host: site.host }] : proto;
    this.#comparisonsLeft = mayRename ? MAX_COMPARISONS : 0;
  }

  /** `url` is on the server. `send` makes the request with these headers besides the user's. */
  async ask(url: string, send: (added: Headers) => Promise<Outcome>): Promise<Outcome> {
    const [used, mayCompare] = [this.#added, this.#comparisonsLeft > 0];
    const first = await send(used);
    const fit = this.#fitOf(first, url);
    const isBounced = this.#isBounce(first, url);
    const larger = this.#choices.slice(this.#choices.indexOf(used) + 1);
    const isInDoubt = mayCompare && fit < FIT.namesSite && (fit > FIT.refused || isRefusal(first));
    this.#hasServed ||= fit > FIT.refused;
    if (fit === FIT.namesSite) this.#comparisonsLeft = 0;
    for (const added of isBounced ? larger : isInDoubt ? larger.slice(-1) : []) {
      const other = await send(added);
      // After a bounce, any other answer is better, even a 404.
      const isPastBounce = isBounced && !('kind' in other) && !this.#isBounce(other, url);
      if (isPastBounce || this.#fitOf(other, url) > fit) return this.#adopt(added, other);
      this.#comparisonsLeft = isSameContent(first, other) ? 0 : this.#comparisonsLeft - 1;
    }
    if (isBounced) this.#bounced ??= rebase(url, this.route.source, this.route.prefix);
    return first;
  }

  /**
   * A server builds its redirects from the `Host` and scheme that it was sent. This restores its real origin in one.
   */
  onSource(href: string): string {
    const sent = { ...this.#added, ...this.given };
    const [url, source] = [new URL(href), this.#source];
    const name = sent.host === undefined ? source.hostname : sent.host.replace(/:\d+$/, '').toLowerCase();
    const isEcho =
      url.hostname === name &&
      (url.port === source.port || (url.port === '' && 'host' in sent)) &&
      (url.protocol === source.protocol || (PROTO in sent && url.protocol === this.#public.protocol));
    return isEcho && url.origin !== this.#public.origin ? source.origin + url.pathname + url.search : href;
  }

  /** Sentences for the report: the headers that were added, and what to try if they were not enough. */
  describe(): string[] {
    const { host, [PROTO]: proto } = this.#added;
    const lines = [host && `Host: ${host}`, proto && `X-Forwarded-Proto: ${proto}`].filter(Boolean).join(' and ');
    const sent = `${this.#source.origin} was sent ${lines}, without which it does not answer as ${this.#public.origin}.`;
    return [lines ? sent : [], (this.#bounced && this.advise(this.#bounced)) ?? []].flat();
  }

  /** For a public URL that failed: what the user can try, if the way to the server may be to blame. */
  advise(href: string): string | undefined {
    const bounces = this.#bounced === href || (this.#bounced !== undefined && !this.#hasServed);
    if (this.#hasServed && !bounces) return undefined;
    const { origin, protocol, hostname } = this.#source;
    const isUntried = !namesOnlyAMachine(hostname) && hostname !== this.#public.hostname && !('host' in this.given);
    const tips = [
      isUntried && `If it knows the site only by its public name, add --header 'Host: ${this.#public.host}'.`,
      bounces && protocol === 'http:' && 'If it insists on https, have --map lead to its https port.',
    ].filter(Boolean);
    const fault = bounces ? `redirects ${this.#bounced ?? ''} to itself` : 'served nothing';
    return tips.length > 0 ? [`${origin} ${fault}.`, ...tips].join(' ') : undefined;
  }

  #adopt(added: Headers, outcome: Outcome): Outcome {
    if (this.#choices.indexOf(added) > this.#choices.indexOf(this.#added)) this.#added = added;
    this.#hasServed = true;
    if ('host' in added) this.#comparisonsLeft = 0;
    return outcome;
  }

  #fitOf(outcome: Outcome, url: string): number {
    if ('kind' in outcome || outcome.status >= 400 || this.#isBounce(outcome, url)) return FIT.refused;
    if (outcome.status >= 300) return targetOf(outcome, url) === url ? FIT.refused : FIT.redirected;
    if (outcome.body.length === 0) return FIT.refused;
    const names = [this.#public.host, this.#source.host];
    return names.some((name) => outcome.body.includes(`//${name}`)) ? FIT.namesSite : FIT.served;
  }

  /** Whether it redirects to the very URL that was asked for, on the public host or with https. */
  #isBounce(outcome: Outcome, url: string): boolean {
    const target = targetOf(outcome, url);
    if (target === undefined || target === url) return false;
    const { hostname, protocol, pathname, search } = new URL(target);
    const isOf = (other: URL): boolean =>
      hostname === other.hostname && pathname + search === other.pathname + other.search;
    return (
      isOf(new URL(rebase(url, this.route.source, this.route.prefix))) || (protocol === 'https:' && isOf(new URL(url)))
    );
  }
}

/** Such as `127.0.0.1`, `localhost` or a container's name, which stand for a machine and not for a site on it. */
function namesOnlyAMachine(hostname: string): boolean {
  return isIP(hostname.replace(/^\[|]$/g, '')) !== 0 || isDotlessHost(hostname) || hostname === 'host.docker.internal';
}

function targetOf(outcome: Outcome, url: string): string | undefined {
  if ('kind' in outcome || !REDIRECT_STATUSES.includes(outcome.status)) return undefined;
  return resolveAddress(headerOf(outcome, 'location'), url)?.href;
}

function isRefusal(outcome: Outcome): boolean {
  if ('kind' in outcome) return REFUSING_FAULTS.includes(outcome.reason);
  if (outcome.status === 200) return outcome.body.length === 0;
  return REFUSING_STATUSES.includes(outcome.status) && headerOf(outcome, 'retry-after') === '';
}

function isSameContent(a: Outcome, b: Outcome): boolean {
  if ('kind' in a || 'kind' in b) return false;
  return a.status === 200 && b.status === 200 && a.body.length > 0 && a.body.equals(b.body);
}
