import { relative, resolve, sep } from 'node:path';
import { mostFrequent } from '../../model/counter.js';
import type { Mention } from '../../model/sitemap-file.js';
import { STDIN } from '../../model/stdin.js';
import { parseAddress, withoutQuery, type Address } from '../../model/url.js';
import { fileUnder } from '../../site/folder-listing.js';
import { isFile } from './folder-files.js';
import type { PlannedSite } from './plan.js';

/** How many of an index's children are looked for on the disk. */
const CHILDREN_TRIED = 50;

/** Works out which public URL the site's directory has, from URLs that name files in it. */
export function inferDirectoryUrl(site: PlannedSite, mentions: readonly Mention[], namedIn: string | undefined): void {
  const { directory } = site;
  if (directory === undefined || site.directoryUrl !== undefined) return;
  const addresses = mentions.slice(0, CHILDREN_TRIED).flatMap(({ url }) => parseAddress(url) ?? []);
  const vote = ({ origin, path }: Address): string[] => {
    for (let slash = 0; slash >= 0; slash = path.indexOf('/', slash + 1)) {
      const file = fileUnder(directory, path.slice(slash));
      // `/en/sitemap.xml` in an index called sitemap.xml is not that index.
      if (isFile(file) && (slash === 0 || resolve(file ?? '') !== resolve(namedIn ?? '')))
        return [origin + path.slice(0, slash + 1)];
    }
    return [];
  };
  site.directoryUrl =
    mostFrequent(addresses.flatMap(vote)) ?? mostFrequent(addresses.map(({ origin }) => `${origin}/`));
}

/** Where a URL would be in the site's directory. */
export function pathUnder({ directory, directoryUrl }: PlannedSite, href: string): string | undefined {
  if (directory === undefined || directoryUrl === undefined || !href.startsWith(directoryUrl)) return undefined;
  return fileUnder(directory, withoutQuery(href).slice(directoryUrl.length));
}

/** The file that a URL would name if it had the right origin, whether or not it has the site's base path. */
export function findByPath({ directory = '', directoryUrl }: PlannedSite, { path }: Address): string | undefined {
  const basePath = parseAddress(directoryUrl ?? '')?.path ?? '/';
  const paths = path.startsWith(basePath) ? [path.slice(basePath.length), path] : [path];
  return paths.map((rest) => fileUnder(directory, rest)).find(isFile);
}

/** The reverse of `pathUnder`. */
export function urlOfPath({ directory, directoryUrl }: PlannedSite, path: string): string | undefined {
  if (directory === undefined || directoryUrl === undefined || path === STDIN) return undefined;
  return parseAddress(directoryUrl + relative(directory, path).split(sep).map(encodeURIComponent).join('/'))?.href;
}
