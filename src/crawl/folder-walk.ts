import { setTimeout as sleep } from 'node:timers/promises';
import { judgeErrorPath } from '../model/error-page.js';
import { canonicalsOf, isPage, type Page } from '../model/page.js';
import { parseAddress } from '../model/url.js';
import { UrlList } from '../store/url-list.js';
import type { Fetcher, FetchOptions } from './fetcher.js';
import type { FullVisit } from './page-reader.js';
import type { VisitSettings } from './visitor.js';

const POLL_MS = 10;
const HTML = /\.html?$/i;

/**
 * The HTML files of a folder that is mounted at `baseUrl`, in the order of their paths, without error pages, and
 * the files for which `isDocument` holds.
 * `a/index.html` and `a/index.htm` are `/a/`, and `a.html` is `/a.html`, unless the page's canonical is another address
 * of the same file.
 */
export async function* pagesInFolder(
  fetcher: Fetcher,
  folder: string,
  baseUrl: string,
  { isDocument, isBrief }: Pick<VisitSettings, 'isDocument'> & Pick<FetchOptions, 'isBrief'>,
): AsyncGenerator<FullVisit> {
  const { web } = fetcher.visitor.access;
  const route = web.routeOf(baseUrl);
  const site = await web.folders.open(folder);
  // An `index.htm` is its directory's index only where no `index.html` is, which the host knows.
  const urlOf = (path: string): string | undefined =>
    site.hasHost || path.endsWith('index.htm')
      ? site.urlOf(path, baseUrl)
      : parseAddress(baseUrl + path.replace(/(^|\/)index\.html$/, '$1'))?.href;
  const isWanted = (path: string): boolean =>
    !/(^|\/)\./.test(path) && (HTML.test(path) || !!isDocument?.(baseUrl + path));
  const urls = new UrlList();
  let fetching: Promise<boolean> | undefined;
  try {
    for (const { path } of site.listing.walk()) {
      const url = isWanted(path) ? urlOf(path) : undefined;
      if (url && web.routeOf(url) === route && (!judgeErrorPath(url, baseUrl) || isDocument?.(url))) urls.add(url);
    }
    // All at once, so that progress knows the total, and no thread runs out of work.
    fetching = fetcher.fetch(urls.values(), { isBrief }).then(() => true);
    // It is awaited below. Without this, a failure before then would be an unhandled rejection.
    fetching.catch(() => undefined);
    let isFetched = false;
    for (const url of urls.values()) {
      // The caller judges a page while the threads read later ones.
      while (!isFetched && !fetcher.log.has(url)) isFetched = await Promise.race([fetching, sleep(POLL_MS, false)]);
      const visit = fetcher.log.get(url);
      if (visit) yield isPage(visit) ? atOwnAddress(visit) : visit;
    }
  } finally {
    await (fetching ?? Promise.resolve()).finally(() => urls.close());
  }
}

export function atOwnAddress(page: Page): Page {
  const [canonical = '', other] = canonicalsOf(page);
  const index = page.file?.endsWith('index.htm') ? '/index.htm' : '/index.html';
  const addresses = [page.url.replace(/\/$|\.html$/, ''), page.url.replace(/\/$/, index)];
  return other === undefined && addresses.includes(canonical) ? { ...page, url: canonical } : page;
}
