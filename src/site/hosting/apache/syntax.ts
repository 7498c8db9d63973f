import { toText } from './bytes.js';

const LONGEST_LINE = 8191;

/** A line of an `.htaccess`, or a section such as `<Files>` with its lines. */
export interface Directive {
  /** In lower case. That of a section starts with `<`. */
  name: string;
  /** The name as it is written. */
  written: string;
  /** All that follows the name. */
  text: string;
  /** The file and line. */
  place: string;
  children: Directive[];
}

/** Apache does not accept the file, and answers 500 for every URL below it. */
export class Refusal extends Error {
  constructor(place: string, problem: string) {
    super(`${place}, which Apache refuses: ${toText(problem)}`);
  }
}

/** `bytes` is the file's content. Throws a `Refusal`. */
export function parseDirectives(file: string, bytes: string): Directive[] {
  if (/^(\xef\xbb\xbf|\xff\xfe|\xfe\xff)/.test(bytes))
    throw new Refusal(`${file}:1`, 'the file starts with a byte order mark, so save it as UTF-8 without one');
  const top: Directive[] = [];
  const open: Directive[] = [];
  for (const { line, content } of joinLines(bytes)) {
    const [, written = '', rest = ''] = /^[ \t-\r]*([^ \t-\r]*)[ \t-\r]*(.*[^ \t-\r])?/s.exec(content) ?? [];
    const place = `${file}:${line}`;
    if (content.length > LONGEST_LINE) throw new Refusal(place, 'the line is longer than 8 KiB');
    if (written === '' || written.startsWith('#')) continue;
    if (written.startsWith('</')) {
      if (written.toLowerCase() !== `</${open.pop()?.name.slice(1) ?? ''}>`)
        throw new Refusal(place, `${written} does not close the section that is open`);
      continue;
    }
    const directive: Directive = { name: written.toLowerCase(), written, text: rest, place, children: [] };
    (open.at(-1)?.children ?? top).push(directive);
    if (!written.startsWith('<')) continue;
    if (!content.includes('>')) throw new Refusal(place, `${written} lacks its closing >`);
    directive.name = directive.name.replace(/>$/, '');
    directive.written = written.replace(/>?$/, '>');
    directive.text = rest.slice(0, Math.max(rest.lastIndexOf('>'), 0));
    open.push(directive);
  }
  // The end of the file closes an `<IfModule>`, and no other section.
  const unclosed = open.find(({ name }) => name !== '<ifmodule');
  if (unclosed) throw new Refusal(unclosed.place, `${unclosed.written} is not closed`);
  return top;
}

/** A backslash at the end of a line continues it, even in a comment. */
function* joinLines(bytes: string): Generator<{ line: number; content: string }> {
  let line = 1;
  for (const joined of bytes.split(/(?<!\\\r?)\n/)) {
    const parts = joined.split(/\\\r?\n/);
    yield { line, content: parts.join('') };
    line += parts.length;
  }
}

/** A directive's arguments. Quotes of either kind hold one together. */
export function splitWords(text: string): string[] {
  const words = text.matchAll(/(["'])((?:\\.|(?!\1).)*)\1?|[^ \t-\r]+/gs);
  return Array.from(words, ([word, quote, inner = word]) =>
    inner.replace(/\\(.)/g, (all, next: string) => (next === '\\' || next === quote ? next : all)),
  );
}

/** The arguments of a directive that takes from `least` to `most`. */
export function takeWords({ text, written, place }: Directive, least: number, most = least): [string, ...string[]] {
  const words = splitWords(text);
  if (words.length < least) throw new Refusal(place, `${written} lacks an argument`);
  if (words.length > most)
    throw new Refusal(
      place,
      words.some((word) => word.startsWith('#'))
        ? 'a comment needs a line of its own'
        : `${written} has too many arguments`,
    );
  return words as [string, ...string[]];
}

export function readSwitch({ text, written, place }: Directive): boolean {
  const word = splitWords(text)[0]?.toLowerCase();
  if (word !== 'on' && word !== 'off') throw new Refusal(place, `${written} must be On or Off`);
  return word === 'on';
}

/** Follows "because". */
export function notUnderstood(place: string, what: string): string {
  return `${place} has ${toText(what)}, which is not understood`;
}

/** Follows "because". */
export function onlyServerKnows(place: string, what: string): string {
  return `${place} depends on ${toText(what)}, which only the server knows`;
}
