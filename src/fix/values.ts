import type { RunCheckId } from '../checks/registry.js';
import type { Element, Span } from '../model/element.js';
import type { Entry } from '../model/entry.js';
import { CHANGEFREQS } from '../model/record.js';
import { decodeEntities } from '../parse/xml/syntax.js';
import type { Edit } from './edits.js';

/** An element that holds one piece of text or one CDATA section. The groups are what precedes it, padding and value. */
const LEAF = /^(<[^<>]*>)(\s*(?:<!\[CDATA\[\s*)?)((?<=\[\s*)[^]*?(?=\s*]]>)|[^<]*?)(\s*(?:]]>\s*)?)<\/[^<>]*>$/;
const MAX_LEAF = 20_000;

/** What a date should be, or undefined where that is in doubt. */
export type DateRepair = (date: Element, check: RunCheckId) => string | undefined;

/** Repairs of an entry's values, where there is no doubt about what was meant. */
export function* valueEdits(text: string, entry: Entry, isXml: boolean, repairDate: DateRepair): Generator<Edit> {
  const { loc, address, lastmod, changefreq, priority } = entry;
  const place = loc && address && !address.plain ? locateValue(text, loc, isXml) : undefined;
  if (place && address) yield* urlEdits(text, place, address.origin);
  if (!isXml) return;

  const replace = (
    element: Element | undefined,
    value: string | undefined,
    check: RunCheckId,
    padded = false,
  ): Edit[] => {
    const found = element && value !== undefined ? locateValue(text, element, true) : undefined;
    return found && value !== undefined ? [{ ...(padded ? found.padded : found), text: value, check }] : [];
  };
  const replaceDate = (date: Element | undefined, check: RunCheckId): Edit[] => {
    const repaired = date && repairDate(date, check);
    return repaired === date?.text ? [] : replace(date, repaired, check);
  };
  yield* replaceDate(lastmod, 'lastmod/invalid');
  for (const field of [...entry.news, ...entry.videos].flatMap(({ children }) => children)) {
    if (field.name.endsWith('_date')) yield* replaceDate(field, 'xsd/invalid');
  }
  const frequency = CHANGEFREQS.find((known) => known === changefreq?.text.toLowerCase());
  if (frequency !== changefreq?.raw) yield* replace(changefreq, frequency, 'xsd/invalid', true);
  if (priority && /^(0,\d+|1,0+)$/.test(priority.text))
    yield* replace(priority, priority.text.replace(',', '.'), 'xsd/invalid');
}

/** Where an element's value stands in the text. */
interface Place extends Span {
  /** Entities in it stand for characters. */
  escaped: boolean;
  /** With the blanks and the CDATA brackets around it. */
  padded: Span;
}

function locateValue(text: string, { start, end, damaged }: Element, isXml: boolean): Place | undefined {
  if (damaged || end - start > MAX_LEAF) return undefined;
  if (!isXml) return { start, end, escaped: false, padded: { start, end } };
  const [, tag, before = '', value = '', after = ''] = LEAF.exec(text.slice(start, end)) ?? [];
  const escaped = !before.includes('[');
  if (tag === undefined || escaped === after.includes(']') || value.includes(']]>')) return undefined;
  const from = start + tag.length + before.length;
  const padded = { start: from - before.length, end: from + value.length + after.length };
  return { start: from, end: from + value.length, escaped, padded };
}

/**
 * Encodes what a URL may not hold. A lone % is ambiguous and stays, and so does a URL with a line break or a backslash.
 */
function* urlEdits(text: string, { start, end, escaped }: Place, origin: string): Generator<Edit> {
  const source = text.slice(start, end);
  if (/[\t\r\n\\]/.test(escaped ? decodeEntities(source) : source)) return;
  const [authority = ''] = /^[^/]*\/\/[^/?#]*/.exec(source) ?? [];
  if (/[^\0-\x7f]/.test(authority) && !authority.includes('@')) {
    yield { check: 'url/unencoded', start, end: start + authority.length, text: origin };
  }
  const pieces = source
    .slice(authority.length)
    .matchAll(escaped ? /&[#\w]+;|[ "<>]|[^\0-\x7f]+/g : /[ "<>]|[^\0-\x7f]+/g);
  for (const { 0: piece, index } of pieces) {
    const meant = escaped ? decodeEntities(piece) : piece;
    if (!/[ "<>]|[^\0-\x7f]/.test(meant)) continue;
    const at = start + authority.length + index;
    const check = /[\s"<>]/.test(meant) ? 'url/invalid-characters' : 'url/unencoded';
    yield { check, start: at, end: at + piece.length, text: encodeURIComponent(meant) };
  }
}
