import { isStrayPrivate } from '../../model/hosts.js';
import type { SitemapFile } from '../../model/sitemap-file.js';
import type { Remark } from '../report.js';

/** What starters and tutorials leave in the setting for the site's URL. A host under `.example` is used on purpose. */
const SAMPLE_HOST = new RegExp(
  [
    '(?:^|\\.)example\\.(?:com|org|net)\\.?$',
    '^your-docusaurus-',
    '^your-?(?:domain|site|web-?site|url|production)(?:-?(?:name|url|here|domain))?\\.(?!(?:.*\\.)?example\\b)',
    '^my-?(?:domain|site|website)\\.(?:com|org|net)$',
    '^(?:your-?)?user-?name\\.git(?:hub|lab)\\.io$',
    '^your-(?:app|project|site)(?:-name)?\\.(?:com|vercel\\.app|netlify\\.app|pages\\.dev|herokuapp\\.com)$',
    '\\.tld$',
  ].join('|'),
);

let last = { origin: '', isSample: false };

export function isSampleOrigin(origin: string): boolean {
  // Entries come in long runs on one origin.
  if (origin !== last.origin) {
    last = { origin, isSample: SAMPLE_HOST.test(new URL(origin).hostname.replace(/^www\./, '')) };
  }
  return last.isSample;
}

/** What a parser makes of `https://https://www.shop.example/`. */
export function hasSchemeAsHost(origin: string): boolean {
  return /\/\/https?$/.test(origin);
}

/** Punctuation that a URL parser lets through, but that no registered host name has. */
export function findHostTypo(origin: string): string | undefined {
  return /[!"$&'()*+,;=`{}~]/.exec(origin)?.[0];
}

/** What is wrong with listing a URL of this origin in this file, if anything. */
export function scopeRemark(origin: string, file: SitemapFile, namedOrigins: ReadonlySet<string>): Remark | undefined {
  if (file.scope.has(origin) || file.scope.size === 0) return undefined;
  // Those are url/private-host and url/invalid-characters.
  if (isStrayPrivate(origin, namedOrigins) || findHostTypo(origin)) return undefined;
  const [site = ''] = file.scope;
  const [listed, own] = [new URL(origin), new URL(site)];
  if (file.scopeFrom !== undefined) {
    return {
      message: `The URL is on ${origin}, but ${file.scopeFrom} has GitHub Pages publish the site at ${own.host}.`,
      reason: `are on ${origin}, and CNAME names ${own.host}`,
      remedy: `Build with ${site} as the site's URL. If the site is at ${origin}, correct or delete ${file.scopeFrom}.`,
    };
  }
  const message = `The URL is on ${origin}, but this sitemap speaks for ${site}.`;
  if (listed.hostname.replace(/^www\./, '') !== own.hostname.replace(/^www\./, '')) {
    const remedy = `If these pages belong here, build with ${site} as the site's URL. If not, move them to a sitemap of ${origin}, or name this one in that site's robots.txt.`;
    return { message, reason: `are on ${origin}`, remedy };
  }
  let reason = `are on ${origin}`;
  if (listed.host === own.host) reason = `use ${listed.protocol.slice(0, -1)}`;
  else if (listed.hostname === own.hostname) reason = `use ${listed.port ? `port ${listed.port}` : 'no port'}`;
  else if (listed.port === own.port) reason = listed.hostname.startsWith('www.') ? 'add www' : 'lack www';
  return {
    message,
    reason,
    remedy: `Write ${site} in place of ${origin}. The generator's setting for the site's URL usually decides it.`,
  };
}
