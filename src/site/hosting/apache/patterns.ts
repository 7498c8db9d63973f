import { messageOf } from '../../../model/errors.js';
import { guardPattern } from '../pattern.js';
import { literalsOfRegex, RuleIndex } from '../rule-index.js';
import { translatePcre } from './pcre.js';
import { notUnderstood, Refusal } from './syntax.js';
import type { Guess } from './unknowns.js';

/** What a match captured, by number. Undefined where the match was only guessed. */
export type Groups = (nth: number) => string | undefined;

export const NO_GROUPS: Groups = () => '';
export const UNKNOWN_GROUPS: Groups = () => undefined;

export interface Pattern {
  match(text: string, guess: Guess): Groups | undefined;
  /** Texts that every match contains, in some letter case. */
  literals: string[];
}

/** Errors of JavaScript's engine that would be errors in PCRE too. */
const MISTAKE = /(Unterminated (group|character class)|Unmatched '\)'|Nothing to repeat|Range out of order).*$/;

/** Throws a `Refusal` for a pattern that Apache could not compile either. */
export function compilePattern(pcre: string, place: string, isAnyCase = false): Pattern {
  const { source, lacking } = translatePcre(pcre);
  const literals = literalsOfRegex(source);
  const mayMatch = (text: string): boolean => literals.every((one) => text.toLowerCase().includes(one.toLowerCase()));
  const guessed = (what: string): Pattern => ({
    literals,
    match: (text, guess) => (mayMatch(text) && guess(notUnderstood(place, what)) ? UNKNOWN_GROUPS : undefined),
  });
  if (lacking !== undefined) return guessed(`${lacking} in a pattern`);
  try {
    const exec = guardPattern(new RegExp(source, isAnyCase ? 'is' : 's'), place);
    // A guarded match is slow, and many patterns see the same text each time, such as the user agent.
    let last: { text: string; found: RegExpExecArray | null } | undefined;
    return {
      literals,
      match(text) {
        if (last?.text !== text) last = { text, found: exec(text) };
        const { found } = last;
        return found ? (nth) => found[nth] ?? '' : undefined;
      },
    };
  } catch (error) {
    const mistake = MISTAKE.exec(messageOf(error))?.[0].toLowerCase();
    if (mistake !== undefined) throw new Refusal(place, `${pcre} is no regular expression (${mistake})`);
    return guessed(`the pattern ${pcre}`);
  }
}

/** `*`, `?` and `[a-z]`, against a whole text. */
export function compileWildcards(wildcards: string, place: string, isAnyCase = false): Pattern {
  const source = wildcards.replace(/\[[!^]?[^\]]+]|\\?[^\w]/g, (token) => {
    if (token === '*' || token === '?') return token === '*' ? '.*' : '.';
    return /^\[./.test(token) ? token.replace('[!', '[^') : `\\${token.slice(-1)}`;
  });
  return compilePattern(`^${source}$`, place, isAnyCase);
}

/** Fills in `$1` and the like, as `RedirectMatch` and `SetEnvIf` do. Undefined if it needs a group that is unknown. */
export function fillGroups(template: string, groups: Groups): string | undefined {
  const parts = template.split(/(\\.|\$\d)/).map((part, at) => {
    if (at % 2 === 0) return part;
    return part.startsWith('$') ? groups(Number(part[1])) : part[1];
  });
  return parts.includes(undefined) ? undefined : parts.join('');
}

/** Fewer rules are quicker to try one by one. */
const WORTH_AN_INDEX = 20;
const indexes = new WeakMap<readonly unknown[], RuleIndex<number>>();

/** The positions of the rules that may match a text, in order. A site that has moved can have thousands. */
export function findCandidates(rules: readonly { literals: string[] }[], text: string): number[] {
  if (rules.length < WORTH_AN_INDEX) return [...rules.keys()];
  // The text is unescaped already, and the index must not unescape it a second time.
  const hidePercent = (bytes: string): string => bytes.replaceAll('%', ' ');
  let index = indexes.get(rules);
  if (!index) {
    index = new RuleIndex([...rules.keys()], (at) => rules[at]?.literals.map(hidePercent) ?? []);
    indexes.set(rules, index);
  }
  return index.candidates({ origin: '', path: hidePercent(text), query: '' });
}
