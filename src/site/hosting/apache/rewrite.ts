import { proxiedBy } from '../host.js';
import { escapeByte, escapePath } from './bytes.js';
import { findCandidates, NO_GROUPS } from './patterns.js';
import { type Captured, expand, meetConditions } from './rewrite-conditions.js';
import type { RewriteRule, Rewriting } from './rewrite-rules.js';
import { onlyServerKnows } from './syntax.js';
import { leaveOpen, Unjudged } from './unknowns.js';
import { readVariable } from './variables.js';
import { DOCUMENT_ROOT, isRedirect, type Stop, type Visit, withQuery } from './visit.js';

/** How often `[N]` may restart the rules. Apache allows 32,000, but rules that have not settled by now never do. */
const MOST_ROUNDS = 500;
const ABSOLUTE_URL = /^(?:(?:https?|ftp|wss?|h2c?|ldap|gopher|nntp|ajp|[fs]cgi|balancer):\/\/[^/]*|mailto:|news:)/i;

/** The last rule that changed the path, and the status that it or an earlier one asked for. */
interface Change {
  rule: RewriteRule;
  status: number | undefined;
}

/** Runs a directory's rules. A new path on this site is left in `visit.rewrittenTo`. */
export function rewrite(rewriting: Rewriting, visit: Visit): Stop | undefined {
  const { filename, query } = visit;
  const directory = DOCUMENT_ROOT + rewriting.directory;
  const change = runRules(rewriting.rules, directory, visit);
  const target = visit.filename;
  visit.filename = filename;
  if (!change) return undefined;
  const { place, flags } = change.rule;
  const stop = (status: number, location?: string): Stop => ({ status, location, rule: place, isByRewrite: true });
  if (change.status !== undefined && !isRedirect(change.status)) return stop(change.status);

  const rebase = (path: string): string =>
    rewriting.base !== undefined && path.startsWith(directory)
      ? rewriting.base.replace(/\/?$/, '/') + path.slice(directory.length)
      : path;
  const origin = ABSOLUTE_URL.exec(target)?.[0];
  const isEscaped = origin !== undefined && !flags.has('ne');
  if (!isEscaped && /[^!-~\x80-\xff]/.test(visit.query ?? '')) return stop(403);
  if (origin !== undefined) {
    const escape = isEscaped ? escapePath : (text: string): string => text;
    const newQuery = visit.query === undefined || visit.query === query ? visit.query : escape(visit.query);
    // Without RewriteBase, a relative path keeps the server's directory in front. That is Apache's own doing.
    return stop(change.status ?? 302, withQuery(origin + escape(rebase(target.slice(origin.length))), newQuery));
  }
  if (target === filename) return undefined;
  if (change.status !== undefined)
    leaveOpen(`${place} turns a redirect back into a path, as an earlier rule lacks [L]`);
  const path = rebase(target);
  visit.rewrittenTo = path.startsWith(`${DOCUMENT_ROOT}/`) ? path.slice(DOCUMENT_ROOT.length) : path;
  visit.rule = place;
  return undefined;
}

function runRules(rules: readonly RewriteRule[], directory: string, visit: Visit): Change | undefined {
  let change: Change | undefined;
  let rounds = 0;
  for (let from = 0; ;) {
    const found = findMatch(rules, from, directory, visit);
    if (!found) return change;
    const { rule, at, captured } = found;
    const { flags, status, substitution, place } = rule;
    if (flags.has('p') && substitution !== undefined) throw new Unjudged(proxiedBy(place));
    const target = substitution === undefined ? undefined : expandTarget(rule, substitution, visit, captured);
    setVariables(rule, visit, captured);
    if (status !== undefined && !isRedirect(status)) return { rule, status };
    if (target !== undefined) {
      if (hasSmuggledQuery(rule, target, visit, captured)) return { rule, status: 403 };
      substitute(rule, target, directory, visit);
      change = { rule, status: status ?? (ABSOLUTE_URL.test(visit.filename) ? 302 : change?.status) };
    }
    if (flags.has('end')) visit.exchange.isRewritingOver = true;
    if (flags.has('end') || flags.has('l') || flags.has('pt')) return change;
    if (flags.has('n') && ++rounds >= Math.min(Number(flags.get('n')) || Infinity, MOST_ROUNDS))
      return { rule, status: 500 };
    from = flags.has('n') ? 0 : at + 1 + (Number(flags.get('s')) || 0);
  }
}

