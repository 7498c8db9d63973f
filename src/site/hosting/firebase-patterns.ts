import { unescape } from 'node:querystring';
import type { RE2JS } from 're2js';
import { z } from 'zod';
import { messageOf } from '../../model/errors.js';
import { globMatcher } from './glob.js';
import type { HostRequest } from './host.js';
import { guardPattern } from './pattern.js';
import { unreadable } from './project.js';
import { literalsOfPattern, literalsOfRegex, RuleIndex } from './rule-index.js';

/** What a redirect, a rewrite or a header rule applies to. */
export const pattern = z.object({ source: z.string(), glob: z.string(), regex: z.string() }).partial();

type Pattern = z.infer<typeof pattern>;
type Captured = Record<string, string | undefined>;
type Test = (path: string) => Captured | undefined;
type Rule<T> = T & { rule: string; test?: Test };

/** Gives the rules that match a request, in order, each with what it captured. */
export async function matcher<T extends Pattern>(
  all: readonly T[],
  placeOf: (nth: number) => string,
): Promise<(request: HostRequest) => Generator<[Rule<T>, Captured], undefined>> {
  const rules = all.map((one, nth): Rule<T> => ({ ...one, rule: placeOf(nth) }));
  // A glob is compiled when a URL may first match it. A regular expression is compiled now, so that a broken one shows.
  const withRegex = rules.filter((rule) => globOf(rule) === undefined);
  if (withRegex.length > 0) {
    const engine = (await import('re2js')).RE2JS;
    for (const rule of withRegex) rule.test = compileRegex(rule, engine);
  }
  const index = new RuleIndex(rules, (rule) => {
    const glob = globOf(rule);
    return glob === undefined ? literalsOfRegex(rule.regex ?? '') : literalsOfPattern(glob);
  });
  return function* (request) {
    for (const rule of index.candidates(request)) {
      const captured = (rule.test ??= compileGlob(globOf(rule) ?? '', rule.rule))(unescape(request.path));
      if (captured) yield [rule, captured];
    }
    return undefined;
  };
}

export function globOf({ source, glob = source }: Pattern): string | undefined {
  return glob;
}

/** Redirects and headers may leave out the first slash. Rewrites may not. */
export function fromTop<T extends Pattern>(rule: T): T {
  return { ...rule, glob: globOf(rule)?.replace(/^(!?)\/*/, '$1/') };
}

/** Firebase matches with RE2, which never backtracks. It must match the whole path. */
function compileRegex({ regex, rule }: Rule<Pattern>, engine: typeof RE2JS): Test {
  if (regex === undefined) throw unreadable(rule, 'the rule has neither "source" nor "regex"');
  let compiled: RE2JS;
  try {
    compiled = engine.compile(regex);
  } catch (error) {
    throw unreadable(rule, `Firebase takes only the syntax of RE2 (${messageOf(error)})`);
  }
  const numbers = Array.from({ length: compiled.groupCount() + 1 }, (_, nth) => [String(nth), nth] as const);
  const groups = [...numbers, ...Object.entries(compiled.namedGroups())];
  return (path) => {
    const found = compiled.matcher(path);
    if (!found.matches()) return undefined;
    return Object.fromEntries(groups.map(([name, nth]) => [name, found.group(nth) ?? undefined]));
  };
}

/** `:name` captures a segment, and `:name*` all that are left. */
function compileGlob(glob: string, rule: string): Test {
  if (!glob.includes('/:')) {
    // The matcher of Firebase's own server. Others differ from it on closing slashes.
    const matches = globMatcher(glob, rule);
    return (path) => (matches(path) ? {} : undefined);
  }
  const names: string[] = [];
  const source = glob
    .replace(/\/$/, '')
    .replace(/\/:(\w+)([*+?]?)|\*+|[\\^$+?.()|[\]{}]/g, (token, name?: string, modifier = '') => {
      if (name === undefined) return token.startsWith('**') ? '.*' : token === '*' ? '[^/]*' : `\\${token}`;
      names.push(name);
      return `(?:/(${modifier === '*' || modifier === '+' ? '.+?' : '[^/]+?'}))${modifier === '*' || modifier === '?' ? '?' : ''}`;
    });
  const match = guardPattern(new RegExp(`^${source}/?$`), rule);
  return (path) => {
    const found = match(path);
    return found ? Object.fromEntries(names.map((name, at) => [name, found[at + 1]])) : undefined;
  };
}
