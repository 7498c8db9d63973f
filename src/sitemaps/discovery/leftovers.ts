import type { CheckRunner } from '../../findings/check-runner.js';
import { GUARDS } from '../../model/limits.js';
import { counted } from '../../model/wording.js';
import { Unpacked } from '../../parse/unpack.js';
import { FolderListing } from '../../site/folder-listing.js';
import { isFile, peek, xmlFilesIn } from './folder-files.js';
import { readFileChunks } from './open.js';
import type { Traversal } from './traversal.js';
import { sourceKey, twinName } from './discovered-sitemap.js';

/** Looks at what a folder holds besides the sitemaps that were read: their twins, and urlsets that nothing names. */
export async function inspectLeftovers(traversal: Traversal, { needs, coverage }: CheckRunner): Promise<void> {
  const { sitemaps } = traversal;
  const read = new Set(sitemaps.map(({ key, mappedPath: path }) => (path === undefined ? key : sourceKey({ path }))));
  for (const { source, key, file } of needs.has('twins') ? sitemaps : []) {
    const twin = twinName(source.path ?? '');
    if (source.site.kind !== 'folder' || !file.complete || read.has(twinName(key)) || !isFile(twin)) continue;
    const { digest, gzipError } = await new Unpacked(readFileChunks(twin), GUARDS.sitemapBytes).drain();
    file.twin = { location: twin, digest: gzipError === undefined ? digest : '' };
  }

  for (const site of traversal.sites) {
    if (site.folder === undefined) continue;
    const others: string[] = [];
    const seen = new Set(read);
    for (const path of xmlFilesIn(site.host?.listing ?? new FolderListing(site.folder), site.hostFolders)) {
      const key = sourceKey({ path });
      if (seen.has(key) || seen.has(twinName(key)) || (await peek(path)).kind !== 'urlset') continue;
      seen.add(key);
      others.push(path);
    }
    const own = sitemaps.filter(({ source }) => source.site === site).map(({ file }) => file);
    // An index that was not read to its end may well name them.
    if (own.length > 0 && own.every(({ kind, complete }) => complete || (kind !== 'index' && kind !== 'unknown'))) {
      site.unreferenced = others;
    } else if (others.length > 0) {
      coverage.note(
        `${counted(others.length, 'other urlset')} in ${site.folder} went unread, as nothing names them: ${others.slice(0, 3).join(', ')}.`,
      );
    }
  }
}
