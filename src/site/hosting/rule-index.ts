import { unescape } from 'node:querystring';
import { Counter } from '../../model/counter.js';
import type { HostRequest } from './host.js';

/** Rules are filed under a piece of text of this length. */
const PIECE = 5;

interface Filed<Rule> {
  rule: Rule;
  order: number;
  literals: string[];
}

/**
 * Finds the few rules that may match a URL, whatever their syntax. Each rule gives the literal texts that any URL it
 * matches must contain, and is filed under the piece of them that the fewest rules share. A URL then looks up its own pieces.
 */
export class RuleIndex<Rule> {
  readonly #byPiece = new Map<string, Filed<Rule>[]>();
  /** Those whose literals are too short to file. */
  readonly #loose: Filed<Rule>[] = [];

  constructor(rules: readonly Rule[], literalsOf: (rule: Rule) => string[]) {
    // A closing slash is optional in most syntaxes.
    const all = rules.map((rule, order) => ({
      rule,
      order,
      literals: literalsOf(rule).map((text) => simplify(text).replace(/\/+$/, '')),
    }));
    const counts = new Counter();
    for (const { literals } of all) for (const piece of literals.flatMap(piecesOf)) counts.add(piece);
    const byRarity = (a: string, b: string): number => (counts.get(a) ?? 0) - (counts.get(b) ?? 0);
    for (const filed of all) {
      const [rarest] = filed.literals.flatMap(piecesOf).sort(byRarity);
      if (rarest === undefined) this.#loose.push(filed);
      else if (!this.#byPiece.get(rarest)?.push(filed)) this.#byPiece.set(rarest, [filed]);
    }
  }

  /** In the order of the rules. Every rule that matches is among them; the caller tests which do. */
  candidates({ origin, path, query }: HostRequest): Rule[] {
    if (this.#loose.length + this.#byPiece.size === 0) return [];
    const url = simplify(origin + path + query);
    const filed = piecesOf(url).flatMap((piece) => this.#byPiece.get(piece) ?? []);
    const found = [...this.#loose, ...filed].filter(({ literals }) => literals.every((text) => url.includes(text)));
    return [...new Set(found)].sort((a, b) => a.order - b.order).map(({ rule }) => rule);
  }
}

/** Hosts differ on letter case, escapes and doubled slashes, so the index heeds none of them. */
function simplify(text: string): string {
  return (text.includes('%') ? unescape(text) : text).toLowerCase().replace(/\/{2,}/g, '/');
}

function piecesOf(text: string): string[] {
  const pieces: string[] = [];
  for (let at = 0; at + PIECE <= text.length; at++) pieces.push(text.slice(at, at + PIECE));
  return pieces;
}

/**
 * Texts that every URL which matches a glob, or a path with `*` and `:name`, must contain. The list may be incomplete.
 */
export function literalsOfPattern(pattern: string): string[] {
  if (pattern.startsWith('!')) return [];
  return pattern
    .replace(/[+@!]?[({[][^]*[)}\]]/, '*')
    .split(/[*?\\(){}[\]]|:\w[^/]*/)
    .filter(Boolean);
}

const REGEX_TOKEN = /\\(?:[pPkux][{<][^}>]*[}>]|u\w{4}|x\w\w|c\w|\d+|[^])|\[(?:\\[^]|[^\]\\])*\]|\{\d+,?\d*\}|[^]/gu;

/** The same for a regular expression: the runs of plain characters outside its groups. */
export function literalsOfRegex(source: string): string[] {
  // RE2 and PCRE have quotes and classes whose ends JavaScript's syntax does not find.
  if (/\\Q|\\[pP]\w|\[:\^?[a-z]+:]|\[\^?]/.test(source)) return [];
  const runs: string[][] = [[]];
  let depth = 0;
  for (const token of source.match(REGEX_TOKEN) ?? []) {
    if (token === '|' && depth === 0) return [];
    if (token === '(') depth++;
    const run = runs.at(-1) ?? [];
    if (depth === 0 && /^(\\\W|[^\\[\]{}().*+?^$])$/u.test(token)) run.push(token.replace(/^\\/, ''));
    else {
      // What a quantifier follows may be absent.
      if (/^[*?{]/.test(token)) run.pop();
      if (run.length > 0) runs.push([]);
    }
    if (token === ')') depth--;
  }
  return runs.map((run) => run.join('')).filter(Boolean);
}
