import { existsSync } from 'node:fs';
import { basename, join } from 'node:path';
import { isArchiveFile } from '../../catalog/layout.js';
import { isOnSite } from '../../catalog/sites.js';
import { codeOf, UsageError } from '../../model/errors.js';
import type { Standing } from '../../model/standing.js';
import { readKnownDate } from '../../records/dates.js';
import { openInput } from '../../records/input.js';
import { encodedStrictly } from '../../records/urls.js';
import { FolderListing } from '../../site/folder-listing.js';
import { isFile, xmlFilesIn } from '../../sitemaps/discovery/folder-files.js';
import { USUAL_NAMES } from '../../sitemaps/discovery/plan.js';
import { findAddedSitemaps } from '../plan/added-sitemaps.js';
import type { GenerateState } from '../state.js';
import type { SuiteLocation } from '../suite-location.js';
import { countMediaAndAlternates, unescapeUrl } from '../xml.js';
import { fileOfAdded } from './added-files.js';
import { isSitemap, readFileStart } from './existing-file.js';
import { findReplaced } from './folder-plan.js';
import type { ManifestSuite } from './manifest.js';

const ENTRY_HEAD = /^\s*<loc>([^<]*)<\/loc>\s*(?:<lastmod>([^<]*)<\/lastmod>)?/;
/** How this tool starts a file. A checkout on Windows may have changed the line ends. */
const OWN_START =
  /^<\?xml version="1\.0" encoding="UTF-8"\?>\r?\n(<\?xml-stylesheet .*\r?\n)?<(urlset|sitemapindex) xmlns=".*\r?\n {2}<(url|sitemap)>\r?\n {4}<loc>/;

export interface PreviousEntry extends Standing {
  url: string;
  lastmod?: string;
  /** Another tool wrote it. */
  isForeign?: true;
}

type Entries = AsyncIterable<PreviousEntry[]>;

/** The sitemaps that are in the output folder, whichever tool wrote them. */
export async function* readPreviousSuite(
  out: string,
  manifest: readonly ManifestSuite[] | undefined,
  state: GenerateState,
): Entries {
  const { locations, byLanguage } = state;
  // Hugo builds into its last output, so its new sitemap.xml may lie beside this tool's manifest.
  const isOverwritten = ({ folder }: SuiteLocation): boolean => {
    const path = join(out, folder, 'sitemap.xml');
    return isSitemap(path) && !OWN_START.test(readFileStart(path)?.toString() ?? '');
  };
  const foreign = manifest ? locations.filter(isOverwritten) : locations;
  const own = findReplaced(manifest ?? [], locations, byLanguage).flatMap(({ files }) => files);
  for (const location of foreign) yield* readForeignFiles(join(out, location.folder), location, state);
  const xmlFiles = own.map((file) => file.replace(/\.gz$/, '')).filter((file) => file.endsWith('.xml'));
  for (const name of new Set(xmlFiles)) {
    const isLive = !isArchiveFile(state.layout, basename(name));
    const [plain, twin] = [join(out, name), join(out, `${name}.gz`)];
    if (isSitemap(plain) && (yield* readOwnFile(plain, isLive, state))) continue;
    // If the plain file is missing or cut short, its gzipped copy may still be whole.
    if (isSitemap(twin)) yield* readOwnFile(twin, isLive, state);
  }
}

/** This tool's own files are plain enough to be scanned, many times faster than parsed. Returns whether it is whole. */
async function* readOwnFile(
  path: string,
  isLive: boolean,
  { options }: GenerateState,
): AsyncGenerator<PreviousEntry[], boolean> {
  const scan = (entries: readonly string[]): PreviousEntry[] =>
    entries.flatMap((xml) => {
      const [, loc, lastmod] = ENTRY_HEAD.exec(xml) ?? [];
      if (loc === undefined) return [];
      return { url: unescapeUrl(loc), lastmod, isLive, dates: lastmod ? 1 : 0, ...countMediaAndAlternates(xml) };
    });
  let [rest, hasHole] = ['', false];
  try {
    for await (const chunk of (await openInput(path, options.signal)).bytes) {
      hasHole ||= chunk.includes(0);
      const entries = (rest + chunk.toString('latin1')).split('<url>');
      // The last entry may go on in the next chunk.
      rest = entries.pop() ?? '';
      yield scan(entries);
    }
  } catch (error) {
    // A damaged file is about to be replaced. What could be read of it still counts.
    if (!(error instanceof UsageError)) throw error;
  }
  yield scan([rest]);
  return !hasHole && /<\/(urlset|sitemapindex)>\s*$/.test(rest);
}

/** What `lint` finds in the folder, and the files with the usual names, which a stale robots.txt would hide from it. */
async function* readForeignFiles(folder: string, location: SuiteLocation, state: GenerateState): Entries {
  if (!existsSync(folder)) return;
  const usual = USUAL_NAMES.map((name) => join(folder, name)).filter(isFile);
  // The reader is slow to load, and most first runs have nothing for it.
  if (usual.length === 0 && !isFile(join(folder, 'robots.txt')) && !hasXmlFile(folder)) return;
  const { streamEntries } = await import('../../sitemaps/read-entries.js');
  const { signal, archivePattern } = state.options;
  const added = findAddedSitemaps(location, state).map((url) => fileOfAdded(folder, location, url));
  const options = { baseUrl: location.url, offline: true, archivePattern, signal };
  try {
    for await (const { entry, file } of streamEntries([...usual, folder], options)) {
      const { address, images, videos, alternates } = entry;
      // The pages of a sitemap that the new index names stay where they are.
      if (!address || !isOnSite(location.site, address.href) || added.includes(file.location)) continue;
      const lastmod = entry.lastmod && readKnownDate(entry.lastmod.text)?.text;
      const isLive = !file.archive && !isArchiveFile(state.layout, basename(file.location));
      const counts = { images: images.length, videos: videos.length, alternates: alternates.length };
      yield [
        { url: encodedStrictly(address.href), lastmod, isLive, dates: lastmod ? 1 : 0, ...counts, isForeign: true },
      ];
    }
  } catch (error) {
    // A broken suite is what the user is replacing. What could be read of it still counts.
    if (!(error instanceof UsageError) && codeOf(error) !== 'EACCES') throw error;
  }
}

function hasXmlFile(folder: string): boolean {
  try {
    return !xmlFilesIn(new FolderListing(folder)).next().done;
  } catch {
    // A folder that cannot be read, such as lost+found, holds no published sitemap.
    return false;
  }
}
