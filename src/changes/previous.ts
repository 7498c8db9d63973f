import type { CheckRunner } from '../findings/check-runner.js';
import { isGone } from '../model/status.js';
import { folderOf, hasHttpScheme, parseAddress } from '../model/url.js';
import { isMeantAsRunFile } from '../results/run-file/header.js';
import type { SavedRun } from '../results/run-file/open.js';
import type { Contact } from '../site/contact.js';
import { requestSettings } from '../site/settings.js';
import { createContact } from '../site/targets.js';
import { bareHostOf, isFolder } from '../site/url-map.js';
import { withSitemaps } from '../sitemaps/read-set.js';
import type { SitemapSettings } from '../sitemaps/settings.js';
import type { SitemapSet } from '../sitemaps/sitemap-set.js';
import type { Templates } from '../store/templates.js';
import { findForwarding } from './forwarded.js';
import type { PreviousSettings } from './settings.js';

/** What a site was before. */
export interface PreviousSet extends SitemapSet {
  /** Set when it comes from a run file. Its `access` then reaches nothing. */
  run?: SavedRun;
}

export type Previous =
  | ({ state: 'read' } & PreviousSet)
  /** Nothing has been published there yet. */
  | { state: 'absent'; reason: string }
  | { state: 'unread'; reason: string };

/** What finding the previous sitemaps needs to know of the present ones, which have been read. */
export interface Present {
  contact: Contact;
  settings: PreviousSettings;
  checks: Pick<CheckRunner, 'templates' | 'coverage'>;
  /** The base URLs of the present sites, once they are settled. */
  siteUrls?: string[];
  /** Other programs' sitemaps that the present index names but that were not read. The previous side skips them too. */
  leftOut?: string[];
  /** The base URL that the user gave for the target that is being compared. */
  baseUrl?: string;
  /** Set when each target has its own previous site: the base URL of the target that is being compared. */
  siteUrl?: string;
  /** Set with `siteUrl`: the previous site of every target, by the target's base URL. */
  siblings?: Record<string, string>;
}

/** Reads the sitemaps that the present ones are compared with. Their store is open while `use` runs. */
export function withPrevious<T>(
  present: Present,
  against: string,
  use: (previous: Previous) => Promise<T>,
): Promise<T> {
  if (isMeantAsRunFile(against)) return withPreviousRun(against, present.settings.sitemaps, use);
  const contact = createContact(against, { offline: false });
  const [target = ''] = contact.targets;
  const settings = settingsFor(present, target);
  return withSitemaps({ contact, settings }, async (set, quiet) => {
    const { web } = set.access;
    // Say which host was asked, not the public one that it stands in for.
    const { routes } = web;
    const [trouble] = quiet.coverage.obstacles.map((reason) =>
      routes.reduce((text, { prefix, source }) => text.replaceAll(prefix, source), reason),
    );
    const route = web.routeOf(parseAddress(target)?.href ?? '');
    if (route)
      present.checks.coverage.note(`The previous sitemaps of ${target} were asked of ${route.source} (--map).`);
    if (set.absent && hasHttpScheme(target) && (await answersNotFound(set, target))) {
      const site = await findSiteWithSitemaps(present, contact, settings);
      return use(
        site === undefined
          ? { state: 'absent', reason: `${target} has no sitemap yet (404), as before a first deploy` }
          : {
              state: 'unread',
              reason: `There is no sitemap at ${target} (404), but ${site} has sitemaps, so this is no first deploy. Correct the address, or use --against ${site}`,
            },
      );
    }
    const sitemap = quiet.coverage.unreadSitemaps[0]?.location ?? set.files[0]?.location ?? '';
    const origins = listPresentOrigins(present, trouble !== undefined);
    const successor = route ? undefined : await findForwarding(contact, settings.access, sitemap, origins);
    if (successor !== undefined) {
      const reason = `${target} redirects its sitemaps to ${successor}, so the old URLs cannot be read from it. Give --against a run file or a copy of the old sitemaps. Or leave it out, and name the old URLs with --redirects or --search-console`;
      return use({ state: 'unread', reason });
    }
    if (set.absent || trouble !== undefined || set.files.length === 0) {
      const reason = `The previous sitemaps at ${target} could not be read. ${trouble ?? 'There is none.'}`;
      return use({ state: 'unread', reason });
    }
    return use({ state: 'read', ...set });
  });
}

/**
 * The origins of the new site, to which the previous one must not redirect its sitemaps. If those could be read, only
 * live targets count: a build may be compared with any name of the live site, even one that redirects to the main name.
 */
function listPresentOrigins({ contact, settings, siteUrls = [] }: Present, hasFailed: boolean): string[] {
  const mapped = Object.keys(settings.sitemaps.access.map ?? {});
  const originsOf = (urls: readonly string[]): string[] => urls.flatMap((url) => parseAddress(url)?.origin ?? []);
  if (hasFailed) return originsOf(siteUrls);
  return originsOf(contact.targets).filter((origin) => !originsOf(mapped).includes(origin));
}

