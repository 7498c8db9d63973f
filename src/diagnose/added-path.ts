import { sum } from '../model/counter.js';
import { isSiteWide } from '../model/setting.js';
import type { Web } from '../site/web.js';
import { type Diagnosis, type Evidence, faultsOf, isInFolder, listPaths, publicUrlOf } from './evidence.js';

/** The longest added path that is looked for: a repository's name, a language and a version. */
const MAX_SEGMENTS = 3;

/**
 * Most listed pages are missing, but the folder has them once the start of their paths is removed. It happens when a
 * site moves from example.github.io/shop/ to a domain of its own.
 */
export async function diagnoseAddedPath(evidence: Evidence): Promise<Diagnosis | undefined> {
  const { set, site, entries, pages } = evidence;
  const base = site.baseUrl;
  // With no entries read, the added path can only be in the URLs by which robots.txt or an index names the sitemaps.
  const missing = faultsOf(evidence, entries > 0 ? 'page/status' : 'file/unreadable');
  const count = sum(missing, (fault) => fault.count);
  if (base === undefined || !isSiteWide('added-path', count, pages)) return undefined;
  const urls = missing.flatMap((fault) =>
    entries > 0 ? fault.pages.map(({ url }) => url) : (fault.example.subject ?? []),
  );
  const listedUrl = await findPrefix(set.access.web, base, urls);
  if (listedUrl === undefined) return undefined;
  const followers = [
    ...faultsOf(evidence, 'file/unreadable').filter(({ examples }) =>
      examples.every(({ subject }) => subject?.startsWith(listedUrl)),
    ),
    // With no page listed at its own address, all of them seem to be missing from the sitemap.
    ...faultsOf(evidence, 'page/unlisted').filter((fault) => fault.urls <= count),
  ];
  return {
    title: `The site is published at ${base}, and its URLs have ${listedUrl.slice(base.length)} after that`,
    symptom: { siteUrl: publicUrlOf(site), listedUrl, paths: listPaths(site, missing) },
    faults: [...new Set([...missing, ...followers])],
    alternative: `If the site is at ${listedUrl}, say so with --base-url instead.`,
  };
}

/** A prefix that all the URLs share, such that the folder has every one of them once `base` replaces it. */
async function findPrefix(web: Web, base: string, urls: readonly string[]): Promise<string | undefined> {
  const segments = urls[0]?.slice(base.length).split('/').filter(Boolean) ?? [];
  for (let length = 1; length <= Math.min(MAX_SEGMENTS, segments.length); length++) {
    const prefix = `${base}${segments.slice(0, length).join('/')}/`;
    const rests = urls.map((url) => url.slice(prefix.length));
    // A prefix that takes a URL's whole path proves nothing, since what is left is always the home page.
    if (!urls.every((url) => `${url}/`.startsWith(prefix)) || !rests.some(Boolean)) return undefined;
    if ((await Promise.all(rests.map((rest) => isInFolder(web, base + rest)))).every(Boolean)) return prefix;
  }
  return undefined;
}
