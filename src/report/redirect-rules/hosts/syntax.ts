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

/**
 * The content of a slot's group. A name has no dot or backslash, so it matches no asset and cannot lead to another
 * host.
 */
export function slotPattern(slot: Slot): string {
  if (typeof slot !== 'string') return slot.map(requestPattern).join('|');
  return { number: '[0-9]+', word: '[0-9]*[A-Za-z_%~-][\\w%~-]*', name: '[\\w%~-]+' }[slot];
}

/**
 * A pattern for the path and query as the client sent them. `end` matches what follows them.
 *
 * The server's own path variable would not do. It is decoded, and it changes when the server looks for an index file,
 * so that a rule for /a/index.html would also match /a/ and loop.
 */
export function requestLinePattern(rule: Rule, end: string): string {
  const path = joinPath(rule, requestPattern, (slot) => `(${slotPattern(slot)})`);
  return path + (rule.query === undefined ? `(?:\\?|${end})` : requestPattern(rule.query) + end);
}
