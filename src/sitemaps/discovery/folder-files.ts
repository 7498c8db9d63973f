import { createReadStream, lstatSync, readdirSync, statSync } from 'node:fs';
import { sniffSitemap } from '../../parse/sniff.js';
import { Unpacked } from '../../parse/unpack.js';
import { type FolderListing } from '../../site/folder-listing.js';

const PEEK_BYTES = 16 * 1024;
const SITEMAP_NAME = /^(?!\.).*(\.xml(\.gz)?|sitemap.*\.gz)$/is;

interface Peek {
  kind: string;
  /** The origins of its first few entries. */
  origins: string[];
}

export function isFile(path: string | undefined): boolean {
  try {
    return path !== undefined && !!statSync(path, { throwIfNoEntry: false })?.isFile();
  } catch {
    return false;
  }
}

export function listSubfolders(folder: string): string[] {
  const entries = readdirSync(folder, { withFileTypes: true });
  return entries.flatMap((entry) => (entry.isDirectory() ? entry.name : [])).sort();
}

/** The files under a folder whose names allow them to be XML sitemaps, shallowest first. */
export function* xmlFilesIn(listing: FolderListing, except: readonly string[] = []): Generator<string> {
  // A link is only another name of a file.
  for (const path of listing.search(SITEMAP_NAME, except)) if (!lstatSync(path).isSymbolicLink()) yield path;
}

/** What a file's first bytes say. */
export async function peek(path: string): Promise<Peek> {
  const chunks: Buffer[] = [];
  for await (const chunk of new Unpacked(createReadStream(path, { highWaterMark: PEEK_BYTES }), PEEK_BYTES))
    chunks.push(chunk);
  const bytes = Buffer.concat(chunks);
  const listed = bytes
    .toString()
    .matchAll(/(?:<(?:(?!image)\w+:)?loc>|^)\s*(?:<!\[CDATA\[)?\s*(https?:\/\/[^\s/<\]]+)/gm);
  return {
    kind: sniffSitemap(bytes, path).kind,
    origins: [...listed].flatMap(([, origin]) => URL.parse(origin ?? '')?.origin ?? []),
  };
}
