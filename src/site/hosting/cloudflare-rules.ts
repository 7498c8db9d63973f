import { formatNumber } from '../../model/wording.js';
import type { WorkerAssets } from './cloudflare-config.js';
import { addHeader, type HeaderBlock, type HeaderRule, readHeadersFile } from './header-rules.js';
import { type HeaderLine, type HostRequest, type IgnoredRule, REDIRECT_STATUSES } from './host.js';
import { guardPattern } from './pattern.js';
import { readRuleLines } from './project.js';
import { literalsOfPattern, RuleIndex } from './rule-index.js';
import { wildcardSource } from './wildcards.js';

const MAX = { plainRedirects: 2000, dynamicRedirects: 100, headerRules: 100, lineLength: 2000 };
const TWICE = 'it uses a wildcard or a name twice';
const DYNAMIC = /\*|:[a-z]/i;

interface Patterned {
  pattern: string;
  rule: string;
  match?: (text: string) => RegExpExecArray | null;
}

interface Redirect extends Patterned {
  to: string;
  status: number;
}

type Problem = Pick<IgnoredRule, 'problem' | 'validOnOtherHost'>;

/** Cloudflare's `_redirects` and `_headers`, which Pages and Workers read alike. */
export class CloudflareRules {
  readonly ignored: IgnoredRule[] = [];
  readonly sources: string[];
  readonly redirectCount: number;
  readonly #redirects: RuleIndex<Redirect>;
  readonly #headers: RuleIndex<HeaderRule & Patterned>;

  constructor(redirectsFile: string | undefined, headersFile: string | undefined, worker: WorkerAssets | undefined) {
    const redirects = this.#readRedirects(redirectsFile, worker?.html_handling !== 'none');
    const headers = this.#readHeaders(headersFile, !!worker);
    this.sources = [...redirects, ...headers].map(({ pattern }) => pattern);
    this.redirectCount = redirects.length;
    this.#redirects = new RuleIndex(redirects, ({ pattern }) => literalsOfPattern(pattern));
    this.#headers = new RuleIndex(headers, ({ pattern }) => literalsOfPattern(pattern.replace(/^https:\/\/[^/]*/, '')));
  }

