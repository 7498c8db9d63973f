import { join } from 'node:path';
import { parseAddress } from '../../model/url.js';
import { isNamedAsSitemap } from './fetch.js';
import { isFile } from './folder-files.js';
import { type PlannedSite, USUAL_NAMES } from './plan.js';
import type { DiscoveredSitemap } from './discovered-sitemap.js';

/** Files that only the server build of a framework has at its top. */
const SERVER_BUILDS: Record<string, string[]> = {
  'Next.js': ['BUILD_ID', 'routes-manifest.json'],
  Nuxt: ['nitro.json', 'server/index.mjs'],
  Astro: ['server/entry.mjs'],
  SvelteKit: ['handler.js', 'server/index.js'],
};

/** For a folder that holds a server and not the files that are published: why it cannot be audited, and what can. */
export function adviseOnServerBuild(folder: string, baseUrl: string | undefined): string | undefined {
  const has = (name: string): boolean => isFile(join(folder, name));
  const [framework] = Object.entries(SERVER_BUILDS).find(([, names]) => names.every(has)) ?? [];
  if (framework === undefined || has('index.html')) return undefined;
  const site = baseUrl ?? '<public URL>';
  return `${folder} is a server build of ${framework}, whose pages exist only while it runs. Audit its server: sitemapctl audit ${site} --map ${site}=http://localhost:<port> --start '<command>'`;
}

/** For a site in which no sitemap was found. */
export function describeAbsence({ folder, baseUrl, target }: PlannedSite): {
  place: string;
  message: string;
  remedy: string;
} {
  const place = folder ?? baseUrl ?? target;
  const looked = folder
    ? 'no file in it is a urlset or an index'
    : `it has no ${USUAL_NAMES.slice(0, 3).join(', ')} or the like`;
  const message = `No sitemap was found at ${place}: no robots.txt names one, and ${looked}.`;
  const address = folder === undefined ? parseAddress(place) : undefined;
  const ofPage =
    address && address.path !== '/'
      ? ` If this is one page, and not a site, run: sitemapctl audit ${address.origin}`
      : '';
  const usual = `Publish a sitemap as ${folder ? join(folder, 'sitemap.xml') : `${place}sitemap.xml`}, or name the one you have in robots.txt.${ofPage}`;
  return { place, message, remedy: (folder && adviseOnServerBuild(folder, baseUrl)) ?? usual };
}

/** For a robots.txt that neither could be read nor is known to be missing. */
export function describeUnreadRobots({
  robots,
  folder,
}: PlannedSite): { location: string; reason: string } | undefined {
  if (robots?.state !== 'failing' && robots?.state !== 'unchecked') return undefined;
  const { location } = robots;
  // A host that gives no answer needs no more words.
  if (robots.state === 'unchecked' && folder === undefined) return { location, reason: robots.reason };
  const cause = robots.state === 'failing' ? `it answers ${robots.status}` : robots.reason;
  const advice =
    folder === undefined
      ? "Mend it, or give a sitemap's URL in place of the site's"
      : 'Have the host serve that file, or add --hosting static';
  return { location, reason: `${cause}, so the sitemaps that it names are unknown. ${advice}` };
}

/** The usual remedy would have the user publish a sitemap at the address of a page. */
export function adviseOnIndexEntry({ parents, source, fault }: DiscoveredSitemap): string | undefined {
  const isNoSitemap = fault?.check === 'file/not-a-sitemap' || fault?.check === 'file/unreadable';
  if (!isNoSitemap || parents.length === 0 || isNamedAsSitemap(source.mention?.url ?? '')) return undefined;
  return 'The index seems to list pages, and it may list only sitemaps. Write pages as <url> entries of a <urlset>.';
}
