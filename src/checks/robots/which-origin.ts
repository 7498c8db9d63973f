import { isPreviewHost, isPrivateHost } from '../../model/hosts.js';
import type { SiteFacts } from '../context.js';
import type { Remark } from '../report.js';
import { isSampleOrigin } from '../url/origin-facts.js';

/**
 * For a folder whose robots.txt names its sitemap at `named`, while its URLs put it at `meant`. Nobody has said where
 * the site is, so either may be the one that is out of date.
 */
export function weighOrigins(named: string, meant: string, signs: NonNullable<SiteFacts['otherOrigins']>): Remark {
  const [inRobots, inSitemap] = [new URL(named).origin, new URL(meant).origin];
  const message = `robots.txt names the sitemap on ${inRobots}, but the sitemap's URLs are on ${inSitemap}.`;
  const [forRobots, forSitemap] = [findSignFor(inRobots, inSitemap, signs), findSignFor(inSitemap, inRobots, signs)];
  const rebuild = `with ${inRobots} as the site's URL`;
  if (forSitemap) return { message: `${message} ${forSitemap}`, remedy: `Write "Sitemap: ${meant}".` };
  // A canonical mostly comes from the same setting as the sitemap, so it tells something only where it differs.
  const sign =
    forRobots ?? (signs.canonical === inRobots ? `The home page's canonical is on ${inRobots} too.` : undefined);
  if (sign)
    return { message: `${message} ${sign}`, remedy: `Build the sitemap ${rebuild}, and leave robots.txt as it is.` };
  return {
    message,
    remedy: `One of the two is out of date. If the site is at ${inRobots}, build it ${rebuild}. If it is at ${inSitemap}, write "Sitemap: ${meant}".`,
  };
}

function findSignFor(
  origin: string,
  rival: string,
  { cname }: NonNullable<SiteFacts['otherOrigins']>,
): string | undefined {
  const [host, rivalHost] = [new URL(origin).hostname, new URL(rival).hostname];
  if (host === rivalHost)
    return origin.startsWith('https:') && rival.startsWith('http:') ? 'Sites move to https, and not back.' : undefined;
  const published = cname && new URL(cname).hostname;
  if (published === host || published === rivalHost) return published === host ? `CNAME names ${host}.` : undefined;
  return isMakeshift(rival) && !isMakeshift(origin)
    ? `${rivalHost} looks like a sample, local or preview host.`
    : undefined;
}

function isMakeshift(origin: string): boolean {
  const { hostname } = new URL(origin);
  return isSampleOrigin(origin) || isPrivateHost(hostname) || isPreviewHost(hostname);
}
