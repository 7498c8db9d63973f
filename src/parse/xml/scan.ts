import type { Span } from '../../model/element.js';
import { decodeEntities } from './syntax.js';
import { NO_ATTRIBUTES, type TreeBuilder } from './tree-builder.js';

const [SPACE, BANG, SLASH, EQUALS, CLOSE, QUESTION] = [0x20, 0x21, 0x2f, 0x3d, 0x3e, 0x3f];

/**
 * The quick path beside `readWithSax`, for text that libxml2 has already found well-formed. Because it need not look
 * for faults, it can jump from bracket to bracket. It returns where it stopped, which is past the span if that ends inside a token.
 */
export function scan(text: string, span: Span, builder: TreeBuilder): number {
  let at = span.start;
  let nextAmpersand = -1;
  // Past the end it gives `>`, which ends every loop.
  const codeAt = (offset: number): number => (offset < span.end ? text.charCodeAt(offset) : CLOSE);

  function valueBetween(start: number, end: number): string {
    if (nextAmpersand < start) nextAmpersand = indexOrEnd('&', start);
    if (nextAmpersand < end) return decodeEntities(text.slice(start, end));
    return text.slice(start, end);
  }

  function startTag(open: number): number {
    let cursor = open + 1;
    let code = codeAt(cursor);
    while (code > SPACE && code !== CLOSE && code !== SLASH) code = codeAt(++cursor);
    const name = text.slice(open + 1, cursor);
    let attributes: string[] | undefined;
    for (;;) {
      while (code <= SPACE) code = codeAt(++cursor);
      if (code === CLOSE || code === SLASH) break;
      const nameStart = cursor;
      while (code > SPACE && code !== EQUALS) code = codeAt(++cursor);
      const attribute = text.slice(nameStart, cursor);
      while (code <= SPACE || code === EQUALS) code = codeAt(++cursor);
      const valueEnd = endOf(text.charAt(cursor), cursor + 1) - 1;
      (attributes ??= []).push(attribute, valueBetween(cursor + 1, valueEnd));
      code = codeAt((cursor = valueEnd + 1));
    }
    builder.open(name, attributes ?? NO_ATTRIBUTES, open);
    if (code === CLOSE) return cursor + 1;
    builder.close(cursor + 2);
    return cursor + 2;
  }

  function indexOrEnd(character: string, from: number): number {
    const found = text.indexOf(character, from);
    return found < 0 ? text.length : found;
  }

  function endOf(closer: string, from: number): number {
    const found = closer ? text.indexOf(closer, from) : -1;
    if (found < 0) throw new Error('The scanner was given XML that is not well-formed.');
    return found + closer.length;
  }

  while (at < span.end) {
    const open = Math.min(indexOrEnd('<', at), span.end);
    if (open > at) builder.text(valueBetween(at, open), at, open);
    if (open === span.end) return open;
    const code = codeAt(open + 1);
    if (code === SLASH) builder.close((at = endOf('>', open)));
    else if (code === QUESTION) at = endOf('?>', open + 2);
    else if (code !== BANG) at = startTag(open);
    else if (text.startsWith('<!--', open)) at = endOf('-->', open + 4);
    else builder.cdata(text.slice(open + '<![CDATA['.length, (at = endOf(']]>', open)) - 3), open, at);
  }
  return at;
}
