import { GUARDS } from '../../model/limits.js';

export const DOCTYPE = /<!DOCTYPE[^<>[]*(?:\[[^]*?\]\s*)?>/i;

const NAMED_ENTITIES: Record<string, string> = { amp: '&', lt: '<', gt: '>', quot: '"', apos: "'" };

/** libxml2 refuses a text node over 10 MB, which padding alone must not cause. */
export function squeezeBlanks(xml: string): string {
  return xml.replace(/[ \t\r\n]+/g, (blanks) => (blanks.length > 1000 ? ' ' : blanks));
}

export function isXmlCharacter(code: number): boolean {
  if (code < 0x20) return code === 9 || code === 10 || code === 13;
  return code < 0xd800 || (code >= 0xe000 && code < 0xfffe) || (code > 0xffff && code <= 0x10ffff);
}

/** The code point that the inside of `&#…;` names. */
export function parseCodePoint(digits: string): number {
  return digits.startsWith('x') ? parseInt(digits.slice(1), 16) : Number(digits);
}

export function decodeEntities(text: string): string {
  // Most text has no other, and a replacement without a callback is several times as quick.
  if (!/&(?!amp;)/.test(text)) return text.replaceAll('&amp;', '&');
  return text.replace(/&(?:(amp|lt|gt|quot|apos)|#(\d+|x[\dA-Fa-f]+));/g, (all, name?: string, digits?: string) => {
    if (name) return NAMED_ENTITIES[name] ?? all;
    const code = parseCodePoint(digits ?? '');
    return isXmlCharacter(code) ? String.fromCodePoint(code) : all;
  });
}

/** XML's whitespace is narrower than JavaScript's: a no-break space is content. */
export function trimXml(text: string): string {
  let start = 0;
  let end = text.length;
  while (start < end && text.charCodeAt(start) <= 0x20) start++;
  while (end > start && text.charCodeAt(end - 1) <= 0x20) end--;
  return text.slice(start, end);
}

const CROWDED_TAG = new RegExp(
  `<[^\\s<>]+(?:\\s+[^\\s<>=]+\\s*=\\s*(?:"[^"<]*"|'[^'<]*'|[^\\s<>"']+)){${GUARDS.attributes + 1}}`,
  'y',
);
/** An attribute takes four characters or more, so a search in these steps lands in the first half of such a tag. */
const CROWDED_STEP = 2 * GUARDS.attributes;

/** Whether some tag has more attributes than a parser may be given. It looks only where `<` is scarce. */
export function hasCrowdedTag(xml: string): boolean {
  for (let at = 0; at < xml.length; at += CROWDED_STEP) {
    const found = xml.indexOf('<', at + 1);
    const next = found < 0 ? xml.length : found;
    if (next - at < CROWDED_STEP) continue;
    CROWDED_TAG.lastIndex = Math.max(0, xml.lastIndexOf('<', at));
    if (CROWDED_TAG.test(xml)) return true;
    at = next - CROWDED_STEP;
  }
  return false;
}
