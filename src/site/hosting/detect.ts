import { basename, dirname } from 'node:path';
import type { Hosting } from '../../model/hosting.js';
import type { FolderListing } from '../folder-listing.js';
import type { Host } from './host.js';
import { Project } from './project.js';
import { type Clues, findSharedFiles, findStrongestSigns } from './ranking.js';
import { describeServerBuild, withServerSide } from './server-side.js';
import { ALL_SIGNS, SHARED_FILES, type Sign } from './signs.js';
import { staticHost } from './static.js';

/** It gives several hosts where a config has several sites for the folder, as that of Firebase may. */
type Open = (project: Project) => Host | Host[] | Promise<Host | Host[]>;

/** Each is loaded only when a sign points to it. */
const LOAD: Record<Hosting, () => Promise<{ open: Open }>> = {
  apache: () => import('./apache.js'),
  azure: () => import('./azure.js'),
  cloudflare: () => import('./cloudflare.js'),
  firebase: () => import('./firebase.js'),
  'github-pages': () => import('./github-pages.js'),
  'gitlab-pages': () => import('./gitlab-pages.js'),
  iis: () => import('./iis.js'),
  netlify: () => import('./netlify.js'),
  nginx: () => import('./nginx.js'),
  vercel: () => import('./vercel.js'),
  static: () => Promise.resolve({ open: () => staticHost }),
};

const RUN_SCRIPTS: readonly Hosting[] = ['static', 'apache', 'nginx', 'iis'];
const ONLY_FILES: readonly Hosting[] = ['github-pages', 'gitlab-pages'];

/** A host that may serve the folder. It has no `evidence` if the user named it, or if nothing points to any host. */
export interface HostCandidate extends Pick<Sign, 'hosting'>, Partial<Omit<Sign, 'hosting'>> {
  host: Host;
}

export interface Detection {
  /** At least one. With more, the strongest signs fit them all. */
  candidates: [HostCandidate, ...HostCandidate[]];
  /** There is no sign of the host, or only a `.nojekyll`, which many builds write whatever the host. */
  isUnknown: boolean;
  /** Sentences on host files that were found and not applied. */
  unused: string[];
}

export interface DetectOptions extends Clues {
  /** Default: what the signs point to. */
  hosting?: Hosting;
  cwd?: string;
}

/** The hosts that a folder's signs point to, with their rules read; or the one that is named. Throws on a broken file. */
export async function detectHosts(listing: FolderListing, options: DetectOptions = {}): Promise<Detection> {
  const { hosting: named, cwd, url, live } = options;
  const project = new Project(listing.folder, cwd);
  const opened = new Map<Hosting, Host[]>();
  const open = async (hosting: Hosting): Promise<Host[]> => {
    const hosts = opened.get(hosting) ?? [await (await LOAD[hosting]()).open(project)].flat();
    opened.set(hosting, hosts);
    return hosts;
  };
  const signs = named ? [] : await findStrongestSigns({ project, listing, open, url, live });
  const chosen: Omit<HostCandidate, 'host'>[] = signs.length > 0 ? signs : [{ hosting: named ?? 'static' }];
  const isUnknown = !named && signs.every(({ evidence }) => basename(evidence) === '.nojekyll');

  const serverBuild = describeServerBuild(listing.folder);
  const found: HostCandidate[] = [];
  for (const sign of chosen) {
    const { hosting } = sign;
    const isOnlyFiles = named === 'static' || (ONLY_FILES.includes(hosting) && !isUnknown);
    const runsScripts = !isOnlyFiles && (isUnknown || RUN_SCRIPTS.includes(hosting));
    for (const host of await open(hosting)) {
      // A config that the build wrote says which routes the server answers, so nothing need be guessed.
      const behind = { runsScripts, serverBuild: isOnlyFiles || host.config?.isBuilt ? undefined : serverBuild };
      found.push({ ...sign, host: withServerSide(host, behind) });
    }
  }
  const candidates = found as Detection['candidates'];
  return { candidates, isUnknown, unused: describeUnused(project, candidates, !!named || signs.length > 0) };
}

function describeUnused(project: Project, candidates: readonly HostCandidate[], hasHost: boolean): string[] {
  const { folder, configsOfOtherFolders, places } = project;
  const read = new Set(candidates.flatMap(({ host }) => host.read ?? []));
  const configs = project.findAll(ALL_SIGNS.flatMap(([, signs]) => signs.configs ?? []));
  const marks = ALL_SIGNS.flatMap(([, { mark }]) => (mark && project.inFolder(mark)) ?? []);
  const names = candidates.map(({ host }) => host.name).join(' or ');
  return [...findSharedFiles(project), ...marks, ...configs].flatMap((file) => {
    const other = configsOfOtherFolders.get(file);
    if (read.has(file) || !places.includes(dirname(file))) return [];
    if (other !== undefined) return `${file} was not applied to ${folder}: it publishes ${other}.`;
    if (SHARED_FILES.includes(basename(file)) && dirname(file) !== places[0])
      return project.inFolder(basename(file)) ? [] : `${file} was not applied: hosts read it only inside ${folder}.`;
    return hasHost ? `${file} was not applied: ${names} does not take its rules from it.` : [];
  });
}
