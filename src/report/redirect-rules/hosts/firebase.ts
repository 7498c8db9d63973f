import { unescape } from 'node:querystring';
import { escapePattern } from '../../../model/pattern.js';
import { type Dialect, joinLocation, joinPath, type Slot } from '../rule.js';
import { asJsonItems, REFUSED_ESCAPE, requestPattern } from './syntax.js';

const ESCAPES = /((?:%[\dA-F]{2})+)/;
/** In a destination, `:name` stands for what the rule matched, and an escape would be escaped again. */
const UNQUOTABLE = /\/:|:\d|[%\ufffd]| $/;

/** A `source` is a glob, which cannot quote every character, so each rule is a `regex`. */
export const firebase: Dialect = {
  name: 'Firebase Hosting',
  placement: ['Put the items of "redirects" at the start of that list under "hosting" in firebase.json.'],
  isJson: true,
  queries: 'none',
  hasDomains: false,
  comparedAs: unescape,
  listLength: 800,
  many: { lines: 2000, price: 'Try so many in a preview channel first. The most clicked come first.' },
  write(rule) {
    if (rule.texts.some((text) => REFUSED_ESCAPE.test(text) || unescape(text).includes('\ufffd'))) return undefined;
    if (rule.location.some((part) => UNQUOTABLE.test(decodeDestination(`${part}`).replace(/^https?:..[^/]*/, ''))))
      return undefined;
    const regex = `^${joinPath(rule, textPattern, (slot) => `(${slotPattern(slot)})`)}$`;
    const destination = joinLocation(rule, decodeDestination, (nth) => `:${nth}`);
    return [JSON.stringify({ regex, destination, type: 301 })];
  },
  assemble: ({ exact, patterns }) => ['{"hosting":{"redirects":[', ...asJsonItems([...exact, ...patterns]), ']}}'],
};

/** Firebase's own server matches the decoded path, and its emulator leaves some escapes, so both spellings count. */
function textPattern(text: string): string {
  const parts = text.split(ESCAPES);
  return parts
    .map((part, at) =>
      at % 2 === 0 ? escapePattern(part) : `(?:${escapePattern(unescape(part))}|${requestPattern(part)})`,
    )
    .join('');
}

function slotPattern(slot: Slot): string {
  if (typeof slot !== 'string') return slot.map(textPattern).join('|');
  return { number: '[0-9]+', word: '[0-9]*[^/.0-9][^/.]*', name: '[^/.]+' }[slot];
}

/** Firebase's emulator escapes a destination itself, so those escapes that it would put back are decoded. */
function decodeDestination(text: string): string {
  return text.replace(/(?:%[89A-F][\dA-F])+|%(?:20|22|3C|3E|60|7B|7D)/g, (escapes) => unescape(escapes));
}
