import type { FaultId } from '../model/fault-id.js';
import type { SitemapKind } from '../model/result.js';
import { clip, quote } from '../model/wording.js';
import { decodeEntities, DOCTYPE } from './xml/syntax.js';

/** The start of an XML sitemap: all that a batch from the middle of the file needs to know about it. */
export interface XmlHead {
  kind: Exclude<SitemapKind, 'text' | 'unknown'>;
  /** The names of the elements that enclose the entries, outermost first, with their prefixes. */
  wrappers: string[];
  /** The name of an entry, without a prefix. */
  entryName: string;
  /** The source of a regular expression for that name, with any prefix that the file can give it. */
  entryPattern: string;
  /** The attributes of the wrappers. Offsets are in the text of the first batch. */
  attributes: { name: string; value: string; start: number; end: number }[];
  rootStart: number;
  bodyStart: number;
  /** The root is written `<urlset/>`. */
  selfClosed: boolean;
  hasDoctype: boolean;
}

/** Nothing in the file can be read. */
export interface Refusal {
  kind: 'unknown';
  check: FaultId;
  message: string;
  /** In place of the check's usual one. */
  remedy?: string;
  /** For the coverage: why the file went unread, where there is more to say than that it is no sitemap. */
  unread?: string;
  isHtml?: boolean;
}

export type Head = XmlHead | { kind: 'text' };

const FORMATS = {
  urlset: { kind: 'urlset', entryName: 'url' },
  sitemapindex: { kind: 'index', entryName: 'sitemap' },
  rss: { kind: 'rss', entryName: 'item' },
  feed: { kind: 'atom', entryName: 'entry' },
} as const;

