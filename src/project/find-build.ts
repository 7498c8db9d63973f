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

/** The site of one directory. Every path in it includes `root`. */
export type FoundSite = { root: string; project?: SiteProject | undefined } & (
  | { state: 'built'; folder: string; publishedBy?: string | undefined }
  /** `folder` is where a host's config expects the build. */
  | { state: 'unbuilt'; folder?: string | undefined }
  /** It has no build folder: a server makes its pages. */
  | { state: 'served'; project: SiteProject }
  | { state: 'ambiguous'; folders: string[] }
);

/** Folders that only builds write. */
const OUTPUT_FOLDERS = ['dist', 'build', 'out', '_site', '.output/public', '.vercel/output/static'];
/** Folders that hold the site in some projects, and its sources in others. */
const OTHER_FOLDERS = 'public site docs www output public_html httpdocs htdocs'.split(' ');
/** These copy `public` into their build, so `public` holds only a part of the site. */
const BUNDLERS =
  /^(vite|react-scripts|@vue\/cli-service|@angular\/core|ember-cli|@rsbuild\/core|@remix-run\/dev|@react-router\/dev)$/;

/** The sites of this directory, without those of projects below it. Empty if it neither builds a site nor is one. */
export function findBuild(root: string, published: readonly Published[]): FoundSite[] {
  const project = readSiteProject(root);
  if (project) return [findWithGenerator(project, published)];
  const hosted = published.filter(({ folder }) => hasHomePage(folder) || hasSitemap(folder));
  const folders = [...new Set(hosted.map(({ folder }) => folder))];
  const file = hosted[0]?.file;
  // One config may list several sites. But if two configs disagree, one is out of date, and nothing shows which.
  if (folders.length > 1 && hosted.some((one) => one.file !== file)) return [{ root, state: 'ambiguous', folders }];
  if (folders.length > 0) return folders.map((folder) => ({ root, state: 'built', folder, publishedBy: file }));
  return [findWithoutGenerator(root, published) ?? []].flat();
}

function findWithGenerator(project: SiteProject, published: readonly Published[]): FoundSite {
  const { root, generator, files } = project;
  const built = (folder: string): FoundSite => ({ root, project, state: 'built', folder });
  // An old export may still be there, but it is not what the server would answer, so no build folder is looked for.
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

function findWithoutGenerator(root: string, published: readonly Published[]): FoundSite | undefined {
  const { scripts, dependencies } = readPackageJson(root);
  const hasBuild = 'build' in scripts;
  const outputs = listSites(root, OUTPUT_FOLDERS);
  if (isPublishedAsItIs(root)) return chooseOne(root, hasBuild && outputs.length > 0 ? outputs : [root, ...outputs]);
  const plainFiles = join(root, 'public');
  const isBundled = dependencies.some((name) => BUNDLERS.test(name)) && !existsSync(join(plainFiles, 'index.php'));
  // If the directory has hand-written pages of its own, docs/ or public/ is only a section of that site.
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

/** Whether a folder is a finished site, which needs no build. */
export function isPublishedAsItIs(folder: string): boolean {
  return holdsSite(folder) && !hasTemplates(folder);
}

/** The folders that only builds write, and that have pages. */
export function listOutputs(root: string): string[] {
  return distinct(OUTPUT_FOLDERS.flatMap((name) => withSiteSubfolders(join(root, name))).filter(hasHomePage));
}

/**
 * Whether a folder that a host's config publishes may be a source folder, because the config predates the generator.
 */
function mayHoldSources(root: string, folder: string): boolean {
  return resolve(folder) === resolve(root) || ['public', 'static'].includes(basename(folder));
}

function listSites(root: string, names: readonly string[]): string[] {
  const folders = names.flatMap((name) =>
    OUTPUT_FOLDERS.includes(name) ? withSiteSubfolders(join(root, name)) : join(root, name),
  );
  return distinct(folders.filter(isPublishedAsItIs));
}

/**
 * A folder, and those of its subfolders in which frameworks put the site, such as `client`. Angular uses
 * `<app>/browser`.
 */
function withSiteSubfolders(folder: string): string[] {
  const parts = ['client', 'browser', 'public', 'html'].map((name) => join(folder, name));
  return [folder, ...parts, ...listFolders(folder).map((name) => join(folder, name, 'browser'))];
}

/** Drops each folder that is a link to an earlier one, or lies inside an earlier one. */
function distinct(folders: readonly string[]): string[] {
  const real = folders.map((folder) => join(realpathSync.native(folder), sep));
  return folders.filter((_, at) => !real.slice(0, at).some((earlier) => real[at]?.startsWith(earlier)));
}
