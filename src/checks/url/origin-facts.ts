import { isPrivateHost } from '../../model/hosts.js';
import type { SitemapFile } from '../../model/sitemap-file.js';
import type { Remark } from '../sitemap-check.js';

let last = { origin: '', isPrivate: false };

/** Remembers the last answer, because entries come in long runs on one origin. */
export function isPrivateOrigin(origin: string): boolean {
  if (origin !== last.origin) last = { origin, isPrivate: isPrivateHost(new URL(origin).hostname) };
  return last.isPrivate;
}

/** What is wrong with listing a URL of this origin in this file, if anything. */
export function scopeRemark(origin: string, file: SitemapFile, namedOrigins: ReadonlySet<string>): Remark | undefined {
  if (file.scope.has(origin) || file.scope.size === 0) return undefined;
  // That is url/private-host.
  if (isPrivateOrigin(origin) && !namedOrigins.has(origin)) return undefined;
  const [site = ''] = file.scope;
  const [scheme, host = ''] = origin.split('://');
  const [, siteHost = ''] = site.split('://');
  const bare = (name: string): string => name.replace(/^www\./, '');
  let reason = `are on ${origin}`;
  if (host === siteHost) reason = `use ${scheme ?? ''}`;
  else if (bare(host) === bare(siteHost)) reason = host.startsWith('www.') ? 'add www' : 'lack www';
  return { message: `The URL is on ${origin}, but this sitemap speaks for ${site}.`, reason };
}
