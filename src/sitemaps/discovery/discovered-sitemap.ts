import { basename, resolve } from 'node:path';
import { codeOf } from '../../model/errors.js';
import type { FaultId } from '../../model/fault-id.js';
import { NAMESPACES } from '../../model/namespaces.js';
import type { Site, SitemapFile } from '../../model/sitemap-file.js';
import { globMatcher } from '../../model/glob.js';
import { STDIN } from '../../model/stdin.js';
import { formatNumber } from '../../model/wording.js';
import { BatchCutter, type SitemapBatch } from '../../parse/batches.js';
import { type Head, readDeclaredEncoding, type Refusal } from '../../parse/head.js';
import type { Unpacked } from '../../parse/unpack.js';
import type { SitemapSource } from './plan.js';

const OPENING_BYTES = 2048;

/** A sitemap that discovery has found, and what came of reading it. */
export interface DiscoveredSitemap {
  source: SitemapSource;
  /** The `sourceKey` of its source. */
  key: string;
  file: SitemapFile;
  /** Every index that lists it. */
  parents: DiscoveredSitemap[];
  depth: number;
  /** A robots.txt names it. */
  inRobots: boolean;
  opened: boolean;
  /** The file that answered for its URL, by way of a map. */
  mappedPath?: string;
  /** It answers 404 or 410, or is not on the disk. */
  gone: boolean;
  /** Why it was not read to its end. */
  unread?: string;
  fault?: { check: FaultId; message: string; remedy?: string };
  /** Its twin (see `twinName`), if that was read before and has the same content. */
  sameAs?: DiscoveredSitemap;
}

export function sourceKey({ path, url = '' }: Pick<SitemapSource, 'path' | 'url'>): string {
  return path === undefined ? url : resolve(path);
}

/** `X.xml.gz` for `X.xml`, and the reverse. */
export function twinName(key: string): string {
  return key.endsWith('.gz') ? key.slice(0, -3) : `${key}.gz`;
}

/** Tells the archives by their names, without `.gz`. */
export function archiveMatcher(pattern: string | undefined): (name: string) => boolean {
  return pattern === undefined
    ? (name) => /^archive\d*\.xml$/i.test(name)
    : globMatcher([pattern.replace(/\.gz$/, '')]);
}

export function newSitemapFile(
  { site, path, url }: { site: Site; path?: string; url?: string },
  isArchive: (name: string) => boolean,
): SitemapFile {
  const name = path === undefined ? basename(new URL(url ?? '').pathname) : basename(path);
  return {
    location: path === STDIN ? '<stdin>' : (path ?? url ?? ''),
    url,
    kind: 'unknown',
    entries: 0,
    bytes: 0,
    gzip: false,
    news: 0,
    complete: false,
    site,
    name,
    archive: isArchive(name.replace(/\.gz$/i, '')),
    digest: '',
    gzipLayers: 0,
    forNews: false,
    capped: false,
    faulty: false,
    children: [],
    scope: new Set(),
  };
}

/** Some batches of a sitemap. One that is small, or cannot be read, has a single part. */
export interface SitemapPart {
  sitemap: DiscoveredSitemap;
  batches: SitemapBatch[];
  isLast: boolean;
}

/**
 * Streams a sitemap, notes what its bytes show, and returns the batches of its last part. It gives no batch if it
 * equals a twin that has been read.
 */
export async function* streamBatches(
  sitemap: DiscoveredSitemap,
  twin: DiscoveredSitemap | undefined,
  unpack: () => Unpacked,
  signal: AbortSignal | undefined,
): AsyncGenerator<SitemapPart, SitemapBatch[]> {
  const { file } = sitemap;
  const cutter = new BatchCutter(file.name);
  let bytes = unpack();
  let rest: SitemapBatch[] = [];
  try {
    if (twin?.file.digest && !twin.file.twinOf) {
      const { digest, gzipError } = await bytes.drain();
      file.twinOf = twin.file.location;
      if (!gzipError) twin.file.twin = { location: file.location, digest };
      if (!gzipError && digest === twin.file.digest) sitemap.sameAs = twin;
      else bytes = unpack();
    }
    let isStopped = sitemap.sameAs !== undefined;
    for await (const chunk of isStopped ? [] : bytes) {
      const batches = accept(sitemap, cutter.add(chunk), signal);
      if ((isStopped = !batches)) break;
      if (batches.length > 0) yield { sitemap, batches, isLast: false };
    }
    if (!isStopped) rest = accept(sitemap, cutter.end(bytes), signal) ?? [];
  } catch (error) {
    const code = codeOf(error);
    if (code === undefined) throw error;
    sitemap.unread = `it cannot be read (${code})`;
  }
  const { digest, gzipLayers, capped, gzipError } = bytes;
  Object.assign(file, { bytes: bytes.bytes, gzip: gzipLayers > 0, digest, gzipLayers, capped });
  if (capped) sitemap.unread = `reading stopped after ${formatNumber(bytes.bytes)} bytes`;
  if (gzipError !== undefined) {
    sitemap.fault = { check: 'file/compression', message: `The gzip data is broken or cut short: ${gzipError}.` };
    sitemap.unread = 'its gzip data is broken';
  }
  return rest;
}

/** Notes what the start of the file shows. Undefined where the reading must stop. */
function accept(
  sitemap: DiscoveredSitemap,
  batches: SitemapBatch[] | Refusal,
  signal: AbortSignal | undefined,
): SitemapBatch[] | undefined {
  if (signal?.aborted) {
    sitemap.unread = 'the run was interrupted';
    return undefined;
  }
  if ('check' in batches) {
    [sitemap.fault, sitemap.unread] = [batches, batches.unread ?? 'it is not a sitemap that can be read'];
    return undefined;
  }
  const { file } = sitemap;
  const batch = batches[0];
  if (batch?.first) {
    file.kind = batch.head.kind;
    file.forNews = isForNews(batch.head, file.name);
    file.declaredEncoding = readDeclaredEncoding(batch.bytes);
    // One child speaks for all of an index, which may have thousands.
    if ((sitemap.parents[0]?.file.children.length ?? 0) <= 1 || sitemap.parents[0]?.file.children[0]?.file === file)
      file.opening = Buffer.from(batch.bytes.subarray(0, OPENING_BYTES)).toString();
  }
  return batches;
}

/** Some generators declare every namespace in every file, so the declaration alone does not settle it. */
function isForNews(head: Head, name: string): boolean {
  if (head.kind !== 'urlset') return false;
  const declares = (namespace: string): boolean => head.attributes.some(({ value }) => value === namespace);
  return /(^|[^a-z])news([^a-z]|sitemap|$)/i.test(name) || (declares(NAMESPACES.news) && !declares(NAMESPACES.video));
}
