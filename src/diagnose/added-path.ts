import { sum } from '../model/counter.js';
import { isSiteWide } from '../model/setting.js';
import type { Web } from '../site/web.js';
import { type Diagnosis, type Evidence, faultsOf, isInFolder, listPaths, publicUrlOf } from './evidence.js';

/** A repository's name, a language and a version. */
const MAX_SEGMENTS = 3;

/** Most pages are missing, and the folder has them without the start of their paths, as after a move to a domain. */
export async function diagnoseAddedPath(evidence: Evidence): Promise<Diagnosis | undefined> {
  const { set, site, entries, pages } = evidence;
  const base = site.baseUrl;
  // Without entries, it is the sitemaps that are named with that path.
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

/** The start that all the URLs share, and with `base` in whose place the folder serves them all. */
async function findPrefix(web: Web, base: string, urls: readonly string[]): Promise<string | undefined> {
  const segments = urls[0]?.slice(base.length).split('/').filter(Boolean) ?? [];
  for (let length = 1; length <= Math.min(MAX_SEGMENTS, segments.length); length++) {
    const prefix = `${base}${segments.slice(0, length).join('/')}/`;
    const rests = urls.map((url) => url.slice(prefix.length));
    // Any single URL leads to the home page once all its path is taken out.
    if (!urls.every((url) => `${url}/`.startsWith(prefix)) || !rests.some(Boolean)) return undefined;
    if ((await Promise.all(rests.map((rest) => isInFolder(web, base + rest)))).every(Boolean)) return prefix;
  }
  return undefined;
}
