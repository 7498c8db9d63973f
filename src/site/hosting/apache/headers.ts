import type { HeaderLine } from '../host.js';
import { toText } from './bytes.js';
import { compileExpression, compileText, type Test } from './expressions.js';
import { compilePattern, fillGroups } from './patterns.js';
import { type Directive, notUnderstood, onlyServerKnows, Refusal, splitWords } from './syntax.js';
import { leaveOpen } from './unknowns.js';
import type { Visit } from './visit.js';

/** The headers that bear on how a page is read and indexed. */
const HEEDED = ['x-robots-tag', 'link', 'refresh', 'content-type'];

/** How many arguments follow the header's name. */
const ACTIONS = new Map([
  ...['set', 'setifempty', 'add', 'append', 'merge', 'note'].map((action) => [action, 1] as const),
  ...['unset', 'echo'].map((action) => [action, 0] as const),
  ...['edit', 'edit*'].map((action) => [action, 2] as const),
]);

export interface HeaderRule {
  place: string;
  name: string;
  /** Apache keeps what `always` sets in a list of its own, which a plain `unset` does not reach. */
  isAlways: boolean;
  applies: Test;
  /** Takes the header's values so far, and gives those after this rule. */
  change(values: string[], visit: Visit): string[];
}

/** Undefined for a header that does not matter. */
export function readHeaderRule({ text, place }: Directive): HeaderRule | undefined {
  const words = splitWords(text);
  const isAlways = /^(always|onsuccess)$/i.test(words[0] ?? '') && words.shift()?.toLowerCase() === 'always';
  const [action = '', name] = words.splice(0, 2).map((word) => word.toLowerCase().replace(/:.*/, ''));
  const count = ACTIONS.get(action);
  if (count === undefined) throw new Refusal(place, `Header has no action "${action}"`);
  if (name === undefined || words.length < count) throw new Refusal(place, 'Header lacks an argument');
  const [condition = 'early', surplus] = words.slice(count);
  if (surplus !== undefined || !/^(early$|env=.|expr=)/i.test(condition))
    throw new Refusal(place, `Header cannot take "${condition}" there: a value with spaces needs quotes`);
  const format = count > 0 && !/^expr=/i.test(words[count - 1] ?? '') ? (words[count - 1] ?? '') : '';
  if (/%./.test(format.replace(/%(%|(\{[^}]*})?[Dtelisb])/g, '')))
    throw new Refusal(place, 'a percent sign in the value of a Header must be doubled');
  if (!HEEDED.includes(name) || action === 'note' || action === 'echo') return undefined;
  const change = compileChange(action, words, place);
  return { place, name, isAlways, applies: compileCondition(condition, place), change };
}

function compileCondition(condition: string, place: string): Test {
  if (/^expr=/i.test(condition)) return compileExpression(condition.slice('expr='.length), place);
  const [, not, name] = /^ENV=(!?)(.*)/.exec(condition.toUpperCase()) ?? [];
  if (name === undefined) return () => true;
  return ({ env, exchange }) =>
    (env.has(name) || (name === 'HTTPS' && exchange.request.origin.startsWith('https:'))) !== (not === '!');
}

function compileChange(action: string, [first = '', second = '']: string[], place: string): HeaderRule['change'] {
  if (action === 'unset') return () => [];
  if (action.startsWith('edit')) {
    const pattern = compilePattern(first, place);
    const edit = (value: string, visit: Visit): string => {
      const groups = pattern.match(value, visit.exchange.guess);
      if (!groups) return value;
      const [found, replacement] = [groups(0), fillGroups(second, groups)];
      if (!found || replacement === undefined || value.indexOf(found) !== value.lastIndexOf(found))
        return leaveOpen(notUnderstood(place, `Header ${action}`));
      const [before = '', after = ''] = value.split(found);
      return before + replacement + (action === 'edit*' ? edit(after, visit) : after);
    };
    return (values, visit) => values.map((value) => edit(value, visit));
  }
  const read = /^expr=/i.test(first) ? compileText(first.slice('expr='.length)) : compileFormat(first);
  return (values, visit) => {
    const value = read(visit) ?? leaveOpen(onlyServerKnows(place, first));
    if (action === 'set') return [value];
    if (action === 'setifempty' && values.length > 0) return values;
    const isThere = values.some((line) => line.split(/\s*,\s*/).includes(value));
    return action === 'merge' && isThere ? values : [...values, value];
  };
}

/** `%{NAME}e` is a variable. One that no rule has set may be the server's own. */
function compileFormat(format: string): (visit: Visit) => string | undefined {
  const parts = format.split(/(%(?:\{[^}]*})?.)/);
  return ({ env }) => {
    const values = parts.map((part, at) => {
      if (at % 2 === 0) return part;
      return part === '%%' ? '%' : /^%\{.*}e$/.test(part) ? env.get(part.slice(2, -2).toUpperCase()) : undefined;
    });
    return values.includes(undefined) ? undefined : values.join('');
  };
}

/** The headers of a page that is served. */
export function applyHeaderRules(rules: readonly HeaderRule[], visit: Visit): HeaderLine[] {
  return HEEDED.flatMap((name) => {
    const lists = { always: [] as string[], onSuccess: [] as string[] };
    let rule = '';
    for (const one of rules) {
      if (one.name !== name || !one.applies(visit)) continue;
      const list = one.isAlways ? 'always' : 'onSuccess';
      lists[list] = one.change(lists[list], visit);
      // Of several lines, the one that keeps the page out of the index is the one to mend.
      if (lists[list].length > 0 && (rule === '' || isToBlame(lists, list))) rule = one.place;
    }
    const values = [...lists.always, ...lists.onSuccess];
    return values.length > 0 ? { name, value: toText(values.join(', ')), rule } : [];
  });
}

/**
 * Whether the latest rule is the one to report. It is, unless an earlier value has a noindex or a canonical already.
 */
function isToBlame(lists: Record<'always' | 'onSuccess', string[]>, changed: 'always' | 'onSuccess'): boolean {
  const others = [...lists[changed].slice(0, -1), ...lists[changed === 'always' ? 'onSuccess' : 'always']];
  return !others.some((value) => /noindex|none|canonical/i.test(value));
}
