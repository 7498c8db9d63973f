import { dirname, join, relative, resolve } from 'node:path';
import { liesIn } from '../model/lies-in.js';
import { listBuildFolders } from './find-commands.js';
import { findMarked, isBuiltOn, type Samples } from './marks.js';
import { readSiteProject, type SiteProject } from './site-project.js';

/** How far above the folder its project may lie. It is enough for `docs/.vitepress/dist/fr`. */
const MAX_LEVELS = 5;

/** The project around a folder, if its generator built that folder. */
export function findProjectOf(folder: string, samples: Samples): SiteProject | undefined {
  const marked = findMarked(samples);
  let root = resolve(folder);
  for (let level = 0; level <= MAX_LEVELS; level++, root = dirname(root)) {
    const project = readSiteProject(relative('.', root) || '.');
    if (!project) continue;
    const { generator } = project;
    if (marked && !isBuiltOn(generator, marked)) continue;
    const outputs = [...listBuildFolders(project), ...(generator.writesToPublic ? [join(root, 'public')] : [])];
    // The generator's marks would also fit a copy of some other site. So they count only for a folder that is the
    // project's root or lies directly in it.
    if (outputs.some((output) => liesIn(folder, output)) || (marked && level <= 1)) return project;
  }
  return undefined;
}
