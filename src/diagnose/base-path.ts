import { isSiteWide } from '../model/setting.js';
import { folderOf, parseAddress } from '../model/url.js';
import { type Diagnosis, type Evidence, faultsOf, isRealOrigin, listPaths } from './evidence.js';

/** The site is published in a folder of its host, and its URLs were made for the top. */
export function diagnoseBasePath(evidence: Evidence): Diagnosis | undefined {
  const { set, site, files, entries } = evidence;
  const base = site.baseUrl;
  if (base === undefined || new URL(base).pathname === '/') return undefined;
  const { origin, pathname } = new URL(base);
  const isOutside = (url = ''): boolean => {
    const address = parseAddress(url);
    return address?.origin === origin && !`${address.origin}${address.path}/`.startsWith(base);
  };
  let outside = 0;
  for (const { href } of set.store.listings((file) => files.includes(file))) if (isOutside(href)) outside++;
  const faults = faultsOf(evidence, 'url/directory', 'page/status', 'file/unreadable', 'robots/sitemap-url').filter(
    ({ examples }) => examples.every(({ url, subject }) => isOutside(url ?? subject)),
  );
  if (faults.length === 0 || (entries > 0 && !isSiteWide('base-path', outside, entries))) return undefined;
  return {
    title: `The site is published under ${pathname}, and its URLs lack that path`,
    symptom: {
      ...(isRealOrigin(origin) && { siteUrl: folderOf(base) }),
      listedUrl: `${origin}/`,
      paths: listPaths(site, faults),
    },
    faults,
  };
}
