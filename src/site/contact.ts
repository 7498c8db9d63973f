import { lookup } from 'node:dns/promises';
import { isIP } from 'node:net';
import { unescape } from 'node:querystring';
import { guessBaseUrl } from '../model/bare-host.js';
import { UsageError } from '../model/errors.js';
import { isPrivateAddress, isPrivateHost } from '../model/hosts.js';
import { hasBrokenLogin, maskUrl } from '../model/masked-url.js';
import { memoize } from '../model/memoize.js';
import { parseAddress } from '../model/url.js';
import { quote } from '../model/wording.js';
import { noAnswer, type NoResponse, refuse } from './answer.js';
import type { AccessSettings } from './settings.js';

export interface Contact {
  /** What the user named: absolute http(s) URLs or local paths. They hold no login, and their tokens are masked. */
  targets: readonly string[];
  /** The same with their secrets, for making requests. Never show or store these. */
  written?: readonly string[];
  /** Only folders answer. */
  offline: boolean;
  /** Folders answer by the rules of their hosts, and not as plain files. */
  asHosted?: boolean;
  /** For a folder that was found in a project outside the working directory: that project's root. */
  projects?: ReadonlyMap<string, string>;
  /** The targets that are in memory, by name. */
  given?: ReadonlyMap<string, Buffer>;
}

/** An origin that the run may contact. */
export interface ContactedHost {
  origin: string;
  /** Empty when the name does not resolve here, as behind some proxies. */
  addresses: string[];
  isPublic: boolean;
  /** The user named it, so it may have a private address. */
  named: boolean;
  /** The user's headers, for a target or a map destination. */
  headers: Record<string, string>;
}

export const NOT_NAMED = 'the host is not one that this run may contact (see --map and --allow-host)';
export const UNRESOLVED = 'the host name does not resolve';
export const PRIVATE_ADDRESS = 'the host has a private address (see --allow-host)';

/** Decides which origins a run may contact, and which of them get the user's headers. */
export class ContactRules {
  readonly #headers = new Map<string, Record<string, string>>();
  /** Origins, `host:port` pairs and host names. */
  readonly #allowed = new Set<string>();
  readonly #targets: string[];
  /** Whether all targets are public: by their names at first, by their addresses after `isOpen`. */
  #open: boolean;
  #opened: Promise<boolean> | undefined;

  constructor(options: AccessSettings, { targets, written = targets, offline }: Contact) {
    const headers = offline ? {} : checkedHeaders(options.headers);
    const destinations = Object.values(options.map ?? {});
    for (const url of [...written, ...destinations].filter((text) => parseAddress(text))) {
      const { origin, username, password } = new URL(url);
      const login = (username || password) && Buffer.from(unescape(`${username}:${password}`)).toString('base64');
      this.#headers.set(origin, {
        ...(login && { authorization: `Basic ${login}` }),
        ...this.#headers.get(origin),
        ...headers,
      });
      this.#allowed.add(origin);
    }
    for (const previous of options.previousSites?.flatMap((site) => parseAddress(site) ?? []) ?? [])
      this.#allowed.add(previous.origin);
    for (const host of options.allowHost ?? []) this.#allowed.add(allowedName(host));
    this.#targets = targets.flatMap((target) => parseAddress(target)?.origin ?? []);
    this.#open =
      destinations.length === 0 &&
      targets.length > 0 &&
      this.#targets.length === targets.length &&
      !this.#targets.some((origin) => isPrivateHost(new URL(origin).hostname));
  }

  /** Whether public hosts that the user did not name may be contacted. */
  isOpen(): Promise<boolean> {
    this.#opened ??= (async () => {
      const hosts = this.#open ? await Promise.all(this.#targets.map((origin) => this.host(origin))) : [];
      return (this.#open &&= hosts.every((host) => 'isPublic' in host && host.isPublic));
    })();
    return this.#opened;
  }

  /** Judges by the name alone. `host` also checks the addresses. */
  permits(origin: string): boolean {
    return this.#isNamed(origin) || (this.#open && !isPrivateHost(new URL(origin).hostname));
  }

  /** The host, or why it may not be contacted. */
  readonly host = memoize((origin) => this.#admit(origin));

  #isNamed(origin: string): boolean {
    if (this.#allowed.has(origin)) return true;
    const { protocol, hostname, port } = new URL(origin);
    return (
      this.#allowed.has(hostname) || this.#allowed.has(`${hostname}:${port || (protocol === 'https:' ? 443 : 80)}`)
    );
  }

  async #admit(origin: string): Promise<ContactedHost | NoResponse> {
    const named = this.#isNamed(origin);
    const { hostname } = new URL(origin);
    if (!named && !(await this.isOpen())) return refuse(NOT_NAMED);
    if (!named && isPrivateHost(hostname)) return refuse(PRIVATE_ADDRESS);
    const addresses = await lookUpAddresses(hostname);
    const isPublic = !isPrivateHost(hostname) && !addresses.some(isPrivateAddress);
    if (!named && !isPublic) return refuse(PRIVATE_ADDRESS);
    // A name that does not resolve here might resolve to a private address at a proxy.
    if (!named && addresses.length === 0) return noAnswer(UNRESOLVED);
    return { origin, addresses, isPublic, named, headers: this.#headers.get(origin) ?? {} };
  }
}

