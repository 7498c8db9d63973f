import { sum } from '../model/counter.js';
import { isSiteWide } from '../model/setting.js';
import { parseAddress } from '../model/url.js';
import { agreedOn, type Diagnosis, type Evidence, faultsOf, listPaths, publicUrlOf } from './evidence.js';
import { listsNoOwnPage } from './symptoms.js';

/** The URLs were made for another folder of the host than the site is published in. */
export async function diagnoseBasePath(evidence: Evidence): Promise<Diagnosis | undefined> {
  const { baseUrl } = evidence.site;
  if (baseUrl === undefined) return undefined;
  return findMissingPath(evidence, baseUrl) ?? (await findExtraPath(evidence, baseUrl));
}

function findMissingPath(evidence: Evidence, base: string): Diagnosis | undefined {
  const { set, site, files, entries } = evidence;
  const { origin, pathname } = new URL(base);
  if (pathname === '/') return undefined;
  const isOutside = (url = ''): boolean => {
    const address = parseAddress(url);
    return address?.origin === origin && !`${address.origin}${address.path}/`.startsWith(base);
  };
  const faults = faultsOf(evidence, 'url/directory', 'page/status', 'file/unreadable', 'robots/sitemap-url').filter(
    ({ examples }) => examples.every(({ url, subject }) => isOutside(url ?? subject)),
  );
  if (faults.length === 0 && (entries === 0 || !listsNoOwnPage(evidence.run))) return undefined;
  const own = new Set(files);
  let outside = 0;
  for (const { href } of set.store.listings((file) => own.has(file))) if (isOutside(href)) outside++;
  // The children of an index that names them wrongly may have gone unread.
  if (entries > 0 && !isSiteWide('base-path', outside, entries)) return undefined;
  return {
    title: `The site is published under ${pathname}, and its URLs lack that path`,
    symptom: { siteUrl: publicUrlOf(site), listedUrl: `${origin}/`, paths: listPaths(site, faults) },
    faults,
  };
}

/** Most pages are missing, and the folder has them once a first segment is taken out, as after a move to a domain. */
async function findExtraPath(evidence: Evidence, base: string): Promise<Diagnosis | undefined> {
  const { set, site } = evidence;
  const { web } = set.access;
  // Without entries, it is the sitemaps that are named with that segment.
  const missing = faultsOf(evidence, evidence.entries > 0 ? 'page/status' : 'file/unreadable');
  const urls = missing.flatMap(({ pages, example }) =>
    pages.length > 0 ? pages.map(({ url }) => `${url}/`) : `${example.subject}/`,
  );
  const extra = agreedOn(
    urls.map((url) => (url.startsWith(base) ? /^[^/]+\//.exec(url.slice(base.length))?.[0] : undefined)),
  );
  if (
    !extra ||
    !isSiteWide(
      'base-path',
      sum(missing, ({ count }) => count),
      evidence.pages,
    )
  )
    return undefined;
  for (const url of urls) {
    const moved = base + url.slice(base.length + extra.length, -1);
    const answer = web.reach(moved) === 'folder' ? await web.get(moved, { maxBytes: 0 }) : undefined;
    if (answer?.kind !== 'response' || answer.status >= 400) return undefined;
  }
  const listedUrl = base + extra;
  const hasPath = (url = ''): boolean => `${url}/`.startsWith(listedUrl);
  const followers = [
    ...faultsOf(evidence, 'file/unreadable').filter(({ examples }) =>
      examples.every(({ subject }) => hasPath(subject)),
    ),
    // With no page listed at its own address, all of them seem to be missing from the sitemap.
    ...faultsOf(evidence, 'page/unlisted').filter(({ urls }) => urls <= sum(missing, (fault) => fault.urls)),
  ];
  return {
    title: `The site is published at ${base}, and its URLs have /${extra} after that`,
    symptom: { siteUrl: publicUrlOf(site), listedUrl, paths: listPaths(site, missing) },
    faults: [...new Set([...missing, ...followers])],
    alternative: `If the site is at ${listedUrl}, say so with --base-url instead.`,
  };
}
