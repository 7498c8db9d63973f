import { existsSync } from 'node:fs';
import { guessBaseUrl, urlOfBareHost } from '../model/bare-host.js';
import { UsageError } from '../model/errors.js';
import { hasBrokenLogin, maskUrl } from '../model/masked-url.js';
import { STDIN } from '../model/stdin.js';
import { Tokens } from '../model/tokens.js';
import { hasHttpScheme, parseAddress } from '../model/url.js';
import { quote } from '../model/wording.js';
import { listTargets } from '../options/targets.js';
import type { LintOptions } from '../options/types.js';
import type { Contact } from './contact.js';
import { brokenLoginError, parsePrefix } from './url-map.js';

/** What a run may read, with the secrets taken out of its targets. `offline` keeps it to files and folders. */
export function createContact(targets: string | readonly string[], { offline }: { offline: boolean }): Contact {
  const written = normalizeTargets(targets, { offline });
  return { targets: [...new Set(new Tokens(written).targets)], written, offline };
}

/** Each target as `-`, a path that exists or an absolute URL. A bare host name becomes its URL. */
export function normalizeTargets(targets: string | readonly string[], { offline }: { offline: boolean }): string[] {
  const all = [targets].flat();
  if (all.length === 0) throw new UsageError('Name something to read: a sitemap, a folder or, for audit, a site.');
  return [...new Set(all.map((target) => normalizeTarget(target, offline)))];
}

function normalizeTarget(target: string, offline: boolean): string {
  if (target === STDIN || existsSync(target)) return target;
  const shown = maskUrl(target);
  if (hasHttpScheme(target)) {
    if (offline) throw new UsageError(`lint reads local files only. For a URL, run: sitemapctl audit ${shown}`);
    if (hasBrokenLogin(target)) throw brokenLoginError(target);
    if (!parseAddress(target)) throw new UsageError(`${quote(shown)} is not a valid URL.`);
    return target;
  }
  const url = offline ? undefined : urlOfBareHost(target);
  if (url) return url;
  const host = shown.replace(/^[^/\\]+@/, '');
  if (!offline && !target.startsWith(host.replace(/\?.*/s, '')) && urlOfBareHost(host))
    throw new UsageError(`A login needs a full URL. Write https://<user>:<password>@${host}`);
  throw new UsageError(`${quote(shown)} does not exist. Check the path, or build the site first.`);
}

/** In normal form, with a closing slash. */
export function parseBaseUrl(text: string, name = '--base-url'): string {
  const prefix = parsePrefix(text);
  if (prefix) return prefix;
  const example = guessBaseUrl(maskUrl(text)) ?? 'https://www.shop.example/';
  throw new UsageError(`${name} must be an absolute URL such as ${example}, not ${quote(maskUrl(text))}.`);
}

/** The origins at which the user said the site is. */
export function listNamedOrigins(options: LintOptions, targets: readonly string[]): Set<string> {
  const sites = options.sites?.map(({ baseUrl }) => baseUrl) ?? [];
  const own = listTargets(options).flatMap(({ baseUrl, against }) => [baseUrl, against]);
  const urls = [options.baseUrl, options.against, ...own, ...sites, ...Object.keys(options.map ?? {}), ...targets];
  return new Set(urls.flatMap((url) => parseAddress(url ?? '')?.origin ?? []));
}
