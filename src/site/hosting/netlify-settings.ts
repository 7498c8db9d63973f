import { join } from 'node:path';
import type { Host } from './host.js';
import type { NetlifyConfig } from './netlify-config.js';
import type { FunctionFolder } from './netlify-functions.js';
import { existing, listScripts, type Project } from './project.js';

const TOML = 'netlify.toml';
/** What framework adapters write. */
const BUILT = '.netlify/v1';
const EDGE_MANIFEST = '.netlify/edge-functions/manifest.json';
const FUNCTIONS = ['netlify/functions', `${BUILT}/functions`, '.netlify/functions-internal'];
const EDGE_FUNCTIONS = ['netlify/edge-functions', `${BUILT}/edge-functions`, '.netlify/edge-functions'];

type Rules = Pick<NetlifyConfig, 'prettyUrls' | 'redirects' | 'fallback' | 'headers' | 'edgeFunctions'>;

interface NetlifySettings extends Rules {
  config: Host['config'];
  read: string[];
  functionFolders: FunctionFolder[];
}

/** `netlify.toml` and what a framework has added to it, merged as Netlify's build does: the user's come first. */
export async function findNetlifySettings(project: Project): Promise<NetlifySettings> {
  // Its reader is slow to load, and most sites have only a `_redirects`.
  const needsReader = project.findAll([TOML, '.netlify']).length > 0;
  const reader = needsReader ? await import('./netlify-config.js') : undefined;
  const own = reader && project.findConfig([TOML], (file, place) => [reader.readNetlifyConfig(file, place, project)]);

  const readAdded = (root: string): (NetlifyConfig & { file: string }) | undefined => {
    const file = existing(join(root, BUILT, 'config.json'));
    return reader && file !== undefined ? { ...reader.readNetlifyConfig(file, root, project), file } : undefined;
  };
  const mayBeOwnRoot = (place: string): boolean => !project.configsOfOtherFolders.has(join(place, TOML));
  const roots = (own ? [...new Set([own.place, own.base])] : project.places.filter(mayBeOwnRoot))
    .map((root) => ({ root, added: readAdded(root) }))
    .filter(({ root, added }) => {
      if (own?.namesFolder || added?.publish === undefined || project.isBuiltFolder(join(root, added.publish)))
        return true;
      project.configsOfOtherFolders.set(added.file, join(root, added.publish));
      return false;
    });
  const added = roots.find((one) => one.added)?.added;
  const inRoots = (...names: string[]): string[] => roots.flatMap(({ root }) => names.map((name) => join(root, name)));

  // A dev server leaves empty folders there.
  const built = added?.file ?? inRoots(BUILT).find((folder) => listScripts(folder, { depth: 2 }).length > 0);
  const namesFolder = (own?.namesFolder ?? false) || added?.publish !== undefined;
  const configs = [own, added].filter((config) => config !== undefined);
  return {
    config: built === undefined ? own : { file: built, namesFolder, isBuilt: true },
    read: [...configs.map(({ file }) => file), ...inRoots(BUILT).flatMap((folder) => existing(folder) ?? [])],
    prettyUrls: own?.prettyUrls,
    redirects: [...(added?.firstRedirects ?? []), ...configs.flatMap(({ redirects }) => redirects)],
    fallback: configs.find(({ fallback }) => fallback !== undefined)?.fallback,
    headers: configs.flatMap(({ headers }) => headers),
    edgeFunctions: [
      ...configs.flatMap(({ edgeFunctions }) => edgeFunctions),
      ...inRoots(EDGE_MANIFEST).flatMap((file) => (existing(file) && reader?.readEdgeManifest(file)) || []),
    ],
    functionFolders: [
      ...inRoots(...FUNCTIONS).map((path) => ({ path, isEdge: false })),
      ...inRoots(...EDGE_FUNCTIONS).map((path) => ({ path, isEdge: true })),
      ...configs.flatMap(({ functionFolders }) => functionFolders),
    ],
  };
}
