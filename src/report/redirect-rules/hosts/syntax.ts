import { escapePattern } from '../../../model/pattern.js';
import { joinPath, type Rule, type Slot } from '../rule.js';

// What the syntaxes of several hosts share.

/** Servers refuse a URL with these before any rule sees it. */
export const REFUSED_ESCAPE = /%(?![\dA-F]{2})|%00/;

export function asComments(sentences: readonly string[]): string[] {
  return sentences.map((sentence) => `# ${sentence}`);
}

/** One item a line, so that each can be pasted on its own. */
export function asJsonItems(items: readonly string[]): string[] {
  return items.map((item, at) => `  ${item}${at < items.length - 1 ? ',' : ''}`);
}

/** A regular expression for a text as a request spells it. WordPress, for one, writes its escapes in lower case. */
export function requestPattern(text: string): string {
  return escapePattern(text).replace(/%[\dA-F]{2}/g, (escape) =>
    escape.replace(/[A-F]/g, (digit) => `[${digit}${digit.toLowerCase()}]`),
  );
}

/** Without its parentheses. A name has no dot or backslash, so it is no asset, and cannot turn a path into a host. */
export function slotPattern(slot: Slot): string {
  if (typeof slot !== 'string') return slot.map(requestPattern).join('|');
  return { number: '[0-9]+', word: '[0-9]*[A-Za-z_%~-][\\w%~-]*', name: '[\\w%~-]+' }[slot];
}

/**
 * For the path and the query as they were sent. A server's own path is decoded, and changes when it hands a request on
 * to an index file, after which a rule for that file would loop. `end` matches what follows the query.
 */
export function requestLinePattern(rule: Rule, end: string): string {
  const path = joinPath(rule, requestPattern, (slot) => `(${slotPattern(slot)})`);
  return path + (rule.query === undefined ? `(?:\\?|${end})` : requestPattern(rule.query) + end);
}
