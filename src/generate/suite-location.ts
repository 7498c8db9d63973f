import type { RecordSite } from '../catalog/sites.js';
import { UsageError } from '../model/errors.js';

/** Where a site's sitemaps go. Folders are under the output folder, and are empty or end in a slash. */
export interface SuiteLocation {
  site: RecordSite;
  folder: string;
  /** The public URL of `folder`. */
  url: string;
  /** The folder that is the root of the site's host, where the output has one. */
  hostFolder: string | undefined;
}

/** One site writes straight into the output folder, and several into `<host>/<base path>/`. */
export function locateSuites(sites: readonly RecordSite[]): SuiteLocation[] {
  const withoutScheme = (url: string): string => url.replace(/^\w+/, '');
  return sites.map((site) => {
    const isAtSamePlace = ({ baseUrl }: RecordSite): boolean => withoutScheme(baseUrl) === withoutScheme(site.baseUrl);
    if (sites.filter(isAtSamePlace).length > 1) {
      throw new UsageError(`Two sites are at ${site.baseUrl}. Give each its own host or path.`);
    }
    const { host, pathname } = new URL(site.baseUrl);
    const url = site.baseUrl;
    if (sites.length === 1) return { site, folder: '', url, hostFolder: pathname === '/' ? '' : undefined };
    const hostFolder = `${folderNameOf(host)}/`;
    return { site, folder: hostFolder + pathToFolder(pathname, url), url, hostFolder };
  });
}

/** Windows allows no colon in a name, so there the port of a host follows an underscore. */
export function folderNameOf(host: string): string {
  return process.platform === 'win32' ? host.replaceAll(':', '_') : host;
}

/** Each language writes into a folder of its name. They share a robots.txt only if they share a host. */
export function locateLanguageSuites(
  languages: readonly RecordSite[],
  configured: readonly RecordSite[],
): SuiteLocation[] {
  const bases = new Set(configured.map(({ baseUrl }) => baseUrl));
  const distinct = [...new Map(languages.map((site) => [site.id, site])).values()];
  return distinct
    .sort((a, b) => (a.id < b.id ? -1 : 1))
    .map((site) => {
      const folder = `${site.id}/`;
      const url = site.baseUrl.endsWith(`/${folder}`) ? site.baseUrl : site.baseUrl + folder;
      const isRoot = bases.size === 1 && new URL(url).pathname === `/${folder}`;
      return { site, folder, url, hostFolder: isRoot ? '' : undefined };
    });
}

function pathToFolder(pathname: string, baseUrl: string): string {
  if (!/%(2F|5C|00)/i.test(pathname)) {
    try {
      return decodeURIComponent(pathname.slice(1));
    } catch {
      // Not UTF-8, which is refused below.
    }
  }
  throw new UsageError(
    `The path of ${baseUrl} cannot be the name of a folder. Generate this site in a run of its own.`,
  );
}
