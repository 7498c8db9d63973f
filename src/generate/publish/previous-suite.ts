import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { isOnSite } from '../../catalog/sites.js';
import { codeOf, UsageError } from '../../model/errors.js';
import { openInput } from '../../records/input.js';
import { encodedStrictly } from '../../records/urls.js';
import { isFile, xmlFilesIn } from '../../sitemaps/discovery/folder-files.js';
import { USUAL_NAMES } from '../../sitemaps/discovery/plan.js';
import type { GenerateState } from '../state.js';
import type { SuiteLocation } from '../suite-location.js';
import { unescapeUrl } from '../xml.js';
import { isSitemap, readFileStart } from './existing-file.js';
import { findReplaced } from './folder-plan.js';
import type { ManifestSuite } from './manifest.js';

const ENTRY = /<url>\s*<loc>([^<]*)<\/loc>\s*(?:<lastmod>([^<]*)<\/lastmod>)?/g;
const OWN_START =
  /^<\?xml version="1\.0" encoding="UTF-8"\?>\n(<\?xml-stylesheet .*\n)?<(urlset|sitemapindex) xmlns=".*\n {2}<(url|sitemap)>\n {4}<loc>/;

export interface PreviousEntry {
  url: string;
  lastmod?: string;
}

type Entries = AsyncIterable<PreviousEntry[]>;

/** The sitemaps that are in the output folder, whichever tool wrote them. */
export function openPreviousSuite(
  out: string,
  manifest: readonly ManifestSuite[] | undefined,
  { locations, byLanguage, options: { signal } }: GenerateState,
): { entries: Entries; isForeign: boolean } {
  // Hugo builds into its last output, so its new sitemap.xml may lie beside this tool's manifest.
  const isOverwritten = ({ folder }: SuiteLocation): boolean => {
    const path = join(out, folder, 'sitemap.xml');
    return isSitemap(path) && !OWN_START.test(readFileStart(path)?.toString() ?? '');
  };
  const foreign = manifest ? locations.filter(isOverwritten) : locations;
  const own = findReplaced(manifest ?? [], locations, byLanguage).flatMap(({ files }) => files);
  async function* read(): Entries {
    for (const location of foreign) yield* readForeignFiles(join(out, location.folder), location, signal);
    yield* readOwnFiles(out, own, signal);
  }
  return { entries: read(), isForeign: foreign.length > 0 };
}

/** This tool's own files are plain enough to be scanned, which is many times faster than parsing them. */
async function* readOwnFiles(out: string, files: readonly string[], signal?: AbortSignal): Entries {
  const xmlFiles = files.map((file) => file.replace(/\.gz$/, '')).filter((file) => file.endsWith('.xml'));
  for (const name of new Set(xmlFiles)) {
    const path = [name, `${name}.gz`].map((file) => join(out, file)).find(isSitemap);
    let rest = '';
    for await (const chunk of path ? (await openInput(path, signal)).bytes : []) {
      const text = rest + chunk.toString('latin1');
      // The last entry may go on in the next chunk.
      const last = text.lastIndexOf('<url>');
      const end = last < 0 ? Math.max(0, text.length - '<url>'.length) : last;
      yield scan(text.slice(0, end));
      rest = text.slice(end);
    }
    yield scan(rest);
  }
}

function scan(text: string): PreviousEntry[] {
  return Array.from(text.matchAll(ENTRY), (match) => ({ url: unescapeUrl(match[1] ?? ''), lastmod: match[2] }));
}

/** What `lint` finds in the folder, and the files with the usual names, which a stale robots.txt would hide from it. */
async function* readForeignFiles(folder: string, { site, url }: SuiteLocation, signal?: AbortSignal): Entries {
  if (!existsSync(folder)) return;
  const usual = USUAL_NAMES.map((name) => join(folder, name)).filter(isFile);
  // The reader is slow to load, and most first runs have nothing for it.
  if (usual.length === 0 && !isFile(join(folder, 'robots.txt')) && !hasXmlFile(folder)) return;
  const { streamEntries } = await import('../../sitemaps/read-entries.js');
  try {
    for await (const { entry } of streamEntries([...usual, folder], { baseUrl: url, offline: true, signal })) {
      if (entry.address && isOnSite(site, entry.address.href))
        yield [{ url: encodedStrictly(entry.address.href), lastmod: entry.lastmod?.text }];
    }
  } catch (error) {
    // A broken suite is what the user is replacing. What could be read of it still counts.
    if (!(error instanceof UsageError) && codeOf(error) !== 'EACCES') throw error;
  }
}

function hasXmlFile(folder: string): boolean {
  try {
    return !xmlFilesIn(folder).next().done;
  } catch {
    // A folder that cannot be read, such as lost+found, holds no published sitemap.
    return false;
  }
}
