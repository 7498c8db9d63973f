import type { SiteFacts } from '../../checks/context.js';
import type { CoverageLog } from '../../findings/coverage-log.js';
import { counted } from '../../model/wording.js';
import type { SitemapSet } from '../sitemap-set.js';

/** Says what the reading of the sitemaps has yielded, which decides the checks that can run. */
export function recordEvidence({ files, sites, access: { robots } }: SitemapSet, coverage: CoverageLog): void {
  if (files.length > 0) coverage.have('sitemap');
  if (files.some(({ kind }) => kind !== 'text' && kind !== 'unknown')) coverage.have('xml');
  if (files.some(({ http }) => http)) coverage.have('http');
  if (files.some(({ http }) => http) || sites.some((site) => site.robots?.state === 'failing'))
    coverage.have('live-robots');
  if (sites.some(({ folder }) => folder !== undefined)) coverage.have('folder');

  const origins = new Set(files.flatMap(({ scope }) => [...scope]));
  const known = (origin: string): boolean => {
    const state = robots.peek(origin)?.state;
    const mayBeElsewhere = sites.some(
      (site) => site.robots === robots.peek(origin) && site.folder && !site.expectsRobots,
    );
    return state === 'read' || (state === 'missing' && !mayBeElsewhere);
  };
  const unknown = [...origins].filter((origin) => !known(origin));
  const hasAnswer = ({ robots: file, expectsRobots }: SiteFacts): boolean =>
    file?.state === 'read' || file?.state === 'failing' || (file?.state === 'missing' && expectsRobots);
  if (unknown.length < origins.size || sites.some(hasAnswer)) coverage.have('robots');
  if (unknown.length > 0)
    coverage.havePartly('robots', `the robots.txt of ${nameHosts(unknown)} was not read`, 'listing');
}

export function nameHosts(origins: readonly string[]): string {
  const rest = origins.length - 3;
  return origins.slice(0, 3).join(', ') + (rest > 0 ? ` and ${counted(rest, 'other host')}` : '');
}