/** As `withPrevious`, for a run file. */
export async function withPreviousRun<T>(
  path: string,
  settings: { archivePattern?: string; verify?: boolean },
  use: (previous: Previous) => Promise<T>,
): Promise<T> {
  const { findGap, withSavedSet } = await import('../results/run-file/saved-set.js');
  return withSavedSet(path, settings, (set, run) => {
    const gap = findGap(run.result);
    const reason = `The run in ${path} cannot be compared with: ${gap ?? ''}. Name another`;
    return use(gap === undefined ? { state: 'read', ...set, run } : { state: 'unread', reason });
  });
}

/**
 * How the previous site is read. It gets the run's `--header`s only if it is also a target or the destination of a map.
 */
export function settingsFor(present: Present, target: string): SitemapSettings {
  const { contact, checks, siteUrl, siblings = {}, leftOut } = present;
  const { sitemaps, usesHttp } = present.settings;
  const { sites, archivePattern, addSitemap, jobs, signal, onProgress } = sitemaps;
  const { baseUrl = sitemaps.baseUrl } = present;
  const { map = {}, headers } = sitemaps.access;
  const origin = parseAddress(target)?.origin;
  const isThere = (url: string): boolean => origin !== undefined && parseAddress(url)?.origin === origin;
  // A target that is mapped away is never contacted itself, so the headers were not meant for its host.
  const isTrusted =
    Object.values(map).some(isThere) || (contact.targets.some(isThere) && !Object.keys(map).some(isThere));
  // Most entries of the map lead to the new sitemaps, which would then be compared with themselves, so they are dropped.
  const kept = Object.entries(map).filter(([, source]) => isThere(source) || (hasHttpScheme(source) && !usesHttp));
  const publicOrigin = origin && kept.length === 0 && mirroredBy(origin, checks.templates, siteUrl);
  const siblingFolders = Object.entries(siblings).filter(([, source]) => source !== target && isFolder(source));
  const ownMap = Object.fromEntries([
    ...siblingFolders,
    ...(publicOrigin ? [[`${publicOrigin}/`, `${origin}/`] as const] : kept),
  ]);
  const access = { ...requestSettings(sitemaps.access), map: ownMap, ...(isTrusted && { headers }) };
  return {
    access,
    baseUrl,
    baseUrlOf: () => baseUrl,
    sites,
    archivePattern,
    addSitemap,
    leftOut,
    jobs,
    signal,
    onProgress,
  };
}

/**
 * The public origin that a copy of the site, such as an earlier deploy, stands for. Its index still names that origin.
 */
function mirroredBy(origin: string, templates: Templates, siteUrl: string | undefined): string | undefined {
  const urls = siteUrl === undefined ? templates.list().map(({ template }) => template) : [siteUrl];
  const [only, ...others] = new Set(urls.map((url) => new URL(url).origin));
  return only && others.length === 0 && bareHostOf(only) !== bareHostOf(origin) ? only : undefined;
}

/**
 * Tells a mistyped `--against` from a first deploy. Returns the folder or the host above the address if its sitemaps
 * list pages of the present site, or cannot be read. So a new part of an existing site, such as /docs/, counts as a
 * first deploy.
 */
async function findSiteWithSitemaps(
  { siteUrls = [] }: Present,
  { written: [target = ''] = [] }: Contact,
  settings: SitemapSettings,
): Promise<string | undefined> {
  const paths = siteUrls.map((url) => new URL(url).pathname);
  const isOfPresent = (href: string): boolean =>
    paths.length === 0 || paths.some((path) => new URL(href).pathname.startsWith(path));
  const { href } = new URL(target);
  for (const url of new Set([folderOf(href), new URL('/', href).href])) {
    if (url === href || `${url}robots.txt` === href) continue;
    const contact = createContact(url, { offline: false });
    const hasSitemaps = await withSitemaps({ contact, settings }, ({ store, absent }, { coverage }) => {
      for (const listing of store.listings()) if (isOfPresent(listing.href)) return true;
      return !absent && coverage.unreadSitemaps.length > 0;
    });
    if (hasSitemaps) return contact.targets[0];
  }
  return undefined;
}

/** A login page or a maintenance page at every address also yields no sitemap, and is no first deploy. */
async function answersNotFound({ sites, access: { web } }: SitemapSet, target: string): Promise<boolean> {
  const robots = sites[0]?.robots;
  // A sitemap that the target or robots.txt names is absent only when it answers 404 or 410.
  if (!robots || (robots.state === 'read' && robots.robots.sitemaps.length > 0)) return true;
  const usual = `${target.replace(/\/?(robots\.txt)?$/, '')}/sitemap.xml`;
  const answer = await web.get(usual, { maxBytes: 1024, follow: true, peek: true });
  return answer.kind === 'response' && isGone(answer.status);
}
