import { statSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { describeDisagreement } from '../../checks/hosting/ambiguous.js';
import type { CheckRunner } from '../../findings/check-runner.js';
import { adviseOnChoosing, WAY_PAST_UNREAD_RULES } from '../../model/hosting.js';
import { LIMITS } from '../../model/limits.js';
import type { RobotsFile } from '../../model/robots.js';
import { headerOf } from '../../model/served.js';
import type { SitemapFile } from '../../model/sitemap-file.js';
import { HOSTS_DISAGREE } from '../../model/unchecked.js';
import { parseAddress } from '../../model/url.js';
import type { SiteAccess } from '../../site/access.js';
import { type Answer, ruleOf, type SiteResponse } from '../../site/answer.js';
import type { FolderSite } from '../../site/folder-site.js';
import { maxFileBytesOn } from '../../site/hosting/file-limit.js';
import { isUnderPrefix } from '../../site/url-map.js';
import type { PlannedSite, SitemapSource } from './plan.js';
import { type DiscoveredSitemap, twinName } from './discovered-sitemap.js';

// A folder's sitemaps and robots.txt are read from its files, which the rules of its host may hide or replace.

/** Stands in for the origin until something shows it. No rule for one host matches it. */
export const UNKNOWN_ORIGIN = 'https://host.invalid';

/** What the host gives for robots.txt, which may be `own`, the folder's file of that name. */
export function robotsAsServed(
  host: FolderSite,
  own: RobotsFile,
  baseUrl: string | undefined,
  access: SiteAccess,
): RobotsFile {
  const prefix = baseUrl ?? `${parseAddress(host.options.url ?? '')?.origin ?? UNKNOWN_ORIGIN}/`;
  const { location } = own;
  const answer = host.follow(`${prefix}robots.txt`, prefix, LIMITS.robotsBytes);
  // `checkDelivery` says that the rules might hide the file.
  if (answer.kind === 'unchecked' && answer.code === 'unread-rules') return own;
  if (answer.kind === 'unchecked') return { state: 'unchecked', location, reason: answer.reason, code: answer.code };
  const { status, path, hosted } = answer;
  if (answer.location !== undefined && !isUnderPrefix(answer.location, prefix)) {
    const reason = `it redirects to ${answer.location}${byRule(answer)}`;
    return { state: 'unchecked', location, reason, code: 'not-contactable' };
  }
  if (status >= 500) return { state: 'failing', location, status };
  if (path === undefined || status !== 200 || hosted?.fallback) return { state: 'missing', location };
  return path === join(location) ? own : access.robots.parse(path, answer.body);
}

/** Where the host's rules lead the URL of a sitemap, if that is not the file which the URL spells. */
export function sitemapAsServed(
  site: PlannedSite,
  url: string,
  spelled: string | undefined,
): Omit<SitemapSource, 'mention'> | undefined {
  const { host, directoryUrl } = site;
  if (!host || directoryUrl === undefined || !url.startsWith(directoryUrl)) return undefined;
  const answer = host.follow(url, directoryUrl, 0);
  if (answer.kind === 'response' && answer.status === 200 && answer.path !== undefined && !answer.hosted?.fallback) {
    return resolve(answer.path) === resolve(spelled ?? '')
      ? undefined
      : { site, url, path: answer.path, isRouted: true };
  }
  // The folder's own file is read even if the host hides it, so that its faults show too. `checkDelivery` reports that.
  if (spelled !== undefined) return undefined;
  if (answer.kind === 'unchecked') return { site, url, answer };
  const leaves = answer.location !== undefined && !isUnderPrefix(answer.location, directoryUrl);
  return leaves ? { site, url: answer.location } : undefined;
}

/** Once the folder is mounted, asks its host for each sitemap that was read from it, and reports those it would not give. */
export function checkDelivery(
  { host, baseUrl, robots }: PlannedSite,
  sitemaps: readonly DiscoveredSitemap[],
  { findings, coverage }: Pick<CheckRunner, 'findings' | 'coverage'>,
): void {
  if (!host || baseUrl === undefined) return;
  // One doubt is enough to withhold the verdict, and the same rule is mostly behind the rest.
  let hasDoubt = false;
  const ask = (url: string, path: string): [Answer, Answer] => {
    const [first, last] = [host.get(url, baseUrl, 0), host.follow(url, baseUrl, 0)];
    const detail = first.kind === 'response' && !first.hosted?.differInPermanence && describeDisagreement(first);
    if (detail) findings.reporter('hosting/ambiguous')(detail);
    const doubt = hasDoubt ? undefined : describeDoubt(last, host);
    if (doubt !== undefined) coverage.noVerdict(`${path} may not be what is published as ${url}: ${doubt}`);
    hasDoubt ||= doubt !== undefined;
    return [first, last];
  };
  // A missing robots.txt needs no asking: a fallback page in its place would block nothing.
  if (robots?.state === 'read') ask(`${baseUrl}robots.txt`, robots.location);
  for (const { file, source } of sitemaps) {
    const { url } = file;
    if (source.path !== undefined) file.overHostLimit = findOverLimit(host, source.path, file);
    if (source.path === undefined || url === undefined || !url.startsWith(baseUrl)) continue;
    const [first, last] = ask(url, source.path);
    if (last.kind === 'unchecked') continue;
    if (last.status === 200 && resolve(last.path ?? '') === resolve(source.path)) {
      const contentType = headerOf(last, 'content-type');
      const redirectedTo = last.redirects.length > 0 ? last.url : undefined;
      if (redirectedTo ?? /html/i.test(contentType)) file.http = { contentType, redirectedTo, rule: ruleOf(first) };
    } else if (ruleOf(first) !== undefined || source.mention === undefined || source.isRouted) {
      const { sitemap, line, column } = source.mention ?? { sitemap: file.location };
      findings.reporter('file/unreadable')({
        message: `${url} ${describeDetour(last)}${byRule(first)}, so ${source.path} is never served.`,
        remedy: ruleOf(first)
          ? last.status >= 500
            ? 'Mend that rule.'
            : 'Exempt the sitemap from that rule.'
          : "Have the host publish the sitemap's file.",
        subject: url,
        sitemap,
        line,
        column,
      });
    }
  }
}

function describeDoubt(answer: Answer, { detection }: FolderSite): string | undefined {
  if (answer.kind === 'unchecked')
    return `${answer.reason}.${answer.code === 'unread-rules' ? ` To judge it, ${WAY_PAST_UNREAD_RULES}.` : ''}`;
  // A header that keeps a sitemap out of the search results does not keep engines from reading it.
  if (!answer.hosted?.undecided || answer.hosted.differInHeaders) return undefined;
  return `${HOSTS_DISAGREE.reason}. To judge it, ${adviseOnChoosing(detection.candidates.map(({ hosting }) => hosting))}.`;
}

/** Of several hosts that fit the folder, each must refuse the file. */
function findOverLimit({ detection }: FolderSite, own: string, { twin }: SitemapFile): SitemapFile['overHostLimit'] {
  const limit = Math.max(...detection.candidates.map(({ hosting }) => maxFileBytesOn(hosting)));
  if (limit === Infinity) return undefined;
  const host = detection.candidates[0].host.name;
  return (twin ? [own, twinName(own)] : [own])
    .map((path) => ({ path, bytes: statSync(path, { throwIfNoEntry: false })?.size ?? 0, host, limit }))
    .find(({ bytes }) => bytes > limit);
}

function describeDetour({ status, location, path, url, redirects }: SiteResponse): string {
  if (redirects.length > 0) return `redirects to ${redirects[1] ?? url}`;
  if (location !== undefined) return `redirects to ${location}`;
  return status === 200 && path !== undefined ? `is answered with ${path}` : `answers ${status}`;
}

function byRule(answer: Answer): string {
  const rule = ruleOf(answer);
  return rule === undefined ? '' : ` (${rule})`;
}
