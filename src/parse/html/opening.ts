import { decodeHTML } from 'entities';
import { mayNameError } from './not-found.js';
import { readShown } from './shown.js';
import { mayBeSignal } from './signals.js';

/** The tags that count wherever they stand. A canonical counts only in the head. */
const TELLING_TAG = /<(?:meta|base|h1)/gi;
/** Testing for this in the same pattern would make the search half as fast. */
const NAME_END = /[\s/>]/;
const HEADING_END = /<\/h1[\s/>]/gi;
/** Within one of these, `</h1>` is no tag, and the heading goes on. */
const HIDES_TAGS = /<(?:!--[^<>]*<|script|style|template|noscript)/i;

/**
 * Where a page's opening ends: after its head and its first text. Undefined if the rest may decide whether the page is
 * indexable, by a robots rule, a refresh, a base or the heading of an error page. The rest is searched and not parsed,
 * so a tag in a comment or a script is reason enough. `body` is in UTF-8.
 */
export function findOpeningEnd(body: Buffer): number | undefined {
  const start = body[0] === 0xef && body[1] === 0xbb && body[2] === 0xbf ? 3 : 0;
  // Markup is ASCII, so it can be found in the bare bytes, which spares decoding them.
  const bytes = body.toString('latin1', start);
  const { end } = readShown(bytes, 0);
  if (end === bytes.length) return undefined;
  let headingEnd = 0;
  TELLING_TAG.lastIndex = 0;
  for (let found; (found = TELLING_TAG.exec(bytes));) {
    const name = found[0].slice(1).toLowerCase();
    const nameEnd = TELLING_TAG.lastIndex;
    if (!NAME_END.test(bytes.charAt(nameEnd))) continue;
    if (name !== 'h1') {
      if (nameEnd > end && (name === 'base' || mayBeSignal(bytes, nameEnd))) return undefined;
    } else if (nameEnd > headingEnd) {
      HEADING_END.lastIndex = nameEnd;
      headingEnd = HEADING_END.exec(bytes)?.index ?? bytes.length;
      const heading = body.toString('utf8', start + nameEnd, start + headingEnd);
      if (HIDES_TAGS.test(heading) || mayNameError(decodeHTML(heading))) return undefined;
    }
  }
  return start + end;
}
