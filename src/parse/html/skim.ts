import { isUtf8 } from 'node:buffer';
import { crc32 } from 'node:zlib';
import { readShownStart } from './shown.js';

/** What a quick look at a page tells. Every page of an audit gets one, so its cost must not grow with a long text. */
export interface Skim {
  /** Equal for pages with one title, text and media. */
  digest: string;
  /** The markup of the page's first text, which is all of a short page. */
  start: string;
  /** False when it plainly has more text than a blank page or a script shell. */
  mayBeBrief: boolean;
}

/** In characters of text. Walls and error pages, menus included, are shorter than `start`. */
const TEXT = { start: 5000, brief: 1000 };
const MEDIA_SOURCE = /<(?:img|video|audio|source|iframe|embed|object)\s[^<>]*?\b(?:src|data)=["']?([^"'\s<>]*)/gi;
const TAG_START = '<'.charCodeAt(0);

/** `body` is what `html` was decoded from. */
export function skimPage(html: string, body: Buffer, title = ''): Skim {
  const { text, end } = readShownStart(html, TEXT.start);
  const start = html.slice(0, end);
  const sums = [crc32(title), crc32(`${listMedia(start)}\n${text}`), sumWithoutScripts(bytesAfter(start, html, body))];
  return { digest: sums.map((sum) => sum.toString(36)).join('.'), start, mayBeBrief: text.length <= TEXT.brief };
}

/** A page of few words may be told from its siblings by its picture alone. */
function listMedia(markup: string): string {
  const sources: (string | undefined)[] = [];
  for (let found; (found = MEDIA_SOURCE.exec(markup));) sources.push(found[1]);
  return sources.join();
}

/** Encoding the rest again would take longer than summing it, and most pages arrive as UTF-8. */
function bytesAfter(start: string, html: string, body: Buffer): Buffer {
  const read = Buffer.from(start);
  return read.equals(body.subarray(0, read.length)) && isUtf8(body)
    ? body.subarray(read.length)
    : Buffer.from(html.slice(start.length));
}

/** Equal markup has equal text, and is far quicker to compare. Scripts are where a page has its tokens and its own URL. */
function sumWithoutScripts(markup: Buffer): number {
  let sum = 0;
  for (let at = 0; at >= 0;) {
    const script = findScriptTag(markup, at);
    sum = crc32(markup.subarray(at, script < 0 ? undefined : script), sum);
    at = script < 0 ? -1 : markup.indexOf('</script', script);
  }
  return sum;
}

/** Searches for the name, since a search that starts with `<` stops at every tag. */
function findScriptTag(markup: Buffer, from: number): number {
  let at = from;
  do at = markup.indexOf('script', at + 1);
  while (at > 0 && markup[at - 1] !== TAG_START);
  return at - 1;
}
