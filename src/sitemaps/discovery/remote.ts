import type { CoverageLog } from '../../findings/coverage-log.js';
import { isStrayPrivate } from '../../model/hosts.js';
import { isGone } from '../../model/status.js';
import { folderOf, originOf, parseAddress } from '../../model/url.js';
import type { SiteAccess } from '../../site/access.js';
import { parseBaseUrl } from '../../site/targets.js';
import { bareHostOf, isUnderPrefix } from '../../site/url-map.js';
import type { Web } from '../../site/web.js';
import { fetchSitemap, hasSitemapBody, isNamedAsSitemap, isSitemapLike } from './fetch.js';
import { type PlannedSite, plannedSite, type SitemapSource, type SitePlan, USUAL_NAMES } from './plan.js';

interface RemoteSettings {
  access: SiteAccess;
  coverage: CoverageLog;
  /** The base URL that the user gave. */
  named?: string;
  /** See `Site.reference`. */
  reference?: boolean;
}

/** The site that a URL stands for: its own, or the one whose sitemap or robots.txt it is. */
export async function planRemote(target: string, settings: RemoteSettings): Promise<SitePlan> {
  const { web } = settings.access;
  const url = web.toPublic(target);
  const { href, origin, path, query } = parseAddress(url) ?? { href: url, origin: url, path: '/', query: '' };
  if (path === '/robots.txt' || (path === '/' && !query)) return planSite(target, `${origin}/`, settings);

  const answer = await fetchSitemap(web, href);
  if (!isNamedAsSitemap(href) && !isSitemapLike(answer) && answer.kind === 'response') {
    const plan = await planSite(target, /\.html?$/i.test(path) ? folderOf(href) : parseBaseUrl(href), settings);
    const { baseUrl = '', absent } = plan.site;
    if (!absent && !settings.named && !isUnderPrefix(baseUrl, parseBaseUrl(href))) {
      settings.coverage.note(`${href} has no sitemap of its own, so those of the whole site ${baseUrl} were read.`);
    }
    return plan;
  }
  const site = plannedSite(target, 'url', { baseUrl: settings.named ?? `${origin}/` });
  return { site, sources: [{ site, url: href, answer }], mentions: [] };
}

async function planSite(target: string, url: string, settings: RemoteSettings): Promise<SitePlan> {
  const { access, coverage, named, reference = false } = settings;
  const robots = await access.robots.get(new URL(url).origin);
  const base = movedBase(url, robots.location);
  if (base !== url) {
    access.robots.set(new URL(base).origin, robots);
    if (!reference) coverage.note(`${url} redirects to ${base}, which was read instead.`);
  }
  const site = plannedSite(target, 'site', { baseUrl: named ?? base, robots, reference, expectsRobots: true });
  if (robots.state === 'unchecked') return { site, sources: [], mentions: [] };

  const lines = robots.state === 'read' ? robots.robots.sitemaps : [];
  const all = lines.map((line) => {
    const meant = findMeantUrl(line.url, base, access.web);
    if (meant) site.misaddressed.push({ ...line, meant });
    return { ...line, url: meant ?? line.url, sitemap: robots.location };
  });
  const isRoot = new URL(base).pathname === '/';
  const mentions = isRoot ? all : all.filter((mention) => access.web.toPublic(mention.url).startsWith(base));
  if (mentions.length > 0) return { site, sources: [], mentions };
  const sources = await lookForUsualNames(access.web, site, base);
  if (sources.length === 0 && all.length > 0) {
    site.baseUrl = named ?? `${new URL(base).origin}/`;
    return { site, sources, mentions: all };
  }
  site.absent = sources.length === 0;
  return { site, sources, mentions: [] };
}

/** The URL that a `Sitemap:` line probably means, where it names a private host or another spelling of this one. */
function findMeantUrl(url: string, base: string, web: Web): string | undefined {
  const address = parseAddress(url);
  if (!address || web.reach(web.toPublic(url))) return undefined;
  const origin = originOf(base);
  const isSlip = bareHostOf(address.origin) === bareHostOf(origin) || isStrayPrivate(address.origin, new Set([origin]));
  return isSlip ? origin + address.path + address.query : undefined;
}

/** `shop.example` often only redirects to `https://www.shop.example`. */
function movedBase(url: string, robotsUrl: string): string {
  const { origin, pathname } = new URL(robotsUrl);
  return pathname === '/robots.txt' && bareHostOf(url) === bareHostOf(origin) ? origin + new URL(url).pathname : url;
}

/**
 * The first usual name that holds a sitemap; failing that, the first that fails in a way worth reporting. A server error
 * on a likelier name may hide another sitemap, so that one is kept too.
 */
async function lookForUsualNames(web: Web, site: PlannedSite, base: string): Promise<SitemapSource[]> {
  let failing: SitemapSource | undefined;
  let hidden: SitemapSource | undefined;
  for (const name of USUAL_NAMES) {
    const source = { site, url: base + name, answer: await fetchSitemap(web, base + name) };
    if (source.answer.kind === 'unchecked') return [failing ?? source];
    if (isSitemapLike(source.answer)) return hidden ? [hidden, source] : [source];
    const { status, redirects } = source.answer;
    if (status >= 500) hidden ??= source;
    const isAbsent = isGone(status) && !hasSitemapBody(source.answer);
    // A site that redirects every unknown name would do so for the first one too.
    if (!isAbsent || (redirects.length > 0 && name === USUAL_NAMES[0])) failing ??= source;
  }
  return failing ? [failing] : [];
}
