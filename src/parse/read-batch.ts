import { isAscii, isUtf8 } from 'node:buffer';
import { type Entry, entryOf } from '../model/entry.js';
import type { SitemapBatch } from './batches.js';
import type { Fault } from './fault.js';
import { feedItemToUrl } from './feed.js';
import { readLines } from './text.js';
import type { XmlContent } from './xml/batch-root.js';
import { readXml } from './xml/read-xml.js';
import type { ShapesByRoot } from './xml/shapes.js';
import { loadLibxml } from './xsd/libxml.js';
import type { RootName } from './xsd/schema-set.js';
import { isEntry } from './xsd/validate.js';

export interface BatchContent {
  /** What the offsets of entries and faults refer to. */
  text: string;
  entries: Entry[];
  /** What the file's `entries` counts: in a text sitemap, also the lines that are no URL. */
  count: number;
  faults: Fault[];
  /** Something was too broken to read, so entries may be missing or have the wrong URL. */
  lossy: boolean;
  /** For an XML sitemap: what there is to validate. The caller disposes of its document. */
  xml?: { root: RootName; content: XmlContent };
}

/** Turns the bytes of one batch, in any format, into positioned entries. Without `shapes`, libxml2 gets every one. */
export async function readBatch(batch: SitemapBatch, shapes?: ShapesByRoot): Promise<BatchContent> {
  const { head } = batch;
  const bytes = Buffer.from(batch.bytes.buffer, batch.bytes.byteOffset, batch.bytes.length);
  // Most sitemaps are ASCII, and Latin-1 is many times quicker to decode.
  const ascii = isAscii(bytes);
  const text = bytes.toString(ascii ? 'latin1' : 'utf8');
  const faults: Fault[] = [];
  const badBytes = !ascii && !isUtf8(bytes);
  const firstBad = badBytes ? text.indexOf('\ufffd') : -1;
  // A cut may fall inside the last character.
  if (badBytes && !(batch.last && firstBad === text.length - 1 && head.kind !== 'text')) {
    const message = 'The file is not UTF-8: this byte is from another encoding, such as Latin-1.';
    faults.push({ check: 'file/encoding', message, start: firstBad, end: firstBad + 1, once: 'encoding' });
  }

  const finish = (entries: Entry[], lossy: boolean, count: number, xml?: BatchContent['xml']): BatchContent => {
    const hasGuessedUrl = entries.some(({ loc }) => loc?.damaged && loc.text !== '');
    return { text, entries, count, faults, lossy: lossy || hasGuessedUrl, xml };
  };
  if (head.kind === 'text') {
    const { entries, count } = readLines(batch.cutShort ? text.slice(0, text.lastIndexOf('\n') + 1) : text, faults);
    return finish(entries.map(entryOf), false, count);
  }
  const isFeed = head.kind === 'rss' || head.kind === 'atom';
  const { first, last, cutShort } = batch;
  const content = readXml(
    text,
    head,
    { first, last, cutShort, badBytes, shapes: isFeed ? undefined : shapes },
    await loadLibxml(),
    faults,
  );
  const { elements, lossy } = content;
  if (isFeed) {
    content.document?.dispose();
    const entries = elements.filter(({ name }) => name === head.entryName).map((item) => entryOf(feedItemToUrl(item)));
    return finish(entries, lossy, entries.length);
  }
  const root = head.kind === 'urlset' ? 'urlset' : 'sitemapindex';
  const entries = elements.filter((element) => isEntry(element, root)).map(entryOf);
  return finish(entries, lossy, entries.length, { root, content });
}

/**
 * For a caller that does not validate. It learns the shapes of entries that are only well-formed, so `shapes` must not
 * be shared with a caller that does.
 */
export async function readUnvalidated(batch: SitemapBatch, shapes: ShapesByRoot): Promise<BatchContent> {
  const read = await readBatch(batch, shapes);
  const { content, root } = read.xml ?? {};
  content?.document?.dispose();
  if (root) content?.source?.learnShapes(content.unproven.filter((element) => isEntry(element, root)));
  return read;
}
