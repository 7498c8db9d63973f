import { STATUS_CODES } from 'node:http';
import { compilePattern, type Pattern } from './patterns.js';
import { type Condition, splitRewriteLine } from './rewrite-conditions.js';
import { type Directive, Refusal } from './syntax.js';
import { isRedirect } from './visit.js';

/** Each flag's short name, and its long one. */
const FLAG_NAMES = {
  b: 'b',
  bctls: 'bctls',
  bne: 'bne',
  bnp: 'backrefnoplus',
  c: 'chain',
  co: 'cookie',
  dpi: 'discardpath',
  e: 'env',
  end: 'end',
  f: 'forbidden',
  g: 'gone',
  h: 'handler',
  l: 'last',
  n: 'next',
  nc: 'nocase',
  ne: 'noescape',
  ns: 'nosubreq',
  p: 'proxy',
  pt: 'passthrough',
  qsa: 'qsappend',
  qsd: 'qsdiscard',
  qsl: 'qslast',
  r: 'redirect',
  s: 'skip',
  t: 'type',
  unc: 'unc',
  unsafeallow3f: 'unsafeallow3f',
  unsafeprefixstat: 'unsafeprefixstat',
};
type Flag = keyof typeof FLAG_NAMES;

export const STATUS_NAMES = new Map([
  ['permanent', 301],
  ['temp', 302],
  ['seeother', 303],
]);

export interface RewriteRule {
  place: string;
  pattern: Pattern;
  isNegated: boolean;
  /** Texts that the path or the request line must contain for the rule to matter. */
  literals: string[];
  conditions: Condition[];
  /** Undefined if the path stays as it is. */
  substitution: string | undefined;
  /** Each with what follows its `=`. */
  flags: Map<Flag, string>;
  /** What follows each `E=`. */
  env: string[];
  /** From `R`, `F` or `G`. */
  status: number | undefined;
}

/** What the `Rewrite` directives of a directory or section say. */
export interface Rewriting {
  /** The URL path of the directory whose `.htaccess` has them, unescaped. */
  directory: string;
  isOn?: boolean;
  base?: string;
  /** In lower case. */
  options?: string[];
  rules: readonly RewriteRule[];
}

export function readRule(directive: Directive, conditions: Condition[]): RewriteRule {
  const { place } = directive;
  const [written, substitution, list] = splitRewriteLine(directive);
  const flags = new Map<Flag, string>();
  const env: string[] = [];
  for (const one of list) {
    const [name = '', value = ''] = one.split(/=(.*)/s);
    const flag = Object.entries(FLAG_NAMES).find((names) => names.includes(name.toLowerCase()))?.[0];
    if (flag === undefined) throw new Refusal(place, `RewriteRule has no flag "${name}"`);
    flags.set(flag as Flag, value);
    if (flag === 'e') env.push(value);
  }
  const status = flags.has('f') ? 403 : flags.has('g') ? 410 : readStatus(flags.get('r'), place);
  const isNegated = written.startsWith('!');
  const pattern = compilePattern(written.slice(Number(isNegated)), place, flags.has('nc'));
  const keepsPath = substitution === '-' || (status !== undefined && !isRedirect(status));
  const required = conditions.some(({ isAlternative }) => isAlternative) ? [] : conditions;
  return {
    place,
    pattern,
    isNegated,
    // A chained rule matters when it fails, too.
    literals:
      isNegated || flags.has('c') ? [] : [...pattern.literals, ...required.flatMap((one) => one.requestLiterals ?? [])],
    conditions,
    substitution: keepsPath ? undefined : substitution,
    flags,
    env,
    status,
  };
}

function readStatus(written: string | undefined, place: string): number | undefined {
  if (written === undefined) return undefined;
  const status = /^\d/.test(written) ? parseInt(written, 10) : (STATUS_NAMES.get(written.toLowerCase()) ?? 302);
  if (!(status in STATUS_CODES)) throw new Refusal(place, `${written} is no status`);
  return status;
}

/** A subfolder with any `Rewrite` directive drops the rules from above, unless `RewriteOptions` keeps them. */
export function inheritRewriting(above: Rewriting | undefined, own: Rewriting | undefined): Rewriting | undefined {
  if (!above || !own) return own ?? above;
  const options = own.options ?? above.options ?? [];
  const isHandedDown = (option: string): boolean =>
    above.options?.includes(option) === true && !options.includes('ignoreinherit');
  let { rules } = own;
  if (options.includes('inherit') || isHandedDown('inheritdown')) rules = [...rules, ...above.rules];
  else if (options.includes('inheritbefore') || isHandedDown('inheritdownbefore')) rules = [...above.rules, ...rules];
  const base = own.base ?? (options.includes('mergebase') ? above.base : undefined);
  return { directory: own.directory, isOn: own.isOn ?? above.isOn, base, options, rules };
}
