import { codingsOf } from '../../model/content-coding.js';
import type { SitemapFile } from '../../model/sitemap-file.js';

/** The name under which the bytes came: after a redirect, the last one. */
export function servedNameOf({ name, http }: SitemapFile): string {
  return http?.redirectedTo === undefined ? name : new URL(http.redirectedTo).pathname.replace(/.*\//, '');
}

export function isCompressedInTransit({ http }: SitemapFile): boolean {
  return codingsOf(http?.delivery?.encoding ?? '').length > 0;
}

/** Under the compression of the transport is another, of which neither the name nor the type says anything. */
export function isPackedTwiceInTransit(file: SitemapFile): boolean {
  if (file.gzipLayers === 0 || !isCompressedInTransit(file)) return false;
  return !/\.gz$/i.test(servedNameOf(file)) && !/gzip|octet-stream/i.test(file.http?.contentType ?? '');
}
