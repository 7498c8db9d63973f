import { basename, dirname, join } from 'node:path';
import type { Hosting } from '../../model/hosting.js';
import { escapePattern } from '../../model/pattern.js';
import type { FolderListing } from '../folder-listing.js';
import { bareHostOf } from '../url-map.js';
import { readCname } from './cname.js';
import type { Host } from './host.js';
import type { Project } from './project.js';
import { findTopScript } from './server-side.js';
import { ALL_SIGNS, SHARED_FILES, type Sign } from './signs.js';

/** What is known of a folder besides its files. */
export interface Clues {
  /** A URL of the site. */
  url?: string;
  /** See `readHeaderSigns`. */
  live?: readonly Sign[];
}

interface Search extends Clues {
  project: Project;
  listing: FolderListing;
  open: (hosting: Hosting) => Promise<Host[]>;
}

/** Strongest first. */
const RANKS: ((search: Search) => Sign[] | Promise<Sign[]>)[] = [
  byLiveSite,
  byBuildOutput,
  byDomain,
  (search) => byCname(search, true),
  (search) => byConfigs(search, 'configs', (config) => config.namesFolder),
  // A CNAME with another domain than the site's may be left over from an earlier host, so it ranks lower.
  (search) => byCname(search, false),
  byStrayFiles,
  byNoJekyll,
];

/** The signs of the strongest rank that has any. Weaker ones are not looked at, so a broken stray file does no harm. */
export async function findStrongestSigns(search: Search): Promise<Sign[]> {
  for (const rank of RANKS) {
    const signs = await rank(search);
    if (signs.length > 0) return signs;
  }
  return [];
}

export function findSharedFiles(project: Project): string[] {
  return project.findAll(SHARED_FILES).filter((file) => project.places.includes(dirname(file)));
}

async function byLiveSite(search: Search): Promise<Sign[]> {
  const { live = [], open } = search;
  const nginx = live.find(({ hosting }) => hosting === 'nginx');
  if (!nginx || (await open('nginx')).some(({ config }) => config)) return [...live];
  // The project has no nginx config, and nginx often stands in front of another server. So Apache, IIS or a plain host
  // may still be what answers.
  const behind = byMarks(search);
  return [nginx, ...(behind.length > 0 ? behind : [{ ...nginx, hosting: 'static' as const }])];
}

async function byBuildOutput(search: Search): Promise<Sign[]> {
  const { project } = search;
  const built = await byConfigs(search, 'builtConfigs', (config) => config.isBuilt === true);
  const marked = ALL_SIGNS.flatMap(([hosting, { output = [] }]) => {
    const evidence = output.map((name) => project.inFolder(name)).find(Boolean);
    return evidence === undefined || built.some((sign) => sign.hosting === hosting) ? [] : { hosting, evidence };
  });
  if (built.length + marked.length > 0) return [...built, ...marked];
  // An index.php at the top rules out the hosts that serve only files: they would not show the home page.
  const script = findTopScript(project.folder);
  if (script === undefined) return [];
  const servers = byMarks(search);
  return servers.length > 0 ? servers : [{ hosting: 'static', evidence: script }];
}

function byDomain({ url }: Search): Sign[] {
  const hostname = URL.parse(url ?? '')?.hostname ?? '';
  return ALL_SIGNS.flatMap(([hosting, { domain }]) =>
    domain?.test(hostname) ? { hosting, evidence: `its URLs on ${hostname}` } : [],
  );
}

function byCname({ project, url }: Search, mustMatch: boolean): Sign[] {
  const cname = readCname(project.folder);
  if (!cname || (mustMatch && url !== undefined && bareHostOf(url) !== bareHostOf(cname.url))) return [];
  return [{ hosting: 'github-pages', evidence: cname.file, isWeak: true }];
}

async function byConfigs(
  { project, open }: Search,
  kind: 'configs' | 'builtConfigs',
  counts: (config: NonNullable<Host['config']>) => boolean,
): Promise<Sign[]> {
  const found: Sign[] = [];
  for (const [hosting, signs] of ALL_SIGNS) {
    const names = [...(signs[kind] ?? []), ...(kind === 'configs' ? (signs.pipelines ?? []) : [])];
    if (project.findAll(names).length === 0) continue;
    const config = (await open(hosting)).find((host) => host.config && counts(host.config))?.config;
    if (config) found.push({ hosting, evidence: config.file });
  }
  return found;
}

async function byStrayFiles(search: Search): Promise<Sign[]> {
  const found = [...(await byConfigs(search, 'configs', () => true)), ...byMarks(search)];
  const [evidence] = findSharedFiles(search.project);
  const readers: Hosting[] = ['netlify', 'cloudflare'];
  if (evidence === undefined || found.some(({ hosting }) => readers.includes(hosting))) return found;
  // A line that only one of them understands tells which it is.
  const fitting: Hosting[] = [];
  for (const hosting of readers) {
    const ignored = (await search.open(hosting)).flatMap((host) => host.ignored ?? []);
    if (!ignored.some(({ validOnOtherHost }) => validOnOtherHost)) fitting.push(hosting);
  }
  return [
    ...found,
    ...(fitting.length > 0 ? fitting : readers).map((hosting) => ({ hosting, evidence, isWeak: true })),
  ];
}

/**
 * Looks for `.htaccess` and `web.config`. One in a subfolder counts only if there are pages under it, since libraries
 * and upload folders bring their own.
 */
function byMarks({ listing }: Search): Sign[] {
  return ALL_SIGNS.flatMap(([hosting, { mark }]) => {
    for (const file of mark ? listing.search(new RegExp(`^${escapePattern(mark)}$`, 'i')) : []) {
      const isAtTop = file === join(listing.folder, basename(file));
      if (isAtTop || hasPages(listing, dirname(file))) return { hosting, evidence: file, isWeak: true };
    }
    return [];
  });
}

function hasPages(listing: FolderListing, directory: string): boolean {
  for (const { path } of listing.walk(directory)) if (/\.html?$/i.test(path)) return true;
  return false;
}

function byNoJekyll({ project }: Search): Sign[] {
  const evidence = project.inFolder('.nojekyll');
  return evidence === undefined ? [] : [{ hosting: 'github-pages', evidence, isWeak: true }];
}
