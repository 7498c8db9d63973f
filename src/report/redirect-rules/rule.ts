import type { ServingHost } from '../../model/hosting.js';
import type { Address } from '../../model/url.js';

/** An old URL, and where a rule should send it. */
export interface Move {
  from: Address;
  to: Address;
  clicks: number;
  /** The host that its rule must name. Empty where the rule applies to every host. */
  scope: string;
  /** A file may answer the old URL, so the rule must beat it. */
  isForced: boolean;
  /** The old URL redirects to the target already. */
  works: boolean;
  /** It works and is not in the plan, so it gets a rule only if a pattern would otherwise send it elsewhere. */
  isOptional: boolean;
  /** The same path with a query is another page, so the rule must not match a query. */
  needsEmptyQuery: boolean;
  /** No other URL differs from it only in a closing slash or `.html`, so the rule may match all those spellings. */
  coversAllSpellings: boolean;
}

/** The part of a pattern that varies: any number, any name but a number, any name, or one of these names. */
export type Slot = 'number' | 'word' | 'name' | readonly string[];

/** One redirect, in no host's syntax. Its texts are in normal form. */
export interface Rule {
  /** Set where it applies to one host only. */
  origin?: string;
  /** The path is these texts, with a slot between each two. */
  texts: string[];
  slots: Slot[];
  /** The query that a request must have, which is empty for none. Without it, any query is passed on. */
  query?: string;
  /** A number stands for what that slot matched, counted from 1. */
  location: (string | number)[];
  isForced: boolean;
  coversAllSpellings: boolean;
  moves: Move[];
}

/** What a host can do, and how that is written. */
export interface Dialect {
  name: string;
  /** Where the rules go, in sentences. */
  placement: string[];
  /** How a rule can match a query. `by-parameter` also matches a query that has further parameters. */
  queries: 'exact' | 'by-parameter' | 'none';
  hasDomains: boolean;
  /** The form in which the host compares paths, such as lower case. Default: as they are. */
  comparedAs?: (path: string) => string;
  /** Set where slots are regular expressions: how many characters a list of names in one rule may take. */
  listLength?: number;
  /** A slot can only be a whole segment. */
  needsWholeSegments?: boolean;
  /** It redirects to another spelling of a URL before it tries the rules, so a rule should match that spelling too. */
  respellsFirst?: boolean;
  /** A file wins over a rule that is not forced. */
  yieldsToFiles?: boolean;
  /** How many lines and patterns may still be added, where it has limits. `wanted` is the number of old URLs. */
  room?: (host: ServingHost | undefined, wanted: number) => Room;
  /** The number of rules above which the host has trouble, and a sentence that says what trouble. */
  many?: { lines: number; price: string };
  /** Advice for old URLs that it cannot take. */
  otherWay?: string;
  /** Undefined if it cannot be expressed. A second line is for another spelling of the URL. */
  write: (rule: Rule) => string[] | undefined;
  /** The whole output, from what `write` gave. `comments` are sentences. */
  assemble: (rules: { exact: string[]; patterns: string[] }, comments: string[]) => string[];
  /** Its format has no comments. */
  isJson?: boolean;
}

export interface Room {
  lines: number;
  patterns: number;
}

export function joinPath(
  { texts, slots }: Pick<Rule, 'texts' | 'slots'>,
  writeText: (text: string) => string,
  writeSlot: (slot: Slot, nth: number) => string,
): string {
  return slots.reduce<string>(
    (path, slot, at) => path + writeSlot(slot, at + 1) + writeText(texts[at + 1] ?? ''),
    writeText(texts[0] ?? ''),
  );
}

export function joinLocation(
  { location }: Pick<Rule, 'location'>,
  writeText: (text: string) => string,
  writeSlot: (nth: number) => string,
): string {
  return location.map((part) => (typeof part === 'string' ? writeText(part) : writeSlot(part))).join('');
}

/** A path where that leads to the target, so that rules made on a staging site hold in production. */
export function locationOf({ from, to }: Move): string {
  // A browser takes a path that starts with two slashes for a host.
  return from.origin === to.origin && !to.path.startsWith('//') ? to.path + to.query : to.href;
}

export function exactRule(move: Move): Rule {
  const { from, scope, isForced, needsEmptyQuery, coversAllSpellings } = move;
  return {
    origin: scope ? from.origin : undefined,
    texts: [from.path],
    slots: [],
    query: from.query || (needsEmptyQuery ? '' : undefined),
    location: [locationOf(move)],
    isForced,
    coversAllSpellings,
    moves: [move],
  };
}

export function hostOf(origin: string): string {
  return origin.slice(origin.indexOf('//') + 2);
}

/** Without what some host or other ignores: letter case, a closing slash, `.html` and `index.html`. */
export function loosen(path: string): string {
  return path.toLowerCase().replace(/(\/index|\.html|\/)+$/, '');
}