/** The first rule from a position on whose pattern and conditions hold. */
function findMatch(
  rules: readonly RewriteRule[],
  from: number,
  directory: string,
  visit: Visit,
): { rule: RewriteRule; at: number; captured: Captured } | undefined {
  // Apache appends the path info again for each rule, even to a path that already has it.
  const whole = visit.filename + visit.pathInfo;
  const subject = whole.startsWith(directory) ? whole.slice(directory.length) : whole;
  for (const at of findCandidates(rules, `${subject}\n${readVariable('THE_REQUEST', visit) ?? ''}`)) {
    const rule = rules[at];
    if (!rule || at < from || (visit.isSubrequest && (rule.flags.has('ns') || rule.flags.has('r')))) continue;
    const groups = rule.pattern.match(subject, visit.exchange.guess);
    const isMatch = (groups !== undefined) !== rule.isNegated;
    const captured = isMatch && meetConditions(rule.conditions, visit, groups ?? NO_GROUPS);
    if (captured) return { rule, at, captured };
    // When a rule with [C] fails, the rest of its chain is skipped.
    for (from = at + 1; rules[from - 1]?.flags.has('c');) from++;
  }
  return undefined;
}

function expandTarget({ flags, place }: RewriteRule, substitution: string, visit: Visit, captured: Captured): string {
  const only = flags.get('b');
  const escapeOne = (byte: string): string => {
    const isListed = only ? only.includes(byte) : !flags.has('bctls');
    if (!(isListed || (flags.has('bctls') && /[^!-~\x80-\xff]/.test(byte))) || flags.get('bne')?.includes(byte))
      return byte;
    return byte === ' ' && !flags.has('bnp') ? '+' : escapeByte(byte);
  };
  const escape = flags.has('b') || flags.has('bctls') ? (group: string) => group.replace(/\W/g, escapeOne) : undefined;
  return expand(substitution, visit, captured, escape) ?? leaveOpen(onlyServerKnows(place, substitution));
}

/** Since 2.4.60, Apache refuses a query whose `?` comes from a group or a variable. */
function hasSmuggledQuery(
  { flags, substitution = '' }: RewriteRule,
  target: string,
  visit: Visit,
  captured: Captured,
): boolean {
  if (flags.has('unsafeallow3f') || !target.includes('?') || (flags.has('qsl') && substitution.includes('?')))
    return false;
  return (
    expand(substitution.replace(/\?.*/s, ''), visit, captured, (group) => (flags.has('b') ? '' : group))?.includes(
      '?',
    ) === true
  );
}

function setVariables({ env, flags, place }: RewriteRule, visit: Visit, captured: Captured): void {
  for (const setting of env) {
    const [name = '', value = ''] = setting.split(/:(.*)/s);
    if (name.startsWith('!')) visit.env.delete(name.slice(1).toUpperCase());
    else visit.env.set(name.toUpperCase(), expand(value, visit, captured));
  }
  const forced = flags.get('h') ?? flags.get('t');
  if (forced !== undefined) visit.forced = { value: forced.toLowerCase(), rule: place };
}

function substitute({ flags, place }: RewriteRule, target: string, directory: string, visit: Visit): void {
  const mark = flags.has('qsl') || target.endsWith('?') ? target.lastIndexOf('?') : target.indexOf('?');
  let path = mark < 0 ? target : target.slice(0, mark);
  if (flags.has('qsd')) visit.query = undefined;
  if (mark >= 0) {
    const queries = [target.slice(mark + 1), flags.has('qsa') ? visit.query : undefined];
    visit.query = queries.filter(Boolean).join('&').replace(/&$/, '') || undefined;
  }
  if (flags.has('dpi')) visit.pathInfo = '';

  const { origin } = visit.exchange.request;
  const targetOrigin = ABSOLUTE_URL.exec(path)?.[0];
  if (targetOrigin === undefined) {
    if (!path.startsWith('/')) path = directory + path;
    if (flags.has('r')) path = origin + path;
  } else if (!flags.has('r') && isThisSite(targetOrigin, place, visit)) path = path.slice(targetOrigin.length) || '/';
  visit.filename = path;
}

/** Without `[R]`, a full URL is served in place if the server knows its host as a name of this site. */
function isThisSite(written: string, place: string, { exchange: { request, guess } }: Visit): boolean {
  const origin = written.toLowerCase();
  if (origin === request.origin) return true;
  const differsInWww = origin.replace('//www.', '//') === request.origin.replace('//www.', '//');
  return differsInWww && guess(`${place} lacks [R], so the server's config decides whether it redirects`);
}
