import { isSampleOrigin } from '../checks/url/origin-facts.js';
import { isPreviewHost, isPrivateHost } from '../model/hosts.js';
import type { StarterTarget } from '../options/starter.js';
import type { FoundSite } from '../project/find-build.js';
import { findSiteUrl, listsPage } from '../project/find-site-url.js';
import { findSites } from '../project/find-sites.js';
import { describeObstacle } from '../project/find-wording.js';
import { readCname } from '../site/hosting/cname.js';
import { readPublished } from '../site/hosting/published.js';

/** What a starter config can say of the project in the working directory. */
export interface Survey {
  targets: StarterTarget[];
  /** For each site that cannot be checked as it stands: why, and what to do. */
  obstacles: string[];
}

/** `baseUrl` is the URL that the user gave. Of several sites, it goes to the one that lists it. */
export async function surveyProject(baseUrl: string | undefined): Promise<Survey> {
  const sites = await findSites('.', readPublished);
  const targets = sites.flatMap((site) => {
    if (site.state !== 'built' && site.state !== 'unbuilt') return [];
    const isGiven =
      baseUrl !== undefined && site.state === 'built' && listsPage(site.folder, baseUrl.replace(/\/?$/, '/'));
    // Before a build, its folder is not certain. So the config names the project, which a run replaces by its build.
    const target = site.state === 'built' ? site.folder : site.root;
    return { target, baseUrl: isGiven ? baseUrl : findPublicUrl(site) };
  });
  if (baseUrl !== undefined && targets.length > 1 && !targets.some((one) => one.baseUrl === baseUrl)) {
    const names = targets.map(({ target }) => target).join(', ');
    const advice = `List the one that --base-url is for under "targets", or each with its own baseUrl.`;
    return { targets: [], obstacles: [`There are several sites here: ${names}. ${advice}`] };
  }
  return { targets, obstacles: sites.flatMap((site) => describeObstacle(site) ?? []) };
}

/** The URL to write into the config. A doubtful one is left out: a run would trust it, and report nothing about it. */
function findPublicUrl(site: FoundSite): string | undefined {
  const cname = readCname(site.state === 'built' ? site.folder : site.root)?.url;
  const url = findSiteUrl(site, cname);
  if (url === undefined || (cname !== undefined && cname !== url)) return undefined;
  const { origin, hostname, protocol } = new URL(url);
  const isDoubtful =
    protocol !== 'https:' || isSampleOrigin(origin) || isPrivateHost(hostname) || isPreviewHost(hostname);
  return isDoubtful ? undefined : url;
}
