import { join } from 'node:path';
import { judgeGate, UNLOCK } from '../../model/login-page.js';
import { parseAddress } from '../../model/url.js';
import { describeServerBuild, findTopScript } from '../../site/hosting/server-side.js';
import { isNamedAsSitemap } from './fetch.js';
import { type PlannedSite, USUAL_NAMES } from './plan.js';
import type { DiscoveredSitemap } from './discovered-sitemap.js';

/** For a folder without a sitemap, whose server may write one: why nothing can be said, and what to audit. */
export function adviseOnServer({ folder, baseUrl, host }: PlannedSite): string | undefined {
  if (folder === undefined || host?.options.hosting === 'static') return undefined;
  const script = findTopScript(folder);
  const fact = describeServerBuild(folder) ?? (script && `${script} makes its pages`);
  return (
    fact &&
    `There is no sitemap file, and ${fact}, so one may exist only while the server runs. Audit that: ${auditOfServer(baseUrl)}`
  );
}

function auditOfServer(site = '<public URL>'): string {
  return `sitemapctl audit ${site} --map ${site}=http://localhost:<port> --start '<command>'`;
}

/** For a site in which no sitemap was found. */
export function describeAbsence({ folder, baseUrl, target }: PlannedSite): {
  place: string;
  message: string;
  remedy: string;
} {
  const place = folder ?? baseUrl ?? target;
  const looked = folder
    ? 'no file in it is a urlset or an index'
    : `it has no ${USUAL_NAMES.slice(0, 3).join(', ')} or the like`;
  const message = `No sitemap was found at ${place}: no robots.txt names one, and ${looked}.`;
  const address = folder === undefined ? parseAddress(place) : undefined;
  const ofPage =
    address && address.path !== '/'
      ? ` If this is one page, and not a site, run: sitemapctl audit ${address.origin}`
      : '';
  const remedy = `Publish a sitemap as ${folder ? join(folder, 'sitemap.xml') : `${place}sitemap.xml`}, or name the one you have in robots.txt.${ofPage}`;
  return { place, message, remedy };
}

/** For a robots.txt that neither could be read nor is known to be missing. */
export function describeUnreadRobots({
  robots,
  folder,
  baseUrl,
}: PlannedSite): { location: string; reason: string } | undefined {
  if (robots?.state !== 'failing' && robots?.state !== 'unchecked') return undefined;
  const { location } = robots;
  // A host that gives no answer needs no more words.
  if (robots.state === 'unchecked' && folder === undefined) return { location, reason: robots.reason };
  const cause = robots.state === 'failing' ? `it answers ${robots.status}` : robots.reason;
  const advice =
    folder === undefined
      ? "Mend it, or give a sitemap's URL in place of the site's"
      : `Have the host serve that file, add --hosting static, or audit the server: ${auditOfServer(baseUrl)}`;
  return { location, reason: `${cause}, so the sitemaps that it names are unknown. ${advice}` };
}

/** The usual remedy would have the user publish a sitemap at the address of a page. */
export function adviseOnIndexEntry({ parents, source, fault }: DiscoveredSitemap): string | undefined {
  const isNoSitemap = fault?.check === 'file/not-a-sitemap' || fault?.check === 'file/unreadable';
  if (!isNoSitemap || parents.length === 0 || isNamedAsSitemap(source.mention?.url ?? '')) return undefined;
  return 'The index seems to list pages, and it may list only sitemaps. Write pages as <url> entries of a <urlset>.';
}

/** For a sitemap that redirects to this URL, if that asks for a password. */
export function adviseOnLogin(url: string): string | undefined {
  const wall = judgeGate(url);
  if (wall !== 'login') return wall && UNLOCK;
  return 'Serve the sitemap without a login, which engines do not have. If the whole site is still closed, open it first, or audit it with the cookie of a session in --header.';
}

/** The fault of a sitemap whose redirect ends at something else is that redirect. */
export function blameRedirect({ fault, file }: DiscoveredSitemap): DiscoveredSitemap['fault'] {
  const to = file.http?.redirectedTo;
  if (fault?.check !== 'file/not-a-sitemap' || to === undefined) return fault;
  const rule = file.http?.rule ? ` (${file.http.rule})` : '';
  return {
    check: fault.check,
    message: `The sitemap redirects to ${to}${rule}. ${fault.message}`,
    remedy:
      adviseOnLogin(to) ?? `Serve the sitemap at its address, and exempt it from the rule that redirects it to ${to}.`,
  };
}
