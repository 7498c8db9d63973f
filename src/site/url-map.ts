import { statSync } from 'node:fs';
import { exampleOfMap, guessBaseUrl } from '../model/bare-host.js';
import { UsageError } from '../model/errors.js';
import { hasBrokenLogin, maskUrl } from '../model/masked-url.js';
import { originOf, parseAddress } from '../model/url.js';
import { quote } from '../model/wording.js';

/** Where the URLs under a public prefix are read from. */
export interface Route {
  /** With a closing slash. */
  prefix: string;
  kind: 'folder' | 'http';
  /** A path, or a URL with a closing slash. */
  source: string;
}

/** The `map` option, and the folders that are targets. All URLs here are in normal form. */
export class UrlMap {
  /** Longest prefix first. */
  readonly routes: Route[] = [];

  constructor(map: Record<string, string> = {}) {
    for (const [from, to] of Object.entries(map)) {
      const broken = [from, to].find(hasBrokenLogin);
      if (broken !== undefined) throw brokenLoginError(broken);
      const prefix = parsePrefix(from);
      const source = parsePrefix(to);
      if (!prefix || (!source && !isFolder(to))) {
        const example = `as in --map ${exampleOfMap(maskUrl(from), isFolder(to) ? to : guessBaseUrl(maskUrl(to)))}`;
        throw new UsageError(
          prefix
            ? `The right side of --map must be a folder or a URL, ${example}. ${quote(maskUrl(to))} is neither.`
            : `The left side of --map must be a public URL, ${example}. Got ${quote(withoutPassword(from))}.`,
        );
      }
      this.#add(source ? { prefix, kind: 'http', source } : { prefix, kind: 'folder', source: to });
    }
  }

  mount(url: string, folder: string): void {
    const prefix = parsePrefix(url);
    if (prefix) this.#add({ prefix, kind: 'folder', source: folder });
  }

  routeOf(href: string): Route | undefined {
    return this.routes.find(({ prefix }) => isUnderPrefix(href, prefix));
  }

  /**
   * The public URL that a URL on a map destination stands for, and any other URL as it is. Several prefixes can share
   * a destination, so that of `from`, where the URL was seen, is tried first.
   */
  toPublic(url: string, from?: string): string {
    const href = parseAddress(url)?.href ?? '';
    const serves = (route: Route): boolean => route.kind === 'http' && isUnderPrefix(href, route.source);
    const likely = from === undefined ? undefined : this.routeOf(from);
    const route =
      likely && serves(likely)
        ? likely
        : this.routes.filter(serves).sort((a, b) => b.source.length - a.source.length)[0];
    return route && route.source !== route.prefix ? rebase(href, route.source, route.prefix) : url;
  }

  #add(route: Route): void {
    this.routes.push(route);
    this.routes.sort((a, b) => b.prefix.length - a.prefix.length);
  }
}

/** Moves a URL from under one prefix to under another. */
export function rebase(href: string, from: string, to: string): string {
  return to.slice(0, -1) + href.slice(from.length - 1);
}

/** `/docs` and `/docs?page=2` are under `/docs/`; `/docs-old` is not. */
export function isUnderPrefix(href: string, prefix: string): boolean {
  if (href.startsWith(prefix)) return true;
  const bare = prefix.length - 1;
  return (href.length === bare || href[bare] === '?') && href.startsWith(prefix.slice(0, bare));
}

/** `http://shop.example` and `https://www.shop.example/a` are on one site. */
export function bareHostOf(url: string): string {
  return originOf(`${url}/`).replace(/^https?:\/\/(www\.)?/, '');
}

/** In normal form, with a closing slash. Undefined unless it is an absolute URL without a query. */
export function parsePrefix(url: string): string | undefined {
  const address = parseAddress(url.trim());
  return address && !address.query && !hasBrokenLogin(url.trim()) ? address.href.replace(/\/?$/, '/') : undefined;
}

export function isFolder(path: string): boolean {
  try {
    return statSync(path, { throwIfNoEntry: false })?.isDirectory() ?? false;
  } catch {
    return false;
  }
}

export function brokenLoginError(url: string): UsageError {
  return new UsageError(
    `The login for ${quote(maskUrl(url))} has a character that ends a host name. Write / as %2F, ? as %3F, # as %23, \\ as %5C and @ as %40.`,
  );
}

/** `--map` is split at its first "=". If that is in a password, the left side has no "@" by which to find the login. */
function withoutPassword(from: string): string {
  return maskUrl(from).replace(/(?<=\/\/[^/:[]*:)(?!\d*(\/|$)).*/s, '…');
}
