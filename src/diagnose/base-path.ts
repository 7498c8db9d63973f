import { sum } from '../model/counter.js';
import { isSiteWide } from '../model/setting.js';
import { parseAddress } from '../model/url.js';
import { type Diagnosis, type Evidence, faultsOf, isInFolder, listPaths, publicUrlOf } from './evidence.js';
import { listsNoOwnPage } from './symptoms.js';

/** For a site whose base path shows only in the addresses of its scripts and styles. */
function diagnoseFromAssets(evidence: Evidence, listedUrl: string): Diagnosis | undefined {
  const faults = faultsOf(evidence, 'url/base-path');
  const siteUrl = faults[0]?.example.subject;
  if (siteUrl === undefined) return undefined;
  const { pathname } = new URL(siteUrl);
  return {
    title: `The site was built for ${pathname}, and its URLs lack that path`,
    symptom: { siteUrl, listedUrl, paths: [] },
    faults,
    alternative: `If the site is not under ${pathname}, build it without that base path instead.`,
  };
}

/** The site is published below a path, such as /docs/, and its URLs were made without that path. */
export async function diagnoseBasePath(evidence: Evidence): Promise<Diagnosis | undefined> {
  const { set, site, files, entries } = evidence;
  const base = site.baseUrl;
  if (base === undefined) return undefined;
  const { origin, pathname } = new URL(base);
  const ofAssets = diagnoseFromAssets(evidence, base);
  if (ofAssets ?? pathname === '/') return ofAssets;
  const isOutside = (url = ''): boolean => {
    const address = parseAddress(url);
    return address?.origin === origin && !`${address.origin}${address.path}/`.startsWith(base);
  };
  const faults = faultsOf(evidence, 'url/directory', 'page/status', 'file/unreadable', 'robots/sitemap-url').filter(
    // url/directory reports once for a file, and names no URL.
    ({ check, examples }) =>
      check === 'url/directory' || examples.every(({ url, subject }) => isOutside(url ?? subject)),
  );
  if (faults.length === 0 && (entries === 0 || !listsNoOwnPage(evidence.run))) return undefined;
  const own = new Set(files);
  // A site under /docs/ may have a section /docs/ too. That section's URLs seem to have the base path, and lack it.
  const inside = faultsOf(evidence, 'page/status').filter((fault) => !faults.includes(fault));
  const meant = inside.flatMap(({ pages }) => pages.map(({ url }) => base + url.slice(origin.length + 1)));
  const alike = (await Promise.all(meant.map((url) => isInFolder(set.access.web, url)))).every(Boolean) ? inside : [];
  faults.push(...alike);
  let outside = sum(alike, ({ urls }) => urls);
  for (const { href } of set.store.listings((file) => own.has(file))) if (isOutside(href)) outside++;
  // With no entries there is nothing to count: an index that lacks the path leaves all its sitemaps unread.
  if (entries > 0 && !isSiteWide('base-path', outside, entries)) return undefined;
  return {
    title: `The site is published under ${pathname}, and its URLs lack that path`,
    symptom: { siteUrl: publicUrlOf(site), listedUrl: `${origin}/`, paths: listPaths(site, faults) },
    faults,
  };
}
