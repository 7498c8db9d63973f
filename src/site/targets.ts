import { existsSync } from 'node:fs';
import { guessBaseUrl, urlOfBareHost } from '../model/bare-host.js';
import { UsageError } from '../model/errors.js';
import { STDIN } from '../model/stdin.js';
import { hasHttpScheme, parseAddress } from '../model/url.js';
import { quote } from '../model/wording.js';
import { listTargets } from '../options/targets.js';
import type { LintOptions } from '../options/types.js';
import type { Contact } from './contact.js';
import { parsePrefix } from './url-map.js';

/** What a run may read. `offline` keeps it to files and folders. */
export function createContact(targets: string | readonly string[], { offline }: { offline: boolean }): Contact {
  return { targets: normalizeTargets(targets, { offline }), offline };
}

/** Each target as `-`, a path that exists or an absolute URL. A bare host name becomes its URL. */
export function normalizeTargets(targets: string | readonly string[], { offline }: { offline: boolean }): string[] {
  const all = [targets].flat();
  if (all.length === 0) throw new UsageError('Name something to read: a sitemap, a folder or, for audit, a site.');
  return [...new Set(all.map((target) => normalizeTarget(target, offline)))];
}

function normalizeTarget(target: string, offline: boolean): string {
  if (target === STDIN || existsSync(target)) return target;
  if (hasHttpScheme(target)) {
    const shown = withoutLogin(target);
    if (offline) throw new UsageError(`lint reads local files only. For a URL, run: sitemapctl audit ${shown}`);
    if (!parseAddress(target)) throw new UsageError(`${quote(shown)} is not a valid URL.`);
    return target;
  }
  const url = offline ? undefined : urlOfBareHost(target);
  if (!url) throw new UsageError(`${quote(target)} does not exist. Check the path, or build the site first.`);
  return url;
}

export function withoutLogin(target: string): string {
  return target.replace(/^(https?:\/\/)[^/?#]*@/i, '$1');
}

/** In normal form, with a closing slash. */
export function parseBaseUrl(text: string, name = '--base-url'): string {
  const prefix = parsePrefix(text);
  if (prefix) return prefix;
  const example = guessBaseUrl(text) ?? 'https://www.shop.example/';
  throw new UsageError(`${name} must be an absolute URL such as ${example}, not ${quote(withoutLogin(text))}.`);
}

/** The origins at which the user said the site is. */
export function listNamedOrigins(options: LintOptions, targets: readonly string[]): Set<string> {
  const sites = options.sites?.map(({ baseUrl }) => baseUrl) ?? [];
  const own = listTargets(options).flatMap(({ baseUrl, against }) => [baseUrl, against]);
  const urls = [options.baseUrl, options.against, ...own, ...sites, ...Object.keys(options.map ?? {}), ...targets];
  return new Set(urls.flatMap((url) => parseAddress(url ?? '')?.origin ?? []));
}
