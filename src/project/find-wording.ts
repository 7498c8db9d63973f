import { join, resolve } from 'node:path';
import { type FoundSite, isPublishedAsItIs, listOutputs } from './find-build.js';
import { asShellWord, commandOfScript, findBuildCommand, findStartCommand, inDirectory } from './find-commands.js';
import { hasSitemap } from './find-contents.js';
import type { SiteProject } from './site-project.js';
import { listDirectories } from './workspace.js';

const OR_LIST = 'or list "targets" in the config';
const URL = '<public URL>';

/** One line on the folders that were found, and why. */
export function describeBuilds(sites: readonly FoundSite[]): string {
  const builds = sites.flatMap((site) => {
    if (site.state !== 'built') return [];
    const { root, folder, project, publishedBy } = site;
    if (resolve(folder) === resolve(root)) return `${nameOf(folder)} (published as it is)`;
    if (publishedBy !== undefined) return `${folder} (published by ${publishedBy})`;
    return `${folder} (${project ? `built by ${project.generator.name}` : 'it has pages and a sitemap'})`;
  });
  return `Found ${builds.join(', ')}.`;
}

/** Why a site cannot be checked as a folder, and what to do. Undefined for one that can. */
export function describeObstacle(site: FoundSite): string | undefined {
  const { root, project } = site;
  const subject = `The ${project ? `${project.generator.name} ` : ''}site in ${nameOf(root)}`;
  switch (site.state) {
    case 'built':
      return undefined;
    case 'ambiguous':
      return `More than one folder holds a built site: ${site.folders.join(', ')}. Name the one that is published, ${OR_LIST}.`;
    case 'served':
      return `${subject} has no build folder, because its server makes the pages.\n${adviseOnServer(site.project)}${adviseOnPlainFiles(root)}`;
    case 'unbuilt':
      return `${subject} is not built yet${adviseOnOtherFolders(root)}. Build it with: ${buildCommandOf(site)}`;
  }
}

function buildCommandOf({ root, project }: Pick<FoundSite, 'root' | 'project'>): string {
  return inDirectory(root, findBuildCommand(root, project) ?? '');
}

function adviseOnServer(project: SiteProject): string {
  const { root, generator, files } = project;
  const live = `Audit the live site: sitemapctl audit ${URL}`;
  const server = generator.serverOf?.(files);
  if (!server) return live;
  const start = inDirectory(root, findStartCommand(root, server.command));
  // To cmd.exe, single quotes are plain text.
  const quoted = process.platform === 'win32' ? asShellWord(start) : `'${start}'`;
  const local = `sitemapctl audit ${URL} --map ${URL}=http://localhost:${server.port} --start ${quoted}`;
  return `${live}\nOr build it (${buildCommandOf({ root, project })}) and audit that: ${local}`;
}

/** A CI pipeline may have built into another folder by a flag, which no file of the project shows. */
function adviseOnOtherFolders(root: string): string {
  const others = listLikelyFolders(root);
  return others === undefined ? '' : ` (if ${others} is its build, name that)`;
}

function listLikelyFolders(root: string): string | undefined {
  const folders = listDirectories(root, 2).map((path) => join(root, path));
  return folders.filter(isPublishedAsItIs).slice(0, 5).join(' or ') || undefined;
}

function adviseOnPlainFiles(root: string): string {
  const folder = join(root, 'public');
  return hasSitemap(folder) ? `\nTo check only the sitemap files, run: sitemapctl lint ${asShellWord(folder)}` : '';
}

/** For a directory in which no site was found. */
export function describeNoSite(root: string): string {
  const start = `No built site with a sitemap was found in ${nameOf(root)}.`;
  const [output] = listOutputs(root);
  if (output !== undefined)
    return `${start} ${output} has pages, but no sitemap at its top. Name it to check it anyway.`;
  const guess = listLikelyFolders(root) ?? 'a built folder';
  const command = commandOfScript(root, 'build');
  const build = command === undefined ? '' : `\nIf it is not built yet, run: ${inDirectory(root, command)}`;
  return `${start} Name what to check, such as ${guess}, ${OR_LIST}.${build}${adviseOnPlainFiles(root)}`;
}

function nameOf(directory: string): string {
  return directory === '.' ? 'this folder' : directory;
}
