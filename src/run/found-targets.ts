import { existsSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { UsageError } from '../model/errors.js';
import { liesIn } from '../model/lies-in.js';
import { quote } from '../model/wording.js';
import { listTargets, settingsOfTarget } from '../options/targets.js';
import type { LintOptions } from '../options/types.js';
import type { FoundSite } from '../project/find-build.js';
import { commandOfScript } from '../project/find-commands.js';
import { hasHomePage, hasSitemap } from '../project/find-contents.js';
import { findSites, mayPublishItsRoot } from '../project/find-sites.js';
import { describeBuilds, describeNoSite, describeObstacle } from '../project/find-wording.js';
import { readSiteProject } from '../project/site-project.js';
import { readPublished } from '../site/hosting/published.js';
import { isFolder } from '../site/url-map.js';

const PROJECT_FILES = ['package.json', 'pnpm-workspace.yaml', '.git'];

/** What a run checks. */
export interface TargetChoice<Options> {
  targets: string[];
  /** The options that were given. Each folder that was found has inherited the per-target settings of its project. */
  options: Options;
  /** Which folders were found, and why. */
  note?: string;
  /** A sentence for each site that was found and cannot be checked. */
  obstacles: string[];
  /** See `Contact`. */
  projects?: ReadonlyMap<string, string>;
}

/** Replaces each target that is a project by its built sites. With no target, the project is this folder. */
export async function replaceProjects<Options extends LintOptions>(
  given: readonly string[],
  options: Options,
  command: 'lint' | 'audit',
): Promise<TargetChoice<Options>> {
  const targets: string[] = [];
  const settings = listTargets(options);
  const found: FoundSite[] = [];
  const projects = new Map<string, string>();
  for (const target of given.length > 0 ? given : ['.']) {
    const all = given.length > 0 ? await findNamed(target) : await findHere();
    const sites = command === 'lint' ? all?.map(withSitemapsOfServer) : all;
    const folders = sites?.flatMap((site) => (site.state === 'built' ? site.folder : [])) ?? [target];
    targets.push(...folders);
    if (!sites) continue;
    found.push(...sites);
    // A host's files are looked for up to the working directory. For a project outside it, the search must end there.
    if (!liesIn(target, '.')) for (const folder of folders) projects.set(resolve(folder), resolve(target));
    const ofProject = settingsOfTarget(options, target);
    const lacking = folders.filter((folder) => !settings.some((one) => resolve(one.target) === resolve(folder)));
    if (lacking.length > 1 && (ofProject.baseUrl ?? ofProject.against) !== undefined) {
      throw new UsageError(
        `${ofProject.baseUrl === undefined ? '--against' : '--base-url'} is for one site, but ${lacking.join(' and ')} each hold one. Name one of them, or give each its own under "targets" in the config.`,
      );
    }
    settings.push(...lacking.map((folder) => ({ ...ofProject, target: folder })));
  }
  const obstacles = found.flatMap((site) => describeObstacle(site) ?? []);
  if (targets.length === 0) throw new UsageError(obstacles.join('\n'));
  const inOneLine = obstacles.map((text) =>
    `${text}\nOr name only the other sites, as "targets" in the config does.`.replace(/\.?\n/g, '. '),
  );
  if (found.length === obstacles.length) return { targets, options, obstacles: inOneLine };
  return {
    targets,
    options: { ...options, targets: settings },
    note: describeBuilds(found),
    obstacles: inOneLine,
    projects,
  };
}

/** For a folder of the config that does not exist: throws with the command that builds it, if that is known. */
export async function refuseUnbuilt(folder: string): Promise<void> {
  const sites = (await findSites('.', readPublished)).filter(({ root }) => liesIn(folder, root));
  const nearest = sites.at(-1);
  if (nearest?.state === 'unbuilt')
    throw new UsageError(`${quote(folder)} does not exist. ${describeObstacle(nearest) ?? ''}`);
}

/** Lets `lint` check the sitemaps that next-sitemap wrote into `public`, although the pages need a server. */
function withSitemapsOfServer(site: FoundSite): FoundSite {
  const folder = join(site.root, 'public');
  const isWritten = site.state === 'served' && site.project.generator.writesToPublic && hasSitemap(folder);
  return isWritten ? { ...site, state: 'built', folder } : site;
}

async function findHere(): Promise<FoundSite[]> {
  const sites = await findSites('.', readPublished);
  if (sites.length > 0) return sites;
  if (hasSitemap('.')) return [{ root: '.', state: 'built', folder: '.' }];
  throw new UsageError(describeNoSite('.'));
}

/** The sites of a target that is a project. Undefined for any other target, which is checked as it is. */
async function findNamed(target: string): Promise<FoundSite[] | undefined> {
  if (!isFolder(target)) return undefined;
  const root = join(target, '.');
  const hasOwnFiles = hasSitemap(root) || hasHomePage(root);
  const isProject =
    PROJECT_FILES.some((name) => existsSync(join(root, name))) ||
    readSiteProject(root) !== undefined ||
    (await readPublished(root)).length > 0;
  // Below a folder that was named as a site, docs/ or public/ is one of its sections.
  if (!isProject && (hasOwnFiles || resolve(root) !== resolve())) return undefined;

  const sites = await findSites(root, readPublished);
  if (sites.some((site) => site.root === root && mayPublishItsRoot(site))) return undefined;
  if (sites.length > 0) return sites;
  // It has a build script and no build. Checking it as a folder would find only its sources and fixtures.
  if (!hasSitemap(root) && commandOfScript(root, 'build') !== undefined) throw new UsageError(describeNoSite(root));
  return undefined;
}
