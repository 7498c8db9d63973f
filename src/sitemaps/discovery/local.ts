import { readFileSync, statSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { mostFrequent } from '../../model/counter.js';
import { STDIN } from '../../model/stdin.js';
import type { RobotsFile } from '../../model/robots.js';
import { parseAddress } from '../../model/url.js';
import type { SitemapOptions } from '../../options/types.js';
import type { SiteAccess } from '../../site/access.js';
import { FolderListing } from '../../site/folder-listing.js';
import { readCname } from '../../site/hosting/cname.js';
import { parseBaseUrl } from '../../site/targets.js';
import { pathUnder } from './directory.js';
import { isFile, listSubfolders, peek, xmlFilesIn } from './folder-files.js';
import { robotsAsServed } from './hosted.js';
import { type PlannedSite, plannedSite, type SitePlan, USUAL_NAMES } from './plan.js';

/** How many of a subfolder's sitemaps are looked at for the host that it is named after. */
const FILES_TRIED = 50;

export type BaseOptions = Pick<SitemapOptions, 'baseUrl' | 'sites'>;

/** The sites that a file, a folder or stdin stands for. */
export async function planLocal(target: string, access: SiteAccess, options: BaseOptions): Promise<SitePlan[]> {
  const isFolder = target !== STDIN && statSync(target).isDirectory();
  if (!isFolder && basename(target) !== 'robots.txt') {
    const site = plannedSite(target, 'file', { ...givenBase(options), directory: dirname(target) });
    return [{ site, sources: [{ site, path: target }], mentions: [] }];
  }

  const folder = isFolder ? target : dirname(target);
  const hosts: SitePlan[] = [];
  for (const name of listSubfolders(folder)) {
    const path = join(folder, name);
    const baseUrl = await baseUrlOfHostFolder(path, name);
    if (baseUrl) hosts.push(await planFolder(access, options, path, { baseUrl, directoryUrl: baseUrl }));
  }
  const root = await planFolder(access, options, folder, {
    ...givenBase(options),
    hostFolders: hosts.flatMap(({ site }) => site.folder ?? []),
  });
  return hosts.length > 0 && root.site.absent ? hosts : [root, ...hosts];
}

export function givenBase(options: BaseOptions): Partial<PlannedSite> {
  const configured = options.sites?.map(({ baseUrl }) => parseBaseUrl(baseUrl, 'The baseUrl of a site')) ?? [];
  const only = configured.length === 1 ? configured[0] : undefined;
  const baseUrl = options.baseUrl === undefined ? only : parseBaseUrl(options.baseUrl);
  if (baseUrl) return { baseUrl, directoryUrl: baseUrl };
  return { inferred: true, candidates: configured };
}

/** A subfolder is a host if it is named after the host that its sitemaps list. */
async function baseUrlOfHostFolder(folder: string, name: string): Promise<string | undefined> {
  if (!/^(localhost|[\p{L}\d-]+(\.[\p{L}\d-]+)+)([:_]\d+)?$/u.test(name)) return undefined;
  const host = URL.parse(`http://${name.replace('_', ':')}`)?.host;
  for (const path of [...xmlFilesIn(new FolderListing(folder)), join(folder, 'sitemap.txt')]
    .filter(isFile)
    .slice(0, FILES_TRIED)) {
    const origin = mostFrequent((await peek(path)).origins.filter((listed) => new URL(listed).host === host));
    if (origin) return `${origin}/`;
  }
  return undefined;
}

async function planFolder(
  access: SiteAccess,
  options: BaseOptions,
  folder: string,
  details: Partial<PlannedSite>,
): Promise<SitePlan> {
  const site = plannedSite(folder, 'folder', {
    ...details,
    folder,
    directory: folder,
    expectsRobots: !access.offline,
    cname: readCname(folder),
  });
  const location = join(folder, 'robots.txt');
  site.robots = isFile(location)
    ? access.robots.parse(location, readFileSync(location))
    : { state: 'missing', location };
  if (access.asHosted) {
    site.host = await access.web.folders.open(folder, site.baseUrl ?? (await findAnyUrl(folder, site.robots)));
    site.robots = robotsAsServed(site.host, site.robots, site.baseUrl, access);
  }
  if (site.robots.state === 'read' && site.robots.robots.sitemaps.length > 0) {
    const sitemap = site.robots.location;
    return { site, sources: [], mentions: site.robots.robots.sitemaps.map((line) => ({ ...line, sitemap })) };
  }

  // Countries under one host each have a suite in their own folder.
  const below = (options.sites ?? []).map(({ baseUrl }) => pathUnder(site, parseBaseUrl(baseUrl)));
  const folders = new Set([join(folder), ...below.flatMap((path) => (path ? join(path, '.') : []))]);
  let paths = [...folders].flatMap((path) => USUAL_NAMES.map((name) => join(path, name))).filter(isFile);
  if (paths.length === 0) paths = await everySitemapIn(site, folder);
  site.absent = paths.length === 0;
  return { site, sources: paths.map((path) => ({ site, path })), mentions: [] };
}

/** The site's base URL is settled only once its sitemaps are read, and its host must be known for that. */
async function findAnyUrl(folder: string, robots: RobotsFile): Promise<string | undefined> {
  const path = USUAL_NAMES.map((name) => join(folder, name)).find(isFile);
  const listed = path === undefined ? undefined : mostFrequent((await peek(path)).origins);
  const named = robots.state === 'read' ? robots.robots.sitemaps[0]?.url : undefined;
  return parseAddress(listed ?? named ?? '')?.href;
}

/** Indexes come first, so that their children are known as such. */
async function everySitemapIn(site: PlannedSite, folder: string): Promise<string[]> {
  const indexes: string[] = [];
  const others: string[] = [];
  for (const path of xmlFilesIn(site.host?.listing ?? new FolderListing(folder), site.hostFolders)) {
    const { kind } = await peek(path);
    if (kind === 'index') indexes.push(path);
    // A broken file that is named as a sitemap must not be passed over in silence.
    else if (kind === 'urlset' || (kind !== 'rss' && kind !== 'atom' && /sitemap/i.test(basename(path))))
      others.push(path);
  }
  return [...indexes, ...others];
}
