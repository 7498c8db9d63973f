import { existsSync } from 'node:fs';
import { join, normalize, resolve } from 'node:path';
import { UsageError } from '../model/errors.js';
import { listTargets, settingsOfTarget } from '../options/targets.js';
import type { LintOptions } from '../options/types.js';
import type { FoundSite } from '../project/find-build.js';
import { commandOfScript } from '../project/find-commands.js';
import { hasHomePage, hasSitemap } from '../project/find-contents.js';
import { findSites, mayBeItself } from '../project/find-sites.js';
import { describeBuilds, describeNoSite, describeObstacle } from '../project/find-wording.js';
import { readSiteProject } from '../project/site-project.js';
import type { TargetChoice } from './choose-targets.js';
import { readPublished } from './published-folders.js';

const PROJECT_FILES = ['package.json', 'pnpm-workspace.yaml', '.git'];

/** Puts its built sites in the place of each target that is a project. With no target, the project is this folder. */
export async function replaceProjects<Options extends LintOptions>(
  given: readonly string[],
  options: Options,
): Promise<TargetChoice<Options>> {
  const targets: string[] = [];
  const settings = listTargets(options);
  const found: FoundSite[] = [];
  for (const target of given.length > 0 ? given : ['.']) {
    const sites = given.length > 0 ? await findNamed(target) : await findHere();
    const folders = sites?.flatMap((site) => (site.state === 'built' ? site.folder : [])) ?? [target];
    targets.push(...folders);
    if (!sites) continue;
    found.push(...sites);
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
  if (found.length === obstacles.length) return { targets, options, obstacles };
  return { targets, options: { ...options, targets: settings }, note: describeBuilds(found), obstacles };
}

async function findHere(): Promise<FoundSite[]> {
  const sites = await findSites('.', readPublished);
  if (sites.length > 0) return sites;
  if (hasSitemap('.')) return [{ root: '.', state: 'built', folder: '.' }];
  throw new UsageError(describeNoSite('.'));
}

/** Undefined where the target means itself. */
async function findNamed(target: string): Promise<FoundSite[] | undefined> {
  if (target === '' || !existsSync(`${target}/`)) return undefined;
  const root = join(normalize(target), '.');
  const hasOwnFiles = hasSitemap(root) || hasHomePage(root);
  const isProject =
    PROJECT_FILES.some((name) => existsSync(join(root, name))) ||
    readSiteProject(root) !== undefined ||
    (await readPublished(root)).length > 0;
  // Below a folder that was named as a site, docs/ or public/ is one of its sections.
  if (!isProject && (hasOwnFiles || resolve(root) !== resolve())) return undefined;

  const sites = await findSites(root, readPublished);
  if (sites.some((site) => site.root === root && mayBeItself(site))) return undefined;
  if (sites.length > 0) return sites;
  // Its sources and fixtures are no site.
  if (!hasSitemap(root) && commandOfScript(root, 'build') !== undefined) throw new UsageError(describeNoSite(root));
  return undefined;
}