async function lookUpAddresses(hostname: string): Promise<string[]> {
  const bare = hostname.replace(/^\[|]$/g, '');
  if (isIP(bare)) return [bare];
  const found = await lookup(bare, { all: true }).catch(() => []);
  return found.map(({ address }) => address);
}

function allowedName(text: string): string {
  const origin = parseAddress(text)?.origin;
  if (origin && !hasBrokenLogin(text)) return origin;
  const url = /^[^/*@?#\s]+\/?$/.test(text) ? URL.parse(`http://${text}`) : null;
  if (!url) {
    const shown = maskUrl(text);
    const example =
      URL.parse(guessBaseUrl(shown.replace('*', 'cdn').split(/[\s,]/)[0] ?? '') ?? '')?.host ?? 'cdn.shop.example';
    const got = shown === text ? ` Got ${quote(text)}.` : ' It takes no login or token.';
    throw new UsageError(`--allow-host takes one host or origin, such as ${example}.${got}`);
  }
  return url.hostname + (/:\d+(?=\/?$)/.exec(text)?.[0] ?? '');
}

/** The value of a header, with each `${NAME}` read from the environment. */
export function expandHeader(name: string, value: string): string {
  return value.replace(/\$\{(\w+)}/g, (_, variable: string) => {
    const found = process.env[variable];
    if (!found) throw new UsageError(`The ${name} header needs the environment variable ${variable}. Set it.`);
    return found;
  });
}

/** With names in lower case and `${NAME}` read from the environment. A value may be a secret, so no message shows one. */
function checkedHeaders(headers: Record<string, string> = {}): Record<string, string> {
  const entries = Object.entries(headers).map(([name, given]): [string, string] => {
    if (!/^[\w!#$%&'*+.^`|~-]+$/.test(name)) {
      throw new UsageError(`A header name has a character that HTTP forbids. Write --header 'Name: value'.`);
    }
    if (/^(connection|content-length|expect|keep-alive|transfer-encoding|upgrade)$/i.test(name)) {
      throw new UsageError(`The ${name} header belongs to the HTTP client and cannot be set. Leave it out.`);
    }
    const value = expandHeader(name, given);
    if (/[^\t -~\x80-\xff]/.test(value.trim())) {
      throw new UsageError(`The ${name} header has a line break or another character that HTTP forbids. Remove it.`);
    }
    return [name.toLowerCase(), value.trim()];
  });
  return Object.fromEntries(entries);
}
