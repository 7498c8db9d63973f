import { escapePath } from './bytes.js';
import { compileText } from './expressions.js';
import { compilePattern, fillGroups, findCandidates } from './patterns.js';
import { STATUS_NAMES } from './rewrite-rules.js';
import { type Directive, onlyServerKnows, Refusal, takeWords } from './syntax.js';
import { leaveOpen } from './unknowns.js';
import { isRedirect, isUrl, type Stop, type Visit, withQuery } from './visit.js';

/** `Redirect` or one of its kin. */
export interface Redirect {
  place: string;
  status: number;
  /** Texts that a path must contain. */
  literals: string[];
  /** It names no path, and so takes every URL of its directory or section, ahead of the others. */
  takesAll?: boolean;
  /** Undefined if it does not match, and empty for a status that has no target. */
  targetFor(visit: Visit): string | undefined;
}

export function readRedirect(directive: Directive): Redirect {
  const { name, written, place } = directive;
  const isPattern = name === 'redirectmatch';
  const words: string[] = takeWords(directive, name === 'redirect' ? 1 : 2, name === 'redirect' || isPattern ? 3 : 2);
  const first = words[0]?.toLowerCase() ?? '';
  const named = first === 'gone' ? 410 : /^\d/.test(first) ? parseInt(first, 10) : STATUS_NAMES.get(first);
  if (named !== undefined) words.shift();
  if (words.length > 2) throw new Refusal(place, `${written} has three arguments, and the first is no status`);
  const status = named ?? (name === 'redirectpermanent' ? 301 : 302);
  const [from = '', to = ''] = words;
  const unknown = (what: string): never => leaveOpen(onlyServerKnows(place, what));

  // The form without a path has only a target, or no argument at all for a status such as 410.
  if (words.length === Number(isRedirect(status))) {
    const target = compileText(from);
    return { place, status, literals: [], takesAll: true, targetFor: (visit) => target(visit) ?? unknown(from) };
  }
  if (!isRedirect(status) && words.length > 1) throw new Refusal(place, `status ${status} takes no target`);
  if (isPattern) {
    const pattern = compilePattern(from, place);
    const targetFor: Redirect['targetFor'] = ({ uri, exchange }) => {
      const groups = pattern.match(uri, exchange.guess);
      return groups && (fillGroups(to, groups) ?? unknown(to)).replace(/^[^?#]*/, escapePath);
    };
    return { place, status, literals: pattern.literals, targetFor };
  }
  if (isRedirect(status) && !isUrl(to) && !to.startsWith('/'))
    throw new Refusal(place, `the target ${to} is neither a full URL nor starts with /`);
  const prefix = from.replace(/\/+/g, '/');
  const targetFor: Redirect['targetFor'] = ({ uri }) => {
    const rest = uri.slice(prefix.length);
    const isMatch = uri.startsWith(prefix) && (rest === '' || rest.startsWith('/') || prefix.endsWith('/'));
    return isMatch ? to + escapePath(rest) : undefined;
  };
  return { place, status, literals: [prefix], targetFor };
}

/**
 * Applies the first `Redirect` that matches. They see the requested path, even if a `RewriteRule` has just changed it.
 */
export function redirect(redirects: readonly Redirect[], visit: Visit): Stop | undefined {
  const candidates = findCandidates(redirects, visit.uri).flatMap((at) => redirects[at] ?? []);
  const forAll = candidates.find(({ takesAll }) => takesAll);
  for (const one of forAll ? [forAll] : candidates) {
    const target = one.targetFor(visit);
    if (target === undefined) continue;
    const { status, place: rule } = one;
    if (!isRedirect(status)) return { status, rule };
    const url = target.startsWith('/') ? visit.exchange.request.origin + target : target;
    if (!isUrl(url)) return { status: 500, rule: `${rule}, whose target is neither a full URL nor starts with /` };
    return { status, location: url.includes('?') ? url : withQuery(url, visit.query), rule };
  }
  return undefined;
}
