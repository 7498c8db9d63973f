import { existsSync, realpathSync } from 'node:fs';
import { basename, join, resolve, sep } from 'node:path';
import { readPackageJson } from './find-commands.js';
import { hasHomePage, hasSitemap, hasTemplates, holdsSite, isEmpty, listFolders } from './find-contents.js';
import { readSiteProject, type SiteProject } from './site-project.js';

/** A folder that a host's config file publishes. */
export interface Published {
  folder: string;
  file: string;
}

/** The site of one directory. All paths start where `root` does. */
export type FoundSite = { root: string; project?: SiteProject | undefined } & (
  | { state: 'built'; folder: string; publishedBy?: string | undefined }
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

/** Undefined where nothing shows that this very directory makes a site, or is one. */
export function findBuild(root: string, published: readonly Published[]): FoundSite | undefined {
  const project = readSiteProject(root);
  const ofGenerator = project?.generator.build?.folders(project.files).map((folder) => join(root, folder)) ?? [];
  const ofHost = published.map(({ folder }) => folder);
  const built = (folder: string): FoundSite => {
    const publishedBy = ofGenerator.includes(folder) ? undefined : published[ofHost.indexOf(folder)]?.file;
    return { root, project, state: 'built', folder, publishedBy };
  };
  const oneOf = (folders: string[]): FoundSite | undefined =>
    folders.length > 1 ? { root, project, state: 'ambiguous', folders } : folders.map(built)[0];
  const isItself = holdsSite(root) && !hasTemplates(root);

  if (project && ofGenerator.length === 0) return isItself ? built(root) : { root, project, state: 'served' };
  if (project) {
    const folder =
      ofGenerator.find(hasSitemap) ??
      ofHost.find((one) => isOutput(root, one) && holdsSite(one)) ??
      // The run then reports that the build has no sitemap.
      ofGenerator.findLast(hasHomePage) ??
      ofGenerator.find((one) => !isEmpty(one)) ??
      (isItself ? root : undefined);
    if (folder !== undefined) return built(folder);
    return oneOf(listSites(root, OUTPUT_FOLDERS)) ?? { root, project, state: 'unbuilt', folder: ofGenerator.at(-1) };
  }

  const { scripts, dependencies } = readPackageJson(root);
  const hosted = oneOf(distinct(ofHost.filter((folder) => hasHomePage(folder) || hasSitemap(folder))));
  if (hosted) return hosted;
  if (isItself) return ('build' in scripts ? oneOf(listSites(root, OUTPUT_FOLDERS)) : undefined) ?? built(root);
  const plainFiles = join(root, 'public');
  const isBundled = dependencies.some((name) => BUNDLERS.test(name)) && !existsSync(join(plainFiles, 'index.php'));
  const usual = [...OUTPUT_FOLDERS, ...OTHER_FOLDERS.filter((name) => name !== 'public' || !isBundled)];
  const found = oneOf(listSites(root, usual));
  if (found) return found;
  const missing = ofHost.find(isEmpty);
  const isUnbuilt = 'build' in scripts && (missing !== undefined || (isBundled && hasSitemap(plainFiles)));
  return isUnbuilt ? { root, state: 'unbuilt', folder: missing } : undefined;
}

/** The folders that only builds write, and that have pages. */
export function listOutputs(root: string): string[] {
  return distinct(OUTPUT_FOLDERS.flatMap((name) => withParts(join(root, name))).filter(hasHomePage));
}

/** A host's config may be left over from the time before the generator. */
function isOutput(root: string, folder: string): boolean {
  return resolve(folder) !== resolve(root) && !['public', 'static'].includes(basename(folder));
}

function listSites(root: string, names: readonly string[]): string[] {
  const folders = names.flatMap((name) =>
    OUTPUT_FOLDERS.includes(name) ? withParts(join(root, name)) : join(root, name),
  );
  return distinct(folders.filter((folder) => holdsSite(folder) && !hasTemplates(folder)));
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
