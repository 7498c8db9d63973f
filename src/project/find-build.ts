import { existsSync, realpathSync } from 'node:fs';
import { basename, join, resolve, sep } from 'node:path';
import { listBuildFolders } from './find-commands.js';
import { hasHomePage, hasOutput, hasSitemap, hasTemplates, holdsSite, isEmpty, listFolders } from './find-contents.js';
import { readPackageJson } from './package-json.js';
import { readSiteProject, type SiteProject } from './site-project.js';

/** A folder that a host's config file publishes. */
export interface Published {
  folder: string;
  file: string;
}

/** The site of one directory. All paths start where `root` does. */
export type FoundSite = { root: string; project?: SiteProject | undefined } & (
  | { state: 'built'; folder: string; publishedBy?: string | undefined }
  /** `folder` is what a host's config expects. */
  | { state: 'unbuilt'; folder?: string | undefined }
  /** Only its server makes its pages. */
  | { state: 'served'; project: SiteProject }
  | { state: 'ambiguous'; folders: string[] }
);

/** Only builds write these. */
const OUTPUT_FOLDERS = ['dist', 'build', 'out', '_site', '.output/public', '.vercel/output/static'];
/** In one project these hold the site, and in the next its sources. */
const OTHER_FOLDERS = 'public site docs www output public_html httpdocs htdocs'.split(' ');
/** Their build copies `public`, which so holds only a part of the site. */
const BUNDLERS =
  /^(vite|react-scripts|@vue\/cli-service|@angular\/core|ember-cli|@rsbuild\/core|@remix-run\/dev|@react-router\/dev)$/;

/** Empty where nothing shows that this very directory makes a site, or is one. */
export function findBuild(root: string, published: readonly Published[]): FoundSite[] {
  const project = readSiteProject(root);
  if (project) return [findOfGenerator(project, published)];
  const hosted = published.filter(({ folder }) => hasHomePage(folder) || hasSitemap(folder));
  const folders = [...new Set(hosted.map(({ folder }) => folder))];
  const file = hosted[0]?.file;
  // One config may list several sites. Of two configs that disagree, one is left over.
  if (folders.length > 1 && hosted.some((one) => one.file !== file)) return [{ root, state: 'ambiguous', folders }];
  if (folders.length > 0) return folders.map((folder) => ({ root, state: 'built', folder, publishedBy: file }));
  return [findUsual(root, published) ?? []].flat();
}

function findOfGenerator(project: SiteProject, published: readonly Published[]): FoundSite {
  const { root, generator, files } = project;
  const built = (folder: string): FoundSite => ({ root, project, state: 'built', folder });
  // An export that is left over from earlier settings is not what the server would answer.
  if (!generator.build || generator.serverOf?.(files))
    return isPublishedAsItIs(root) ? built(root) : { root, project, state: 'served' };

  const folders = listBuildFolders(project);
  const withSitemap = folders.find(hasSitemap);
  if (withSitemap !== undefined) return built(withSitemap);
  const hosted = published.find(({ folder }) => !mayHoldSources(root, folder) && holdsSite(folder));
  if (hosted) return { root, project, state: 'built', folder: hosted.folder, publishedBy: hosted.file };
  // The run then reports that the build has no sitemap.
  const withoutSitemap = folders.findLast(hasHomePage) ?? folders.find(hasOutput);
  if (withoutSitemap !== undefined) return built(withoutSitemap);
  if (isPublishedAsItIs(root)) return built(root);
  return chooseOne(root, listSites(root, OUTPUT_FOLDERS), project) ?? { root, project, state: 'unbuilt' };
}

function findUsual(root: string, published: readonly Published[]): FoundSite | undefined {
  const { scripts, dependencies } = readPackageJson(root);
  const hasBuild = 'build' in scripts;
  const outputs = listSites(root, OUTPUT_FOLDERS);
  if (isPublishedAsItIs(root)) return chooseOne(root, hasBuild && outputs.length > 0 ? outputs : [root, ...outputs]);
  const plainFiles = join(root, 'public');
  const isBundled = dependencies.some((name) => BUNDLERS.test(name)) && !existsSync(join(plainFiles, 'index.php'));
  // Where the top has pages that nothing builds, docs/ or public/ is a section of that site.
  const hasSections = !hasBuild && !hasTemplates(root) && (hasHomePage(root) || hasSitemap(root));
  const others = hasSections ? [] : OTHER_FOLDERS.filter((name) => name !== 'public' || !isBundled);
  const found = chooseOne(root, distinct([...outputs, ...listSites(root, others)]));
  if (found || !hasBuild || listOutputs(root).length > 0) return found;

  const missing = published.find(({ folder }) => isEmpty(folder))?.folder;
  const wantsSitemap = hasSitemap(plainFiles) || dependencies.some((name) => /sitemap(?!ctl)/.test(name));
  const isUnbuilt = missing !== undefined || (isBundled && wantsSitemap) || hasTemplates(root);
  return isUnbuilt ? { root, state: 'unbuilt', folder: missing } : undefined;
}

function chooseOne(root: string, folders: string[], project?: SiteProject): FoundSite | undefined {
  const [folder, second] = folders;
  if (second !== undefined) return { root, project, state: 'ambiguous', folders };
  return folder === undefined ? undefined : { root, project, state: 'built', folder };
}

export function isPublishedAsItIs(folder: string): boolean {
  return holdsSite(folder) && !hasTemplates(folder);
}

/** The folders that only builds write, and that have pages. */
export function listOutputs(root: string): string[] {
  return distinct(OUTPUT_FOLDERS.flatMap((name) => withParts(join(root, name))).filter(hasHomePage));
}

/** A host's config may be left over from the time before the generator. */
function mayHoldSources(root: string, folder: string): boolean {
  return resolve(folder) === resolve(root) || ['public', 'static'].includes(basename(folder));
}

function listSites(root: string, names: readonly string[]): string[] {
  const folders = names.flatMap((name) =>
    OUTPUT_FOLDERS.includes(name) ? withParts(join(root, name)) : join(root, name),
  );
  return distinct(folders.filter(isPublishedAsItIs));
}

/** Frameworks with a server put the site in `client` or `browser`, and Angular puts that below the app's name. */
function withParts(folder: string): string[] {
  const parts = ['client', 'browser', 'public', 'html'].map((name) => join(folder, name));
  return [folder, ...parts, ...listFolders(folder).map((name) => join(folder, name, 'browser'))];
}

/** Without those that are a link to an earlier one, or lie in one. */
function distinct(folders: readonly string[]): string[] {
  const real = folders.map((folder) => join(realpathSync.native(folder), sep));
  return folders.filter((_, at) => !real.slice(0, at).some((earlier) => real[at]?.startsWith(earlier)));
}
