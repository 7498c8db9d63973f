import { escapePattern } from '../../../model/pattern.js';
import { type Dialect, hostOf, joinLocation, joinPath, type Rule } from '../rule.js';
import { asJsonItems, requestPattern, slotPattern } from './syntax.js';

const MAX = { rules: 2048, length: 4000, conditions: 16 };
const ENDING = /(\/index)?\.html$|\/$|$/;

export const vercel: Dialect = {
  name: 'Vercel',
  placement: ['Put the items of "redirects" at the start of that list in vercel.json.'],
  isJson: true,
  queries: 'by-parameter',
  hasDomains: true,
  respellsFirst: true,
  listLength: 2500,
  otherWay: "Vercel's bulk redirects take more, and --format redirects gives the table.",
  room: (host) => ({ lines: MAX.rules - (host?.redirects ?? 0), patterns: Infinity }),
  write(rule) {
    const has = conditionsOf(rule);
    const source = sourceOf(rule);
    const hasGroup = /(?<!\\)\(/.test(source) && rule.slots.length === 0;
    const destination = joinLocation(
      rule,
      (text) => escapeDestination(text, hasGroup),
      (nth) => `:part${nth}`,
    );
    if (!has || Math.max(source.length, destination.length) > MAX.length) return undefined;
    return [JSON.stringify({ source, ...(has.length > 0 && { has }), destination, permanent: true })];
  },
  assemble: ({ exact, patterns }) => ['{"redirects":[', ...asJsonItems([...exact, ...patterns]), ']}'],
};

/** `cleanUrls` and `trailingSlash` respell a URL before any rule sees it, so the rule takes those spellings too. */
function sourceOf(rule: Rule): string {
  const last = rule.texts.at(-1) ?? '';
  const ending = ENDING.exec(last)?.[0] ?? '';
  const isLoose = rule.coversAllSpellings && (rule.slots.length > 0 || last !== ending);
  const texts = isLoose ? rule.texts.with(-1, last.slice(0, last.length - ending.length)) : rule.texts;
  const path = joinPath({ ...rule, texts }, escapeSource, (slot, nth) => `:part${nth}(${slotPattern(slot)})`);
  return isLoose ? `${path}(${ending.length > 1 ? `${escapePattern(ending)}|` : ''}/?)` : path;
}

function escapeSource(text: string): string {
  return text
    .replace(/[:*+()[\]{}\\]/g, '\\$&')
    .replace(/(?:%[\dA-F]{2})+/g, (escapes) => (/[A-F]/.test(escapes) ? `(${requestPattern(escapes)})` : escapes));
}

/**
 * Percent-encodes `:name` and `$1`, which Vercel would fill in and has no way to quote. Parentheses are encoded too
 * unless the source has a group, since only then does Vercel accept them.
 */
function escapeDestination(text: string, hasGroup: boolean): string {
  const origin = /^https?:\/\/[^/]*/.exec(text)?.[0] ?? '';
  const escape = (sign: string): string => `%${sign.charCodeAt(0).toString(16).toUpperCase()}`;
  return origin + text.slice(origin.length).replace(hasGroup ? /[:$](?=\w)|[{}]/g : /[:$](?=\w)|[(){}]/g, escape);
}

function conditionsOf({ origin, query = '' }: Rule): object[] | undefined {
  const parameters = [...new URLSearchParams(query)];
  const isPlain = new Map(parameters).size === parameters.length && parameters.flat().every((text) => text !== '');
  if (!isPlain || parameters.length >= MAX.conditions || (query && parameters.length === 0)) return undefined;
  if (origin !== undefined && /:\d+$/.test(origin)) return undefined;
  return [
    ...(origin === undefined ? [] : [{ type: 'host', value: { eq: hostOf(origin) } }]),
    ...parameters.map(([key, value]) => ({ type: 'query', key, value: { eq: value } })),
  ];
}
