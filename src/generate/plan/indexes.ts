import { LIMITS } from '../../model/limits.js';
import { renderProlog } from '../stylesheet.js';
import type { SuiteLocation } from '../suite-location.js';
import { type IndexEntry, indexXml } from '../xml.js';
import type { PlannedFile } from './planned-file.js';
import { splitIntoFiles } from './split.js';

/** A child's date is settled after the indexes are cut, so each gets room for a long one. */
const ROOM_FOR_DATE = '0'.repeat(40);

export interface IndexedFile {
  /** Without `.xml`. */
  name: string;
  lastmod?: string;
}

/**
 * `sitemap.xml` for the gzipped children and `sitemaps.xml` for the plain ones, and more of each past the limits. The
 * `added` sitemaps come last, without a date, since only their own program knows when they change.
 */
export function planIndexes(
  location: Pick<SuiteLocation, 'folder' | 'url'>,
  children: readonly IndexedFile[],
  added: readonly string[] = [],
  prolog = renderProlog(),
  maxBytes: number = LIMITS.bytes,
): { files: PlannedFile[]; roots: string[] } {
  const entryAt = (row: number, extension: string): IndexEntry => {
    const child = children[row];
    return child
      ? { url: location.url + child.name + extension, lastmod: child.lastmod }
      : { url: added[row - children.length] ?? '' };
  };
  const frame = indexXml([]).length;
  const parts = splitIntoFiles(
    Int32Array.from({ length: children.length + added.length }, (_, row) => row),
    { entries: LIMITS.entries, bytes: maxBytes - prolog.length - frame },
    {
      byteLength: (row) => indexXml([{ ...entryAt(row, '.xml.gz'), lastmod: ROOM_FOR_DATE }]).length - frame,
      // Files are cut at the lowest hash. With this one that is always the last row, so each index is filled to its
      // limit.
      urlHash: (row) => -row,
    },
  );
  const indexName = (stem: string, index: number): string =>
    index === 0 ? `${stem}.xml` : `${stem}-index-${index + 1}.xml`;
  const files = Object.entries({ sitemaps: '.xml', sitemap: '.xml.gz' }).flatMap(([stem, extension]) =>
    parts.map((rows, index): PlannedFile => ({
      path: location.folder + indexName(stem, index),
      kind: 'index',
      entries: rows.length,
      content: () => [Buffer.from(prolog + indexXml(Array.from(rows, (row) => entryAt(row, extension))))],
    })),
  );
  return { files, roots: parts.map((_, index) => location.url + indexName('sitemap', index)) };
}
