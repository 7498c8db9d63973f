import { Counter, mostFrequent } from '../../model/counter.js';
import { isPreviewHost, isPrivateHost } from '../../model/hosts.js';
import type { SitemapFile } from '../../model/sitemap-file.js';
import { folderOf } from '../../model/url.js';
import { FolderSite } from '../../site/folder-site.js';
import type { UrlStore } from '../../store/url-store.js';
import { type PlannedSite, plannedSite } from '../discovery/plan.js';
import type { DiscoveredSitemap } from '../discovery/discovered-sitemap.js';

/** How many listed URLs are tried against a folder's files. */
const SAMPLE = 30;

/** For each file, how many of its URLs are on each origin. */
export type OriginCounts = Map<SitemapFile, Counter>;

export function countOrigins(store: UrlStore): OriginCounts {
  const counts: OriginCounts = new Map();
  for (const reader of store.readers(false)) {
    const { file, count } = reader.block;
    const own = counts.get(file) ?? new Counter();
    counts.set(file, own);
    // Neighbours mostly share their origin, so a run of them is counted at once.
    for (let start = 0, end = 1; start < count; end++) {
      if (end < count && reader.originAt(end) === reader.originAt(start)) continue;
      own.add(reader.originAt(start), end - start);
      start = end;
    }
  }
  return counts;
}

/** The origin with the most URLs. A private one wins only where there is no other. */
function mainOrigin(files: readonly SitemapFile[], counts: OriginCounts): string | undefined {
  const sums = new Counter();
  for (const file of files) for (const [origin, count] of counts.get(file) ?? []) sums.add(origin, count);
  const ranked = sums.ranked().map(([origin]) => origin);
  return ranked.find((origin) => !isPrivateHost(new URL(origin).hostname)) ?? ranked[0];
}

/** Gives a site whose base URL nobody named the one that its URLs suggest. Returns any further sites it turned up. */
export function inferBaseUrl(
  site: PlannedSite,
  sitemaps: readonly DiscoveredSitemap[],
  counts: OriginCounts,
  store: UrlStore,
): PlannedSite[] {
  const files = sitemaps.map(({ file }) => file);
  const origin = mainOrigin(files, counts);
  const inferred = origin === undefined ? site.directoryUrl : basePathOn(origin, site, store);
  const sameOrigin = site.candidates.filter((url) => url.startsWith(`${origin ?? ''}/`));
  const [named] = site.candidates;
  site.baseUrl = sameOrigin.length > 0 ? inferred : (named ?? inferred);
  site.inferred = sameOrigin.length === 0 && named === undefined;
  if (site.kind !== 'folder' || site.directoryUrl !== undefined) return [];

  // Nothing ties these files to one host, so each speaks for its own.
  const others = new Map<string, PlannedSite>();
  for (const sitemap of sitemaps) {
    const own = mainOrigin([sitemap.file], counts);
    if (own === undefined || own === origin || !(site.inferred || site.candidates.includes(`${own}/`))) continue;
    const { target, whole } = site;
    const other =
      others.get(own) ?? plannedSite(target, 'file', { baseUrl: `${own}/`, inferred: site.inferred, whole });
    others.set(own, (sitemap.file.site = sitemap.source.site = other));
  }
  return [...others.values()];
}

function basePathOn(origin: string, site: PlannedSite, store: UrlStore): string {
  const root = `${origin}/`;
  const { directoryUrl, folder } = site;
  // GitHub Pages publishes the folder at the top of that host. A path that it lacks is then a fault of the URLs.
  if (site.cname !== undefined && new URL(site.cname.url).host === new URL(root).host) return root;
  const named = directoryUrl?.startsWith(root) ? directoryUrl : undefined;
  if (named !== undefined && named !== root && holdsAll(named, site, store)) return named;
  if (folder === undefined) return root;
  // So it is when the folder says itself that it is the top of the host.
  const namesOwnSitemap = named === root && site.robots?.state === 'read' && site.robots.robots.sitemaps.length > 0;
  if (namesOwnSitemap) return root;

  // A project page is built into a folder that stands for `/project/`, which only its files can show.
  const sample: string[] = [];
  for (const { href } of store.listings((file) => file.site === site)) {
    if (href.startsWith(root) && sample.push(href) === SAMPLE) break;
  }
  const files = FolderSite.plain(folder);
  const prefixesThatServe = (url: string): string[] => {
    const slashes = [...url.matchAll(/\/(?=.)/g)].filter(({ index }) => index >= origin.length);
    return slashes
      .map(({ index }) => url.slice(0, index + 1))
      .filter((prefix) => {
        const answer = files.get(url, prefix, 0);
        return answer.kind === 'response' && answer.status !== 404;
      });
  };
  const best = mostFrequent(sample.flatMap(prefixesThatServe));
  site.pathIsGuessed = best === undefined && site.robots?.state !== 'read';
  // Where the pages and the sitemaps' own addresses agree on a path, a stray URL outside it does not outvote them.
  return best !== undefined && (best === named || holdsAll(best, site, store)) ? best : root;
}

/** Whether all of the site's URLs on the origin of `prefix` are under it. */
function holdsAll(prefix: string, site: PlannedSite, store: UrlStore): boolean {
  const { origin, pathname } = new URL(prefix);
  if (pathname === '/') return true;
  for (const listing of store.listings((file) => file.site === site)) {
    if (listing.origin === origin && !`${listing.href}/`.startsWith(prefix)) return false;
  }
  return true;
}

/** An index at `/fr/sitemap.xml` that lists only `/fr/` is the whole set of that part of its host. */
export function narrowToIndex(site: PlannedSite, indexUrl: string, store: UrlStore): void {
  const folder = folderOf(indexUrl);
  if (folder.startsWith(site.baseUrl ?? ' ') && holdsAll(folder, site, store)) site.baseUrl = folder;
}

/** A staging host that lists only production is waiting for a `map`; its URLs are not out of scope. */
export function isUnmappedStaging(
  { baseUrl, kind }: PlannedSite,
  files: readonly SitemapFile[],
  counts: OriginCounts,
): boolean {
  if (baseUrl === undefined || (kind !== 'site' && kind !== 'url')) return false;
  const { origin, hostname } = new URL(baseUrl);
  return (isPrivateHost(hostname) || isPreviewHost(hostname)) && !files.some((file) => counts.get(file)?.has(origin));
}
