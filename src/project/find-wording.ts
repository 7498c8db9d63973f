import { join, resolve } from 'node:path';
import { type FoundSite, listOutputs } from './find-build.js';
import { asShellWord, commandOfScript, findBuildCommand, inDirectory } from './find-commands.js';
import { hasSitemap } from './find-contents.js';

const NAME_IT = 'name the built folder, or list "targets" in the config';

/** One line on the folders that were found, and why. */
export function describeBuilds(sites: readonly FoundSite[]): string {
  const builds = sites.flatMap((site) => {
    if (site.state !== 'built') return [];
    const { root, folder, project, publishedBy } = site;
    if (resolve(folder) === resolve(root)) return `${nameOf(folder)} (published as it is)`;
    if (publishedBy !== undefined) return `${folder} (published by ${publishedBy})`;
    return `${folder} (${project ? `built by ${project.generator.name}` : 'the one folder with pages and a sitemap'})`;
  });
  return `Found ${builds.join(', ')}.`;
}

/** Why a site cannot be checked as a folder, and what to do. Undefined for one that can. */
export function describeObstacle(site: FoundSite): string | undefined {
  const { root, project } = site;
  const kind = project ? `The ${project.generator.name} site` : 'The site';
  const subject = `${kind} in ${nameOf(root)}`;
  switch (site.state) {
    case 'built':
      return undefined;
    case 'ambiguous':
      return `${site.folders.join(' and ')} each hold a built site. Name the one that is published, or list "targets" in the config.`;
    case 'served':
      return `${subject} has no build folder: its server makes the pages. Audit the live site: sitemapctl audit <public URL>`;
    case 'unbuilt':
      return `${subject} is not built yet. Build it with: ${inDirectory(root, findBuildCommand(root, project?.generator) ?? '')}`;
  }
}

/** For a directory in which no site was found. */
export function describeNoSite(root: string): string {
  const start = `No built site with a sitemap was found in ${nameOf(root)}.`;
  const [output] = listOutputs(root);
  if (output !== undefined)
    return `${start} ${output} has pages, but no sitemap at its top. To check it all the same, name it.`;
  const plainFiles = join(root, 'public');
  const files = hasSitemap(plainFiles)
    ? `\nTo check only the sitemap files, run: sitemapctl lint ${asShellWord(plainFiles)}`
    : '';
  const command = commandOfScript(root, 'build');
  return command === undefined
    ? `${start} Name what to check, such as a built folder, or list "targets" in the config.${files}`
    : `${start} If it is built elsewhere, ${NAME_IT}. Else build it with: ${inDirectory(root, command)}${files}`;
}

function nameOf(directory: string): string {
  return directory === '.' ? 'this folder' : directory;
}
