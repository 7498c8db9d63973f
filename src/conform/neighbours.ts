import { dirname, join } from 'node:path';
import type { InternalIndex } from '../checks/layout/facts.js';
import { GUARDS } from '../model/limits.js';
import type { SitemapFile } from '../model/sitemap-file.js';
import { isGone } from '../model/status.js';
import { hasHttpScheme } from '../model/url.js';
import { cutIntoBatches } from '../parse/batches.js';
import { readDeclaredEncoding } from '../parse/head.js';
import { Locator } from '../parse/position.js';
import { readBatch } from '../parse/read-batch.js';
import { Unpacked } from '../parse/unpack.js';
import type { Web } from '../site/web.js';
import { fetchSitemap, isSitemapLike } from '../sitemaps/discovery/fetch.js';
import { isFile } from '../sitemaps/discovery/folder-files.js';
import { openSitemap } from '../sitemaps/discovery/open.js';
import { readMentions } from '../sitemaps/reading/examiner.js';

// The files that a layout has beside those that robots.txt leads to.

/** Enough of a file to tell it from an error page. */
const PROBE_BYTES = 4096;

function locateBeside({ location }: SitemapFile, name: string): { location: string; path?: string; url?: string } {
  if (!hasHttpScheme(location)) return { location: join(dirname(location), name), path: join(dirname(location), name) };
  const { href } = new URL(`./${name}`, location);
  return { location: href, url: href };
}

/** Undefined when the server does not say. */
export async function existsBeside(web: Web, file: SitemapFile, name: string): Promise<boolean | undefined> {
  const { path, url = '' } = locateBeside(file, name);
  if (path !== undefined) return isFile(path);
  const answer = await fetchSitemap(web, url, PROBE_BYTES);
  if (answer.kind === 'unchecked') return undefined;
  return answer.status < 300 || isGone(answer.status) ? isSitemapLike(answer) : undefined;
}

/** Reads `sitemaps.xml` for `sitemap.xml`. A string says why nothing is known of it. */
export async function readInternalIndex(web: Web, publicIndex: SitemapFile): Promise<InternalIndex | string> {
  const name = publicIndex.name.replace('sitemap', 'sitemaps');
  const { location, ...source } = locateBeside(publicIndex, name);
  const index: InternalIndex = { name, location, children: [] };
  const opened = await openSitemap(web, source, GUARDS.sitemapBytes);
  if (opened.state === 'unchecked') return `${location} was not read: ${opened.reason}`;
  // It is for the site's own people, and may well be behind a login.
  if (opened.state === 'failing')
    return opened.gone ? { ...index, problem: 'does not exist' } : `${location} ${opened.problem}`;
  for await (const batch of cutIntoBatches(new Unpacked(opened.chunks(), GUARDS.sitemapBytes), name)) {
    if ('check' in batch || batch.head.kind !== 'index') return { ...index, problem: 'is not a sitemap index' };
    if (batch.first) index.declaredEncoding = readDeclaredEncoding(batch.bytes);
    const { text, entries, faults, xml } = await readBatch(batch);
    xml?.content.document?.dispose();
    const locator = new Locator(text, batch.start);
    const fault = faults.find(({ check }) => check === 'xml/malformed' || check === 'xml/namespace');
    if (fault)
      return {
        ...index,
        problem: `is broken on line ${locator.locate(fault.start).line}: ${fault.message.replace(/\.$/, '')}`,
      };
    index.children.push(...readMentions(entries, location, locator));
  }
  return index;
}