  /** The first that matches, with its destination filled in. */
  redirectFor(request: HostRequest): Redirect | undefined {
    for (const redirect of this.#redirects.candidates(request)) {
      const captured = match(redirect, request);
      if (!captured) continue;
      const to = fill(redirect.to, captured);
      return { ...redirect, to: to.startsWith('/') ? to.replace(/^[^?#]*/, (path) => path.replace(/\/+/g, '/')) : to };
    }
    return undefined;
  }

  /** Every rule that matches applies, and values for one name are joined. */
  headersFor(request: HostRequest): HeaderLine[] {
    let lines: HeaderLine[] = [];
    for (const rule of this.#headers.candidates(request)) {
      const captured = match(rule, request);
      if (!captured) continue;
      lines = lines.filter(({ name }) => !rule.unset.some((unset) => unset.name === name));
      for (const line of rule.set) addHeader(lines, { ...line, value: fill(line.value, captured) });
    }
    return lines;
  }

  #readRedirects(path: string | undefined, cleansUrls: boolean): Redirect[] {
    const redirects: Redirect[] = [];
    const seen = new Set<string>();
    const used = { plain: 0, dynamic: 0 };
    for (const { file, line, text } of readRuleLines(path)) {
      const parts = text.replace(/\s+#.*/, '').split(/\s+/);
      const [from = '', to = '', status = '302'] = parts;
      const pattern = normalizePattern(from.replace(/^\/?/, '/'));
      // The order is Cloudflare's: a line that fails a later test still counts towards the limits and as a duplicate.
      const problem =
        judgeSyntax(text, parts) ??
        judgeLimits(pattern, used) ??
        judgeRedirect(pattern, to, status, cleansUrls) ??
        (seen.size === seen.add(pattern).size ? { problem: 'an earlier rule has the same source' } : undefined) ??
        (status === '200' && !to.startsWith('/')
          ? { problem: 'it cannot proxy to another host', validOnOtherHost: true }
          : undefined);
      if (problem) this.ignored.push({ file, line, ...problem });
      else redirects.push({ pattern, to, status: Number(status), rule: `${file}:${line}` });
    }
    return redirects;
  }

  #readHeaders(path: string | undefined, isWorker: boolean): HeaderRule[] {
    const { rules, ignored } = readHeadersFile(path);
    for (const one of ignored) this.ignored.push(one);
    const kept = new Map<string, HeaderBlock>();
    let count = 0;
    for (const rule of rules.filter(({ set, unset }) => set.length + unset.length > 0)) {
      const ignore = (problem: string, line = rule.line): unknown =>
        this.ignored.push({ file: rule.file, line, problem });
      const pattern = rule.pattern.replace(/(?<=^|^https:\/\/[^/]+)\/.*/, normalizePattern);
      const earlier = kept.get(pattern);
      if (!/^(\/|https:\/\/)/.test(pattern)) ignore('only a path or an https URL can have headers');
      else if (!compile(pattern)) ignore(TWICE);
      // Cloudflare's parser checks the limit before it counts the current block, so it reads one more than is
      // documented.
      else if (count++ > MAX.headerRules) ignore(`it is past the limit of ${MAX.headerRules} header rules`);
      else if (earlier && isWorker) {
        earlier.unset.push(...rule.unset);
        for (const line of rule.set) addHeader(earlier.set, line);
      } else {
        if (earlier) ignore(`the block on line ${rule.line} has the same path and replaces it`, earlier.line);
        kept.set(pattern, { ...rule, pattern });
      }
    }
    // Workers apply the blocks in the order of their patterns, and Pages in that of the file.
    return isWorker ? [...kept.values()].sort((a, b) => (a.pattern < b.pattern ? -1 : 1)) : [...kept.values()];
  }
}

function judgeSyntax(text: string, [from = '', ...others]: readonly string[]): Problem | undefined {
  if (text.length > MAX.lineLength) return { problem: `it is longer than ${formatNumber(MAX.lineLength)} characters` };
  if (others.length === 0) return { problem: 'it has no destination' };
  if (others.length > 2)
    return { problem: 'it has more than a source, a destination and a status', validOnOtherHost: text.includes('=') };
  return from.startsWith('https://') ? { problem: 'a source cannot name a host', validOnOtherHost: true } : undefined;
}

/** Counts the rule. From the first with a wildcard on, every rule counts as dynamic. */
function judgeLimits(pattern: string, used: { plain: number; dynamic: number }): Problem | undefined {
  if (used.dynamic === 0 && !DYNAMIC.test(pattern)) {
    return ++used.plain > MAX.plainRedirects
      ? { problem: `it reads only ${formatNumber(MAX.plainRedirects)} rules without wildcards` }
      : undefined;
  }
  return ++used.dynamic > MAX.dynamicRedirects
    ? { problem: `it reads only ${MAX.dynamicRedirects} rules from the first with a wildcard on, so put those last` }
    : undefined;
}

function judgeRedirect(pattern: string, to: string, status: string, cleansUrls: boolean): Problem | undefined {
  if (!/^(\/|https:\/\/)/.test(to))
    return {
      problem: 'its destination is neither a path nor an https URL',
      validOnOtherHost: /^http:\/\/|^\w+=/.test(to),
    };
  if (![200, ...REDIRECT_STATUSES].includes(Number(status))) {
    return { problem: `${status} is not one of its statuses`, validOnOtherHost: /^\d{3}!?$/.test(status) };
  }
  const mayLoop = pattern.endsWith('/*') || (cleansUrls && pattern.endsWith('/'));
  if (mayLoop && to.startsWith('/') && /\/index(\.html)?$/.test(to)) {
    return { problem: 'it takes a rule that leads to index.html for an endless loop' };
  }
  return DYNAMIC.test(pattern) && !compile(pattern) ? { problem: TWICE } : undefined;
}

/** Patterns are read as the path of a URL: escaped, and without a query. */
function normalizePattern(path: string): string {
  return /^[\w\-/*:]*$/.test(path) ? path : (URL.parse(`https://host.invalid${path}`)?.pathname ?? path);
}

function compile(pattern: string): RegExp | undefined {
  const [, host = '', path = ''] = /^(https:\/\/[^/]*)?(.*)$/s.exec(pattern) ?? [];
  // In a host, a name stands for one label.
  const hostSource = wildcardSource(host, { capture: true }).replaceAll('[^/]', '[^/.]');
  try {
    return new RegExp(`^${hostSource}${wildcardSource(path || '/', { capture: true })}$`);
  } catch {
    return undefined;
  }
}

function match(rule: Patterned, { origin, path }: HostRequest): Record<string, string> | undefined {
  const text = rule.pattern.startsWith('/') ? path : `https://${new URL(origin).hostname}${path}`;
  const regex = rule.match ? undefined : compile(rule.pattern);
  if (regex) rule.match = guardPattern(regex, rule.rule);
  const found = rule.match?.(text);
  return found ? (found.groups ?? {}) : undefined;
}

function fill(template: string, captured: Record<string, string>): string {
  return Object.entries(captured).reduce((text, [name, value]) => text.replaceAll(`:${name}`, () => value), template);
}
