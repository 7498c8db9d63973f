import { resolve } from 'node:path';
import { Counter } from '../model/counter.js';
import type { Hosting, ServingHost } from '../model/hosting.js';
import { memoize } from '../model/memoize.js';
import { hasHttpScheme, originAndPath, originOf } from '../model/url.js';
import type { SiteAccess } from './access.js';
import type { FolderSite } from './folder-site.js';
import { readHeaderSigns } from './hosting/signs.js';

const MAX_VACATED = 200;

/** What `--format redirect-rules` must know of the host. `oldUrls` are in normal form. It sends no request. */
export function describeServingHost(access: SiteAccess, oldUrls: Iterable<string>): ServingHost {
  const { web } = access;
  const hostings = findHostings(access);
  const folders = web.folders.opened;
  if (!access.asHosted || folders.length === 0 || access.targets.some(hasHttpScheme)) return { hostings };

  const hosts = folders.flatMap(({ detection }) => detection.candidates.map(({ host }) => host));
  const paths = new Set(Array.from(oldUrls, (url) => originAndPath(url).path));
  // A new pattern must not take over a directory that the user's rules act on. Rules for an old URL itself do not
  // count, since the run has seen where that URL leads.
  const sources = hosts.flatMap(({ sources = [] }) => sources).filter((source) => !paths.has(source));
  const ruled = new Set(sources.flatMap((source) => directoriesOf(source.replace(/^\^?(https?:\/\/[^/]*)?\/?/, '/'))));
  const mounts = web.routes.filter(({ kind }) => kind === 'folder');
  const filesOf = ({ folder, listing }: FolderSite): ReturnType<typeof listing.at> =>
    listing.at(
      new URL(mounts.find(({ source }) => resolve(source) === resolve(folder))?.prefix ?? 'file:///').pathname,
    );
  const files = folders.map(filesOf);
  const isVacated = memoize(
    (directory) =>
      !ruled.has(directory) && files.every((one) => !one.root.startsWith(directory) && !one.list(directory)),
  );
  const counts = new Counter();
  for (const path of paths) {
    const topmost = directoriesOf(path.slice(0, -1)).find((directory) => isVacated(directory));
    if (topmost !== undefined) counts.add(topmost);
  }
  const shared = counts.ranked().filter(([, count]) => count > 1);
  return {
    hostings,
    redirects: Math.max(...hosts.map(({ redirects = 0 }) => redirects)),
    vacated: shared.slice(0, MAX_VACATED).map(([directory]) => directory),
  };
}

/** The hosts that the user named, else those that the folders and the answers so far point to. */
export function findHostings({ targets, web }: SiteAccess): Hosting[] {
  const named = targets.map((target) => web.namedHosting(target));
  const ofFolders = web.folders.opened.flatMap(({ detection }) => detection.candidates.map(({ hosting }) => hosting));
  const ofAnswers = (origin: string): Hosting[] =>
    (web.firstAnswers.get(origin) ?? [])
      .flatMap(({ headers }) => readHeaderSigns({ url: origin, headers }))
      .map(({ hosting }) => hosting);
  const unnamed = targets.filter((_, at) => !named[at]);
  const ofSites = unnamed.filter(hasHttpScheme).flatMap((url) => [url, web.toPublic(url)].map(originOf));
  const detected = unnamed.length > 0 ? [...ofFolders, ...ofSites.flatMap(ofAnswers)] : [];
  return [...new Set([...named.flatMap((hosting) => hosting ?? []), ...detected])];
}

/** `/a/` and `/a/b/` for `/a/b/c`. */
export function directoriesOf(path: string): string[] {
  const directories: string[] = [];
  for (let at = path.indexOf('/', 1); at > 0; at = path.indexOf('/', at + 1)) directories.push(path.slice(0, at + 1));
  return directories;
}
