import { compileExpression, comparisonOf } from './expressions.js';
import { testFile } from './file-tests.js';
import { compilePattern, type Groups, NO_GROUPS, UNKNOWN_GROUPS } from './patterns.js';
import { type Directive, onlyServerKnows, Refusal } from './syntax.js';
import { readVariable } from './variables.js';
import type { Visit } from './visit.js';

/** What `$1` and `%1` stand for. */
export interface Captured {
  rule: Groups;
  condition: Groups;
}

export interface Condition {
  /** `[OR]`: it is enough if the next one holds. */
  isAlternative: boolean;
  /** Texts that the request line must contain for it to hold. */
  requestLiterals?: string[];
  /** Keeps the groups of a pattern that matches in `captured`. */
  holds(visit: Visit, captured: Captured): boolean;
}

/** The two arguments of `RewriteRule` or `RewriteCond`, with their backslashes kept, and its flags. */
export function splitRewriteLine({ text, written, place }: Directive): [string, string, string[]] {
  const words = text.matchAll(/(["'])((?:\\[ \t]|(?!\1).)*)\1?|(?:\\[ \t]|[^ \t])+/gs);
  // After a quoted argument, Apache takes the end of the line for an empty one.
  const [first, second = /^["']/.test(text) ? '' : undefined, flags] = Array.from(
    words,
    ([word, , inner = word]) => inner,
  );
  if (first === undefined || second === undefined) throw new Refusal(place, `${written} lacks an argument`);
  if (flags === undefined) return [first, second, []];
  if (!/^\[.*]$/.test(flags))
    throw new Refusal(place, `${flags} is no list of flags, which stands in brackets and has no spaces`);
  const list = flags.slice(1, -1).split(',');
  return [first, second, list.map((flag) => flag.trim())];
}

/** Fills in `$1`, `%1` and `%{VARIABLE}`. Undefined if one of them is unknown. `escape` is for the groups. */
export function expand(
  template: string,
  visit: Visit,
  captured: Captured,
  escape = (group: string): string => group,
): string | undefined {
  let text = '';
  for (const [at, part] of template.split(/(\\.|[$%]\d|%\{[^}]*}|\$\{[^}]*:[^}]*})/s).entries()) {
    let value: string | undefined;
    if (at % 2 === 0) value = part;
    else if (part.startsWith('\\')) value = part.slice(1);
    else if (part.startsWith('%{')) value = readVariable(part.slice(2, -1), visit);
    // `${map:key}` stays unknown, because its map is in the server's own config.
    else if (!part.startsWith('${')) {
      const group = (part.startsWith('$') ? captured.rule : captured.condition)(Number(part[1]));
      value = group === undefined ? undefined : escape(group);
    }
    if (value === undefined) return undefined;
    text += value;
  }
  return text;
}

export function readCondition(directive: Directive): Condition {
  const { place } = directive;
  const [subject, written, flags] = splitRewriteLine(directive);
  const odd = flags.find((flag) => !/^(nc|nocase|or|ornext|nv|novary)$/i.test(flag));
  if (odd !== undefined) throw new Refusal(place, `RewriteCond has no flag "${odd}"`);
  const isAlternative = flags.some((flag) => /^or/i.test(flag));
  const isAnyCase = flags.some((flag) => /^(nc|nocase)$/i.test(flag));
  const isNegated = written.startsWith('!');
  const pattern = written.slice(Number(isNegated));

  if (subject.toLowerCase() === 'expr') {
    const test = compileExpression(pattern, place);
    const holds: Condition['holds'] = (visit, captured) => {
      if (pattern.includes('=~')) captured.condition = UNKNOWN_GROUPS;
      return test(visit) !== isNegated;
    };
    return { isAlternative, holds };
  }
  const why = onlyServerKnows(place, `${subject} ${written}`);
  const test = compileTest(pattern, isAnyCase, subject);
  const regex = test ? undefined : compilePattern(pattern, place, isAnyCase);
  return {
    isAlternative,
    requestLiterals: subject === '%{THE_REQUEST}' && !isNegated ? regex?.literals : undefined,
    holds(visit, captured) {
      const { guess } = visit.exchange;
      const text = expand(subject, visit, captured);
      if (!regex) return ((text === undefined ? undefined : test?.(text, visit)) ?? guess(why)) !== isNegated;
      const groups = text === undefined ? (guess(why) ? UNKNOWN_GROUPS : undefined) : regex.match(text, guess);
      if (groups && !isNegated) captured.condition = groups;
      return (groups !== undefined) !== isNegated;
    },
  };
}

/** For a pattern such as `-f` or `=on`, which is no regular expression. */
function compileTest(
  pattern: string,
  isAnyCase: boolean,
  subject: string,
): ((text: string, visit: Visit) => boolean | undefined) | undefined {
  if (/^-[fsdxhlLUF]$/.test(pattern)) {
    // A path that is written out lies somewhere on the server's disk, perhaps in this folder.
    if (/^\/\w/.test(subject)) return () => undefined;
    return (text, { exchange }) => testFile(pattern.slice(1), text, exchange.folder);
  }
  const [, operator = '', written = ''] = /^(-(?:eq|ne|[lg][te])(?=.)|[<>]=?(?=.)|=(?=.))(.*)$/s.exec(pattern) ?? [];
  const compare = comparisonOf(operator);
  if (!compare) return undefined;
  const other = written === '""' ? '' : written;
  if (isAnyCase) return (text) => compare(text.toLowerCase(), other.toLowerCase());
  // Of two texts, Apache takes the shorter for the smaller.
  const isOrder = /^[<>]/.test(operator);
  return (text) =>
    isOrder ? compare(text.padStart(other.length, '\0'), other.padStart(text.length, '\0')) : compare(text, other);
}

/** The groups for a rule's substitution. Undefined if its conditions do not hold. */
export function meetConditions(conditions: readonly Condition[], visit: Visit, rule: Groups): Captured | undefined {
  const captured = { rule, condition: NO_GROUPS };
  let isMet = false;
  for (const condition of conditions) {
    isMet ||= condition.holds(visit, captured);
    if (condition.isAlternative) continue;
    if (!isMet) return undefined;
    isMet = false;
  }
  return captured;
}
