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
  if (forSitemap) return { message: `${message} ${forSitemap}`, remedy: `Write "Sitemap: ${meant}".` };
  const rebuild = `Build the sitemap with ${inRobots} as the site's URL, and leave robots.txt as it is.`;
  if (forRobots) return { message: `${message} ${forRobots}`, remedy: rebuild };
  // A canonical mostly comes from the same setting as the sitemap, so it tells something only where it differs. Even
  // then it is no proof: a site that was copied from another keeps both its robots.txt and its canonicals.
  if (signs.canonical === inRobots) {
    return {
      message: `${message} The home page's canonical agrees with robots.txt.`,
      remedy: `${rebuild} If the site is at ${inSitemap} after all, correct robots.txt and the canonicals instead.`,
    };
  }
  return {
    message,
    remedy: `One of the two is out of date. If the site is at ${inRobots}, build the sitemap with that as the site's URL. If it is at ${inSitemap}, make robots.txt name ${meant}.`,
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
