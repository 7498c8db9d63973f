// Where each piece of markup ends, by the tokenizer of the HTML standard. A piece that is never closed runs to the end
// of the page, so nothing is searched twice.

import { decodeHTMLAttribute } from 'entities';

export type Attributes = Partial<Record<string, string>>;

export const words = (list: string): Set<string> => new Set(list.split(' '));
export const VOID = words('area base br col embed hr img input link meta source track wbr');
/** Their end tag may be left out: the next element of the same name ends them. */
export const OPTIONAL_END = words('dd dt li option p td th tr');

const SPACE = String.raw`\t\n\f\r `;
const NAME = `[^${SPACE}/>][^${SPACE}/>=]*`;
const EQUALS = `[${SPACE}]*=[${SPACE}]*`;
const ATTRIBUTE = new RegExp(`[${SPACE}/]*(${NAME})(?:${EQUALS}(?:"([^"]*)"|'([^']*)'|([^${SPACE}>]*)))?`, 'y');
/** It always matches, so it never backtracks. */
const ATTRIBUTES = new RegExp(`(?:[${SPACE}/]+|${NAME}(?:${EQUALS}(?:"[^"]*"?|'[^']*'?|[^${SPACE}>]*))?)*`, 'y');
const COMMENT_END = /--!?>/g;
const SCRIPT_MARK = new RegExp(`<(?:!--|/script[${SPACE}/>])`, 'gi');
const ESCAPED_SCRIPT_MARK = new RegExp(`-->|</?script[${SPACE}/>]`, 'gi');
const END_TAGS = new Map(
  [...words('iframe noembed noframes noscript style textarea title xmp')].map((name) => [
    name,
    new RegExp(`</${name}[${SPACE}/>]`, 'gi'),
  ]),
);
const [SLASH, TAG_END] = [0x2f, 0x3e];

/** Matches a run of tags, with the white space among them, up to one that has one of these names or holds raw text. */
export function createRunPattern(names: Iterable<string>): RegExp {
  const stops = [...names, 'script', 'plaintext', ...END_TAGS.keys()].join('|');
  const tag = `</?(?!(?:${stops})[${SPACE}/>])[a-z][^${SPACE}/>]*${ATTRIBUTES.source}>?`;
  return new RegExp(`(?:${tag}[${SPACE}]*){1,100}`, 'yi');
}

export function findNameEnd(html: string, from: number): number {
  let at = from;
  for (; at < html.length; at++) {
    const code = html.charCodeAt(at);
    if (code > TAG_END) continue;
    if (code === TAG_END || code === SLASH || code === 32 || (code >= 9 && code <= 13 && code !== 11)) break;
  }
  return at;
}

/** The offset of the `>` of the tag whose name ends at `from`, or the length of the page. */
export function findTagEnd(html: string, from: number): number {
  if (html.charCodeAt(from) === TAG_END) return from;
  ATTRIBUTES.lastIndex = from;
  ATTRIBUTES.test(html);
  return ATTRIBUTES.lastIndex;
}

/** Of the tag whose name ends at `from`. The first of two attributes with one name counts. */
export function readAttributes(html: string, from: number): Attributes {
  const attributes: Attributes = {};
  ATTRIBUTE.lastIndex = from;
  for (let found; (found = ATTRIBUTE.exec(html));) {
    const value = withoutNuls(found[2] ?? found[3] ?? found[4] ?? '');
    attributes[(found[1] ?? '').toLowerCase()] ??= value.includes('&') ? decodeHTMLAttribute(value) : value;
  }
  return attributes;
}

/** Whether the tag whose name ends at `from` has a slash of its own before `tagEnd`. That of `<a href=b/>` is the value's. */
export function isSelfClosing(html: string, from: number, tagEnd: number): boolean {
  if (html.charCodeAt(tagEnd - 1) !== SLASH) return false;
  let lastEnd = (ATTRIBUTE.lastIndex = from);
  while (ATTRIBUTE.test(html)) lastEnd = ATTRIBUTE.lastIndex;
  return lastEnd < tagEnd;
}

/** The offset after the comment at `start`. A doctype, `<?xml ?>` and `</3>` count as comments. */
export function findCommentEnd(html: string, start: number): number {
  const isProper =
    html.startsWith('<!--', start) && !html.startsWith('>', start + 4) && !html.startsWith('->', start + 4);
  if (!isProper) return html.indexOf('>', start) + 1 || html.length;
  COMMENT_END.lastIndex = start + 4;
  return COMMENT_END.test(html) ? COMMENT_END.lastIndex : html.length;
}

/** Where the content of an element ends, if it is one that holds no markup for a browser that runs scripts. */
export function findRawTextEnd(html: string, name: string, from: number): number | undefined {
  if (name === 'script') return findScriptEnd(html, from);
  if (name === 'plaintext') return html.length;
  const endTag = END_TAGS.get(name);
  if (!endTag) return undefined;
  endTag.lastIndex = from;
  return endTag.exec(html)?.index ?? html.length;
}

/** Between `<!--` and `-->`, a `<script>` takes the next `</script>` for itself. Old pages write their ads that way. */
function findScriptEnd(html: string, from: number): number {
  let pattern = SCRIPT_MARK;
  let isNested = false;
  for (let at = from; ;) {
    pattern.lastIndex = at;
    const found = pattern.exec(html);
    if (!found) return html.length;
    const [mark] = found;
    if (mark[1] === '/' && !isNested) return found.index;
    pattern = mark === '-->' ? SCRIPT_MARK : ESCAPED_SCRIPT_MARK;
    isNested = mark[1]?.toLowerCase() === 's';
    // The dashes of `<!-->` both open and close.
    at = found.index + 2;
  }
}

export function withoutNuls(text: string): string {
  return text.includes('\0') ? text.replaceAll('\0', '\ufffd') : text;
}
