import { resolve } from 'node:path';
import { placeOfMention } from '../../checks/report.js';
import type { FindingLog } from '../../findings/finding-log.js';
import { originOf } from '../../model/url.js';
import type { Web } from '../../site/web.js';
import { pathUnder, urlOfPath } from '../discovery/directory.js';
import type { PlannedSite } from '../discovery/plan.js';
import type { DiscoveredSitemap } from '../discovery/discovered-sitemap.js';

/**
 * A folder's sitemaps are found by their paths, before its base URL is certain. Once it is, this holds the address by
 * which each was named against the one at which it is published.
 */
export function checkAddresses(
  site: PlannedSite,
  sitemaps: readonly DiscoveredSitemap[],
  web: Web,
  findings: FindingLog,
): void {
  for (const { source, parents } of sitemaps) {
    const { path, url, mention, isRouted } = source;
    if (isRouted) continue;
    const meant = path === undefined ? undefined : urlOfPath(site, path);
    if (!mention || !url || !path || !meant || url === meant) continue;
    if (resolve(pathUnder(site, url) ?? '') === resolve(path)) continue;
    const fromRobots = parents.length === 0;
    if (originOf(url) !== originOf(meant)) {
      // An entry of an index is for url/scope to judge, and a map says that the other host is meant.
      if (fromRobots && !web.routeOf(url)) site.misaddressed.push({ ...mention, meant });
    } else if (!site.pathIsGuessed && (!fromRobots || site.robots)) {
      const message = `${url} does not exist: ${path} is published as ${meant}.`;
      findings.reporter('file/unreadable')({
        ...placeOfMention(mention),
        subject: url,
        message,
        remedy: `Name the sitemap as ${meant}.`,
      });
    }
  }
}
