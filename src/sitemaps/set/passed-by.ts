import type { CheckRunner } from '../../findings/check-runner.js';
import { hasHttpScheme, originOf } from '../../model/url.js';
import { bareHostOf } from '../../site/url-map.js';
import type { SitemapSet } from '../sitemap-set.js';

/**
 * Withholds the verdict on a target whose robots.txt leads only to the sitemaps of another site, as a copy of a sister
 * site's does. All that was read may be sound, and none of it is about the target.
 */
export function withholdVerdictIfPassedBy({ sites, files }: SitemapSet, { coverage, templates }: CheckRunner): void {
  const listed = new Set(templates.list().map(({ template }) => bareHostOf(template)));
  for (const site of sites) {
    const { baseUrl, robots, reference, expectsRobots, hasGap } = site;
    if (reference || hasGap || !expectsRobots || baseUrl === undefined || robots?.state !== 'read') continue;
    const [line] = robots.robots.sitemaps;
    if (!line || listed.size === 0 || listed.has(bareHostOf(baseUrl))) continue;
    // Where the site's own sitemap lists another host, url/scope says so, or a --map is wanting.
    const hasOwnFile = files.some(({ site: owner, kind, location, http }) => {
      const place = http?.redirectedTo ?? location;
      return owner === site && kind !== 'index' && (!hasHttpScheme(place) || originOf(place) === originOf(baseUrl));
    });
    if (hasOwnFile) continue;
    site.whole = false;
    coverage.noVerdict(
      `No sitemap lists a page of ${baseUrl}: ${robots.location}:${line.line} names ${line.url}, which leads to the pages of another site. Name the site's own sitemap there, as in "Sitemap: ${baseUrl}sitemap.xml".`,
    );
  }
}
