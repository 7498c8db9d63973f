import { basename } from 'node:path';
import type { CoverageLog } from '../../findings/coverage-log.js';
import type { FindingLog } from '../../findings/finding-log.js';
import { interned } from '../../model/interned.js';
import type { RobotsFile } from '../../model/robots.js';
import { folderOf, parseAddress, resolveAddress, resolveUnder } from '../../model/url.js';
import type { SitemapOptions } from '../../options/types.js';
import type { SiteAccess } from '../../site/access.js';
import { UNRESOLVED } from '../../site/contact.js';
import type { Cname } from '../../site/hosting/cname.js';
import { bareHostOf } from '../../site/url-map.js';
import type { UrlStore } from '../../store/url-store.js';
import { urlOfPath } from '../discovery/directory.js';
import { checkDelivery } from '../discovery/hosted.js';
import { type PlannedSite, USUAL_NAMES } from '../discovery/plan.js';
import type { Traversal } from '../discovery/traversal.js';
import { type DiscoveredSitemap, twinName } from '../discovery/discovered-sitemap.js';
import { countOrigins, inferBaseUrl, isUnmappedStaging, narrowToIndex, type OriginCounts } from './base-url.js';
import { readCanonicalOrigin } from './home-page.js';
import { checkAddresses } from './misaddressed.js';

/** Hosts whose robots.txt is fetched only because a sitemap lists them. */
const MAX_OTHER_ROBOTS = 50;

interface Settling {
  access: SiteAccess;
  coverage: CoverageLog;
  findings: FindingLog;
  options: Pick<SitemapOptions, 'baseUrl' | 'requiredUrls'>;
}

/** With every file read, settles each site's base URL and robots.txt, and what each file may list. */
export async function settleSites(traversal: Traversal, store: UrlStore, settling: Settling): Promise<void> {
  const { access, coverage, options } = settling;
  const sitemaps = traversal.sitemaps.filter(({ opened, source }) => opened && !source.site.reference);
  const counts = countOrigins(store);
  const sites = (): PlannedSite[] => traversal.sites.filter(({ reference }) => !reference);
  const sitemapsOf = (site: PlannedSite): DiscoveredSitemap[] => sitemaps.filter(({ source }) => source.site === site);

  for (const site of sites()) {
    const [root] = sitemapsOf(site);
    if (site.inferred) traversal.sites.push(...inferBaseUrl(site, sitemapsOf(site), counts, store));
    else if (site.kind === 'url' && site.whole && root?.file.url) narrowToIndex(site, root.file.url, store);
    mountFolder(access, site);
  }
  const listed = new Set([...counts.values()].flatMap((origins) => [...origins.keys()]));
  const reachable = [...listed].filter((origin) => access.web.reach(`${origin}/robots.txt`));
  await Promise.all(reachable.slice(0, MAX_OTHER_ROBOTS).map((origin) => access.robots.get(origin)));

  for (const site of sites()) {
    const own = sitemapsOf(site);
    const files = own.map(({ file }) => file);
    const isStaging = !options.baseUrl && isUnmappedStaging(site, files, counts);
    for (const sitemap of own) locate(sitemap);
    if (site.folder !== undefined) checkAddresses(site, own, access.web, settling.findings);
    if (site.folder !== undefined && site.inferred && site.misaddressed.length > 0) {
      const cname = site.cname && new URL(site.cname.url).origin;
      site.otherOrigins = { cname, canonical: await readCanonicalOrigin(site.folder) };
    }
    checkDelivery(site, own, settling);
    site.sitemapUrl = own[0]?.file.url;
    for (const sitemap of isStaging ? [] : own) setScope(settling, sitemap, counts);
    if (isStaging && own.length > 0)
      coverage.havePartly(
        'allowed-hosts',
        `${site.baseUrl ?? ''} lists only other hosts, and no --map says which it stands for`,
      );
    if (site.kind === 'url' && site.baseUrl) {
      site.robots = access.robots.peek(new URL(site.baseUrl).origin);
      site.whole &&= namesNoOthers(site, sitemaps, access);
    }
    assignRequiredUrls(settling, site, own);
  }
}

/** An index that was given as the target is the whole set only if robots.txt shows that the site has no other sitemap. */
function namesNoOthers(
  { robots, baseUrl = '' }: PlannedSite,
  sitemaps: readonly DiscoveredSitemap[],
  { web }: SiteAccess,
): boolean {
  if (robots?.state !== 'read') return robots?.state !== 'failing' && robots?.state !== 'unchecked';
  const read = new Set(sitemaps.flatMap(({ file }) => [file.url, file.http?.redirectedTo]));
  return robots.robots.sitemaps.every((line) => {
    const url = web.toPublic(resolveAddress(line.url, baseUrl)?.href ?? line.url);
    return !url.startsWith(baseUrl) || read.has(url) || read.has(twinName(url));
  });
}

function mountFolder(access: SiteAccess, site: PlannedSite): void {
  if ((site.folder ?? site.given) === undefined || site.baseUrl === undefined) return;
  site.directoryUrl = site.baseUrl;
  if (site.folder !== undefined) access.web.mount(site.baseUrl, site.folder);
  const { origin, pathname } = new URL(site.baseUrl);
  // Crawlers read robots.txt only at the root of a host.
  if (pathname !== '/') [site.robots, site.expectsRobots] = [undefined, false];
  else if (site.robots && access.robots.peek(origin)?.state !== 'read') access.robots.set(origin, site.robots);
}

