import { buffer } from 'node:stream/consumers';
import { promisify } from 'node:util';
import { gzip } from 'node:zlib';
import { GUARDS } from '../model/limits.js';
import { Unpacked } from '../parse/unpack.js';
import { readFileChunks } from '../sitemaps/discovery/open.js';
import { replaceFiles } from '../store/draft-file.js';

/** A sitemap on the disk, unpacked. */
export interface UnpackedFile {
  path: string;
  bytes: Buffer;
  gzipLayers: number;
}

/** Undefined when writing it back would lose what could not be read. */
export async function load(path: string): Promise<UnpackedFile | undefined> {
  const unpacked = new Unpacked(readFileChunks(path), GUARDS.sitemapBytes);
  const bytes = await buffer(unpacked);
  return unpacked.capped || unpacked.gzipError !== undefined
    ? undefined
    : { path, bytes, gzipLayers: unpacked.gzipLayers };
}

/** Gives each copy the same content, packed as often as it was before. */
export async function replaceAll(copies: readonly UnpackedFile[], unpacked: Buffer): Promise<void> {
  const files = copies.map(async ({ path, gzipLayers }) => {
    let content = unpacked;
    for (let layer = 0; layer < gzipLayers; layer++) content = await promisify(gzip)(content);
    return { path, content };
  });
  await replaceFiles(await Promise.all(files));
}
