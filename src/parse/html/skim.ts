import { isUtf8 } from 'node:buffer';
import { crc32 } from 'node:zlib';
import { readShown, type Shown } from './shown.js';

/** What a quick look at a page tells. Every page of an audit gets one, so its cost must not grow with a long text. */
export interface Skim {
  /** Equal for pages with one title, text and media. */
  digest: string;
  /** The page's first text, which is all of a short page. */
  shown: Shown;
}

/** In characters of text. Walls and error pages, menus included, are shorter. */
const START_LENGTH = 5000;
const TAG_START = '<'.charCodeAt(0);

/** `body` is what `html` was decoded from. */
export function skimPage(html: string, body: Buffer, title = ''): Skim {
  const shown = readShown(html, START_LENGTH);
  const rest = bytesAfter(html.slice(0, shown.end), html, body);
  // A page of few words may be told from its siblings by its picture alone.
  const sums = [crc32(title), crc32(`${shown.sources.join()}\n${shown.text}`), sumWithoutScripts(rest)];
  return { digest: sums.map((sum) => sum.toString(36)).join('.'), shown };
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
