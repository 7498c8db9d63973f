import { judgeErrorPath } from '../model/error-page.js';
import { canonicalsOf, isPage, type Page } from '../model/page.js';
import { parseAddress } from '../model/url.js';
import type { Fetcher } from './fetcher.js';
import type { FullVisit } from './page-reader.js';

const CHUNK = 512;
const HTML = /\.html?$/i;

/**
 * The HTML files of a folder that is mounted at `baseUrl`, in the order of their paths, without error pages, and
 * the files for which `isDocument` holds.
 * `a/index.html` is `/a/` and `a.html` is `/a.html`, unless the page's canonical is another address of the same file.
 */
export async function* pagesInFolder(
  fetcher: Fetcher,
  folder: string,
  baseUrl: string,
  isDocument?: (url: string) => boolean,
): AsyncGenerator<FullVisit> {
  const { web } = fetcher.visitor.access;
  const route = web.routeOf(baseUrl);
  const site = await web.folders.open(folder);
  const urlOf = (path: string): string | undefined =>
    site.hasHost ? site.urlOf(path, baseUrl) : parseAddress(baseUrl + path.replace(/(^|\/)index\.html$/, '$1'))?.href;
  const isWanted = (path: string): boolean =>
    !/(^|\/)\./.test(path) && (HTML.test(path) || !!isDocument?.(baseUrl + path));
  const urls = [...site.listing.walk()]
    .flatMap(({ path }) => (isWanted(path) ? (urlOf(path) ?? []) : []))
    .filter((url) => web.routeOf(url) === route && (!judgeErrorPath(url, baseUrl) || isDocument?.(url)));
  for (let start = 0; start < urls.length && !fetcher.aborted; start += CHUNK) {
    const chunk = urls.slice(start, start + CHUNK);
    await fetcher.fetch(chunk);
    for (const url of chunk) {
      const visit = fetcher.log.get(url);
      if (visit) yield isPage(visit) ? atOwnAddress(visit) : visit;
    }
  }
}

export function atOwnAddress(page: Page): Page {
  const [canonical = '', other] = canonicalsOf(page);
  const addresses = [page.url.replace(/\/$|\.html$/, ''), page.url.replace(/\/$/, '/index.html')];
  return other === undefined && addresses.includes(canonical) ? { ...page, url: canonical } : page;
}