function locate({ file, source }: DiscoveredSitemap): void {
  if (source.path !== undefined) file.url ??= urlOfPath(source.site, source.path);
}

function setScope({ access, coverage, options }: Settling, sitemap: DiscoveredSitemap, counts: OriginCounts): void {
  const { file, source } = sitemap;
  const { site } = source;
  const lineage = withAncestors(sitemap);
  const inRobots = lineage.some((ancestor) => ancestor.inRobots);
  const siteOrigin = parseAddress(site.baseUrl ?? '')?.origin;
  const isRemote = source.path === undefined;
  // The file is not where its site's own files are, so the host that it is on is a second one that it may list.
  const isAway = isRemote || (site.kind === 'file' && !file.url?.startsWith(site.directoryUrl ?? ''));
  const allow = (origin: string | undefined): void => {
    if (origin !== undefined) file.scope.add(interned(origin));
  };

  const cname = findOtherCname(site);
  if (cname) allow(new URL(cname.url).origin);
  if (!isRemote || inRobots || options.baseUrl) allow(siteOrigin);
  if (isAway || (file.kind === 'index' && inRobots)) allow(parseAddress(file.url ?? '')?.origin);
  if (file.http?.redirectedTo) allow(parseAddress(file.http.redirectedTo)?.origin);
  const childOrigins = file.children.flatMap(({ mention }) => parseAddress(mention.url)?.origin ?? []);
  for (const origin of new Set([...(counts.get(file)?.keys() ?? []), ...childOrigins])) {
    const robots = access.robots.peek(origin);
    if (file.scope.has(origin)) continue;
    if (!robots && counts.get(file)?.has(origin) && access.web.reach(`${origin}/robots.txt`)) {
      allow(origin);
      coverage.havePartly('allowed-hosts', `the robots.txt of only ${MAX_OTHER_ROBOTS} hosts was read`);
    } else if (mayHideSubmission(robots, origin, siteOrigin)) {
      allow(origin);
      coverage.havePartly('allowed-hosts', `the robots.txt of ${origin} could not be read`);
      coverage.noVerdict(
        `The sitemaps list pages of ${origin}. That is allowed only if ${origin}/robots.txt names them, and it could not be read. Correct those URLs, or run again when it answers.`,
      );
    }
    if (robots?.state !== 'read') continue;
    const named = robots.robots.sitemaps.map(({ url }) => access.web.toPublic(parseAddress(url)?.href ?? url));
    const files = [...lineage.map((ancestor) => ancestor.file), ...file.children.map((child) => child.file)];
    if (files.some((submitted) => named.includes(submitted?.url ?? ''))) allow(origin);
  }
  if (cname && file.scope.delete(siteOrigin ?? '')) file.scopeFrom = cname.file;

  // The public URL of a lone file with an inferred base is only a guess, on which no folder rule can rest.
  const isPlaced = isRemote || site.kind === 'folder' || !site.inferred || source.mention !== undefined;
  if (file.url === undefined || !isPlaced) return;
  coverage.have('location');
  if (!inRobots && !isNamedByRobots(access, lineage)) file.directory = folderOf(file.url);
}

/** GitHub Pages publishes the folder at the domain in its CNAME file, whatever domain the folder's URLs name. */
function findOtherCname({ cname, host, inferred, baseUrl }: PlannedSite): Cname | undefined {
  const isOnGitHub = host?.detection.candidates.every(({ hosting }) => hosting === 'github-pages');
  if (!cname || !isOnGitHub || !inferred || baseUrl === undefined) return undefined;
  return new URL(cname.url).hostname === new URL(baseUrl).hostname ? undefined : cname;
}

/**
 * Whether the robots.txt of another host went unread, and might have allowed this sitemap to list that host. A host that
 * does not exist allows nothing, and one that differs only by www is a mistake.
 */
function mayHideSubmission(robots: RobotsFile | undefined, origin: string, siteOrigin = ''): boolean {
  if (bareHostOf(origin) === bareHostOf(siteOrigin)) return false;
  if (robots?.state === 'unchecked') return robots.code === 'no-answer' && robots.reason !== UNRESOLVED;
  return robots?.state === 'failing';
}

/** The sitemap and every index above it. */
function withAncestors(sitemap: DiscoveredSitemap): DiscoveredSitemap[] {
  const lineage = new Set([sitemap]);
  for (const { parents } of lineage) for (const parent of parents) lineage.add(parent);
  return [...lineage];
}

/** For a sitemap that was named as the target, so that discovery did not come through robots.txt. */
function isNamedByRobots(access: SiteAccess, lineage: readonly DiscoveredSitemap[]): boolean {
  return lineage.some(({ file: { url } }) => {
    const robots = access.robots.peek(parseAddress(url ?? '')?.origin ?? '');
    return robots?.state === 'read' && robots.robots.sitemaps.some((line) => parseAddress(line.url)?.href === url);
  });
}

function assignRequiredUrls(
  { options, coverage }: Settling,
  site: PlannedSite,
  sitemaps: readonly DiscoveredSitemap[],
): void {
  const { baseUrl } = site;
  if (!options.requiredUrls?.length) return;
  coverage.have('required-urls');
  const isLoneMain = sitemaps.every(({ file }) => file.complete && USUAL_NAMES.includes(basename(file.name)));
  if (baseUrl === undefined || site.hasGap || !(site.whole || isLoneMain)) {
    coverage.havePartly('required-urls', `${site.target} is not a whole set of sitemaps`);
    return;
  }
  site.requiredUrls = resolveUnder(baseUrl, options.requiredUrls);
}
