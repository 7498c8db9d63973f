import { existsSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { liesIn } from '../model/lies-in.js';
import { findBuild, type FoundSite, type Published } from './find-build.js';
import { findBuildScript } from './find-commands.js';
import { listDirectories, listMembers } from './workspace.js';

/** What the hosts' config files in a directory publish. */
export type ReadPublished = (directory: string) => Promise<Published[]>;

/** The site of a project, or those of its workspace. */
export async function findSites(root: string, readPublished: ReadPublished): Promise<FoundSite[]> {
  const findIn = async (directories: readonly string[]): Promise<FoundSite[]> => {
    const sites = await Promise.all(directories.map(async (one) => findBuild(one, await readPublished(one))));
    return sites.flat();
  };
  const own = await findIn([root]);
  // If the root itself is published, all that lies below it belongs to that one site.
  if (own.some(mayPublishItsRoot)) return own;

  const isSeparateSite = (site: FoundSite): boolean =>
    isRealSite(site) && (!mayPublishItsRoot(site) || existsSync(join(site.root, 'package.json')));
  const sites = withoutRepeats([
    ...own.filter(isRealSite),
    ...(await findIn(await listMembers(root))).filter(isSeparateSite),
  ]);
  if (sites.length > 0) return sites;
  if (own.length > 0) return own;
  const below = await findIn(listDirectories(root, 1).map((name) => join(root, name)));
  return withoutRepeats(below.filter((site) => site.project && isRealSite(site)));
}

/** Whether the site's root is itself the published folder, or one of the candidates for it. */
export function mayPublishItsRoot(site: FoundSite): boolean {
  const folders = site.state === 'ambiguous' ? site.folders : site.state === 'built' ? [site.folder] : [];
  return folders.some((folder) => resolve(folder) === resolve(site.root));
}

/** A plug-in or a library of components depends on a generator too, but has neither its config nor a script for it. */
function isRealSite(site: FoundSite): boolean {
  const { root, project } = site;
  if (!project || project.files.config) return true;
  return findBuildScript(root, project.generator) !== undefined;
}

/**
 * Drops repeats. A site can be found both from its own directory and from the one above, and one build may be copied
 * into another. A built site wins over an unbuilt one.
 */
function withoutRepeats(sites: readonly FoundSite[]): FoundSite[] {
  const configOf = ({ root, project }: FoundSite): string | undefined =>
    project?.files.config && resolve(root, project.files.config.path);
  const rankOf = (site: FoundSite): number => Number(site.state === 'built') * 2 + Number(!!site.project);
  const kept: FoundSite[] = [];
  for (const site of sites.toSorted((a, b) => rankOf(b) - rankOf(a))) {
    const config = configOf(site);
    const isCovered = kept.some((other) => {
      const isInside =
        other.state === 'built' && liesIn(site.state === 'built' ? site.folder : site.root, other.folder);
      // The top of a repository often has the host's config for a site further down.
      const awaitsOther =
        site.state === 'unbuilt' &&
        site.folder !== undefined &&
        liesIn(site.folder, other.root) &&
        liesIn(other.root, site.root);
      return isInside || awaitsOther || (config !== undefined && config === configOf(other));
    });
    if (!isCovered) kept.push(site);
  }
  return sites.filter((site) => kept.includes(site));
}
