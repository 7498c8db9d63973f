import { sum } from '../../model/counter.js';
import type { ServingHost } from '../../model/hosting.js';
import type { OldUrl } from '../../model/old-url.js';
import { parseAddress } from '../../model/url.js';
import { LeftOut } from './left-out.js';
import { findOpenPatterns } from './open-patterns.js';
import { ProtectedPages, parametersOf } from './protected-pages.js';
import { type Dialect, exactRule, type Move, type Rule } from './rule.js';
import { keepSafeMoves, type Surroundings } from './safe-moves.js';
import { findScopes } from './scopes.js';
import { familyRule, findFamilies } from './shapes.js';
import { findMoves, targetOf } from './wanted.js';

/** Fewer moves than this are clearer as single rules than as one rule with a list of names. */
const FEWEST_LISTED = 4;
const NO_LIMITS = { lines: Infinity, patterns: Infinity };

/** What a run knows that bears on the rules. */
export interface RuleInput {
  /** The most clicked first. */
  oldUrls: readonly OldUrl[];
  siteUrls: readonly string[];
  /** In normal form. */
  listed: () => Iterable<string>;
  /** The sitemaps, and where listed URLs redirect to. */
  otherPages: readonly string[];
  host?: ServingHost;
}

/** The rules in the host's syntax, in the order in which it must try them. */
export interface BuiltRules {
  exact: string[];
  patterns: string[];
  /** The old URLs that they are for. */
  moves: Move[];
  leftOut: LeftOut;
}

export function buildRules(input: RuleInput, dialect: Dialect): BuiltRules {
  const leftOut = new LeftOut();
  const { wanted, around } = survey(input, dialect, leftOut);
  const moves = keepSafeMoves(wanted, around, leftOut);
  const needed = moves.filter(({ isOptional }) => !isOptional).length;
  const room = dialect.room?.(input.host, needed) ?? NO_LIMITS;
  const { patterns, exceptions, rest } = findOpenPatterns(moves, around, room, input.host?.vacated);

  const write = (rule: Rule): { rule: Rule; lines: string[] } => ({ rule, lines: dialect.write(rule) ?? [] });
  const [written, open] = [exceptions.map(write), patterns.map(write)];
  let left = room.lines - sum([...written, ...(dialect.listLength ? open : [])], ({ lines }) => lines.length);
  for (const one of rank(withLists(rest, dialect)).map(write)) {
    left -= one.lines.length;
    if (left >= 0) written.push(one);
    else for (const { from } of one.rule.moves) leftOut.add('limit', from.href);
  }
  for (const all of [written, open]) all.sort((a, b) => narrownessOf(b.rule) - narrownessOf(a.rule));
  return {
    exact: [...new Set(written.flatMap(({ lines }) => lines))],
    patterns: open.flatMap(({ lines }) => lines),
    moves: [...written, ...open].flatMap(({ rule }) => rule.moves),
    leftOut,
  };
}

/** Finds the moves that are wanted, and the pages that their rules must not catch. */
function survey(input: RuleInput, dialect: Dialect, leftOut: LeftOut): { wanted: Move[]; around: Surroundings } {
  const { oldUrls, siteUrls, otherPages } = input;
  const named = new Set(oldUrls.flatMap((old) => [old.url, targetOf(old) ?? '']));
  const listed = new Set<string>();
  for (const url of input.listed()) if (named.has(url)) listed.add(url);
  const { moves: all, addresses } = findMoves(oldUrls, listed, leftOut);
  const scopes = findScopes(siteUrls, all, dialect);
  const wanted = all.filter((move) => {
    const scope = scopes.ofRule(move.from.origin);
    if (scope !== undefined) move.scope = scope;
    else if (!move.isOptional) leftOut.add('domain', move.from.href);
    return scope !== undefined;
  });

  const pages = new ProtectedPages(wanted, scopes, dialect);
  const robots = siteUrls.map((url) => new URL('/robots.txt', url).href);
  const served = oldUrls.flatMap((old) =>
    old.verdict === 'still-served' && targetOf(old) === undefined && !old.url.includes('?') ? old.url : [],
  );
  for (const urls of [input.listed(), otherPages, robots, served]) {
    for (const url of urls) {
      const page = parseAddress(url);
      if (page) pages.add(page);
    }
  }
  for (const { to } of all) pages.add(to);
  return { wanted, around: { dialect, scopes, pages, oldUrls: addresses } };
}

/** Joins the moves that differ only in a name into rules that list those names. */
function withLists(moves: readonly Move[], dialect: Dialect): Rule[] {
  const { listLength } = dialect;
  const single = new Set(moves);
  const rules: Rule[] = [];
  const families = listLength ? findFamilies(moves, { withFolders: false }) : [];
  for (const family of families.filter(({ moves }) => moves.length >= FEWEST_LISTED)) {
    const [names = []] = family.values;
    for (let start = 0, end = 0; start < names.length; start = end) {
      // An escape is counted at its longest, since `%AB` is written as `%[Aa][Bb]`.
      for (let length = 0; length < (listLength ?? 0) && end < names.length; end++)
        length += (names[end] ?? '').replaceAll('%', '%%%%%%%').length + 2;
      const rule = familyRule(family, [names.slice(start, end)], family.moves.slice(start, end));
      if (!dialect.write(rule)) continue;
      rules.push(rule);
      for (const move of rule.moves) single.delete(move);
    }
  }
  return [...rules, ...[...single].map(exactRule)];
}

/**
 * The order in which rules get the host's limited room: first those for URLs that are not redirected yet, then the most
 * clicked, then those that mend the most URLs.
 */
function rank(rules: readonly Rule[]): Rule[] {
  return rules
    .map((rule) => ({
      rule,
      missing: sum(rule.moves, ({ works }) => Number(!works)),
      clicks: sum(rule.moves, ({ clicks }) => clicks),
    }))
    .sort((a, b) => Math.sign(b.missing) - Math.sign(a.missing) || b.clicks - a.clicks || b.missing - a.missing)
    .map(({ rule }) => rule);
}

/** The first rule that matches wins, so one that asks for a host, or for more parameters, must come first. */
function narrownessOf({ origin, query = '' }: Rule): number {
  return (origin === undefined ? 0 : 1000) + parametersOf(query).length;
}