const PROLOG_PART = new RegExp(`[ \\t\\r\\n]+|<!--[^]*?-->|<\\?[^]*?\\?>|${DOCTYPE.source}`, 'iy');
const TAG_REST = `(?=[\\s/>]|$)(?:(?:[^<>"']|"[^<"]*"|'[^<']*'){0,20000}>|[^<>]*>?)`;
const ROOT = `<((?:[\\w.-]+:)?(urlset|sitemapindex|rss|feed))${TAG_REST}`;
const AT_ROOT = new RegExp(`^${ROOT}`);
const ATTRIBUTE = /([^\s=<>"'/]+)\s*=\s*(?:"([^"]*)"|'([^']*)'|[“”]([^“”]*)[“”]|([^\s>]+))/g;
/** How far into a file that starts with something else its root is looked for. */
const SEARCH_LENGTH = 65_536;

let last: { start: string; head: XmlHead } | undefined;

export function withoutBom(bytes: Buffer): Buffer {
  return bytes[0] === 0xef && bytes[1] === 0xbb && bytes[2] === 0xbf ? bytes.subarray(3) : bytes;
}

/** Tells what a file is from its first bytes, BOM removed. Undefined when more bytes are needed. */
export function readHead(bytes: Buffer, name: string, atEnd: boolean): Head | Refusal | undefined {
  if (/^(fffe|feff|3c00|003c)/.test(bytes.toString('hex', 0, 2))) {
    return refuse('file/encoding', 'The file is UTF-16, not UTF-8, so none of it was read.');
  }
  const text = bytes.toString();
  const prologEnd = skipProlog(text, 0);
  const next = text.slice(prologEnd, prologEnd + SEARCH_LENGTH);
  if (!atEnd && (next.length < SEARCH_LENGTH || /^<(!--|\?|!DOCTYPE)/i.test(next))) return undefined;

  const atRoot = AT_ROOT.exec(next);
  if (atRoot) {
    // The children of an index mostly start alike, so the last head is reused. Not for RSS, whose head goes past the
    // root.
    const start = text.slice(0, prologEnd + atRoot[0].length);
    if (last?.start !== start || last.head.kind === 'rss') last = { start, head: xmlHead(text, prologEnd, atRoot) };
    return last.head;
  }
  if (/<!doctype\s+html/i.test(text.slice(0, prologEnd)) || /^<(html|head|body)[\s>]/i.test(next))
    return refuseHtml(next);
  if (/^[[{]\s*["{[\]}]/.test(next)) return refuse('file/not-a-sitemap', 'The file is JSON, not a sitemap.');

  const element = /^<([A-Za-z_][\w:.-]*)[\s/>]/.exec(next)?.[1];
  const isHtmlTag =
    element !== undefined && /^(br|b|p|pre|div|font|h\d|meta|script|title|center|span|link)$/i.test(element);
  const afterJunk = element === undefined || isHtmlTag ? new RegExp(ROOT).exec(next) : null;
  if (afterJunk) return xmlHead(text, prologEnd, afterJunk);
  if (isHtmlTag) return refuseHtml(next);
  if (element) {
    return refuse('file/not-a-sitemap', `The root element is <${clip(element, 60)}>, not <urlset> or <sitemapindex>.`);
  }
  if (text.trim() === '') return refuse('file/empty', 'The file is empty.');
  if (/^\s*<(?!<)/.test(text)) return refuse('xml/malformed', 'The file starts as XML but has no root element.');
  return textHead(next, name);
}

/** The encoding that the XML declaration at the start of these bytes names. */
export function readDeclaredEncoding(bytes: Uint8Array): string | undefined {
  const start = Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length).toString('utf8', 0, 1024);
  return /<\?xml\s[^>]*?encoding\s*=\s*["']([^"']*)/.exec(start)?.[1];
}

/** The offset after the blanks, comments, instructions and DOCTYPE that start at `from`. */
export function skipProlog(text: string, from: number): number {
  let end = from;
  for (PROLOG_PART.lastIndex = from; PROLOG_PART.test(text);) end = PROLOG_PART.lastIndex;
  return end;
}

function xmlHead(text: string, offset: number, match: RegExpExecArray): XmlHead {
  const [tag, name = '', root] = match;
  const rootStart = offset + match.index;
  const head: XmlHead = {
    ...FORMATS[root as keyof typeof FORMATS],
    entryPattern: '',
    wrappers: [],
    attributes: [],
    rootStart,
    bodyStart: 0,
    selfClosed: false,
    hasDoctype: /<!DOCTYPE/i.test(text.slice(0, rootStart).replace(/<!--[^]*?(-->|$)/g, '')),
  };
  enter(head, name, tag, rootStart);
  if (head.kind === 'rss' && !head.selfClosed) {
    const start = skipProlog(text, head.bodyStart);
    const channel = new RegExp(`^<channel${TAG_REST}`).exec(text.slice(start, start + SEARCH_LENGTH))?.[0];
    if (channel && !channel.endsWith('/>')) enter(head, 'channel', channel, start);
  }
  const rootPrefix = name.slice(0, name.indexOf(':') + 1);
  const declaration = rootPrefix ? `xmlns:${rootPrefix.slice(0, -1)}` : 'xmlns';
  const namespace = head.attributes.find((attribute) => attribute.name === declaration)?.value;
  const aliases = head.attributes.flatMap(
    (attribute) => (attribute.value === namespace && /^xmlns:([\w.-]+)$/.exec(attribute.name)?.[1]?.concat(':')) || [],
  );
  const prefixes = [...new Set(['', rootPrefix, ...aliases])].map((prefix) => prefix.replaceAll('.', '\\.'));
  head.entryPattern = `(?:${prefixes.map((prefix) => prefix + head.entryName).join('|')})`;
  return head;
}

function enter(head: XmlHead, name: string, tag: string, start: number): void {
  head.wrappers.push(name);
  head.bodyStart = start + tag.length;
  head.selfClosed = tag.endsWith('/>');
  for (const match of tag.matchAll(ATTRIBUTE)) {
    const value = decodeEntities(match[2] ?? match[3] ?? match[4] ?? match[5] ?? '');
    const at = start + match.index;
    head.attributes.push({ name: match[1] ?? '', value, start: at, end: at + match[0].length });
  }
}

function textHead(start: string, name: string): Head | Refusal {
  if (start.startsWith('PK\x03\x04')) {
    return refuse('file/not-a-sitemap', 'The file is a zip archive. Only gzip is allowed.');
  }
  if (start.includes('\0') || start.startsWith('%PDF')) {
    return refuse('file/not-a-sitemap', 'The file is binary data, not a sitemap.');
  }
  if (/^\s*user-agent\s*:/im.test(start))
    return refuse('file/not-a-sitemap', 'The file is a robots.txt, not a sitemap.');
  if (/^\s*(https?:\/\/|\/\S*\s*$)/im.test(start) || /\.txt(\.gz)?$/i.test(name)) return { kind: 'text' };
  const [firstLine = ''] = start.split(/[\r\n]/, 1);
  return refuse('file/not-a-sitemap', `The file is text without a URL. It starts with ${quote(firstLine)}.`);
}

function refuseHtml(start: string): Refusal {
  const title = /<title[^<>]*>([^<]+)</i.exec(start)?.[1]?.trim();
  const message = `The file is an HTML page${title ? ` titled ${quote(title)}` : ''}, not a sitemap.`;
  return { ...refuse('file/not-a-sitemap', message), isHtml: true };
}

function refuse(check: FaultId, message: string): Refusal {
  return { kind: 'unknown', check, message };
}
