import { z } from 'zod';
import { memoize } from '../../model/memoize.js';
import { GOOGLEBOT_HEADERS, type HostRequest } from './host.js';
import { guardPattern } from './pattern.js';

const pattern = z.string().refine(isRegex, 'not a regular expression that can be read');
const comparisons = z
  .object({
    eq: z.coerce.string(),
    neq: z.string(),
    inc: z.array(z.string()),
    ninc: z.array(z.string()),
    pre: z.string(),
    suf: z.string(),
    re: pattern,
    gt: z.number(),
    gte: z.number(),
    lt: z.number(),
    lte: z.number(),
  })
  .partial();

/** The `has` or `missing` of a rule. */
export const conditionsSchema = z.array(
  z.object({
    type: z.enum(['host', 'header', 'cookie', 'query']),
    key: z.string().optional(),
    value: z.union([pattern, comparisons]).optional(),
  }),
);

type Condition = z.infer<typeof conditionsSchema>[number];
type Captured = Record<string, string | undefined>;

const HEADERS = new Map([
  ...Object.entries(GOOGLEBOT_HEADERS),
  ['accept-encoding', 'gzip, deflate, br'],
  ['x-vercel-ip-country', 'US'],
  ['x-vercel-ip-continent', 'NA'],
]);

/** Gives what a rule's conditions capture for its destination, or undefined when they keep it from applying. */
export function conditionMatcher(
  { has = [], missing = [] }: { has?: Condition[]; missing?: Condition[] },
  rule: string,
): (request: HostRequest) => Captured | undefined {
  const matcherOf = memoize((source) => guardPattern(new RegExp(source), rule));
  return (request) => {
    const captured = has.map((condition) => meet(condition, request, matcherOf));
    if (captured.includes(undefined) || missing.some((one) => meet(one, request, matcherOf))) return undefined;
    return Object.assign({}, ...captured) as Captured;
  };
}

function meet(
  condition: Condition,
  request: HostRequest,
  matcherOf: (source: string) => ReturnType<typeof guardPattern>,
): Captured | undefined {
  const { type, key = type, value } = condition;
  const actual = valueOf(condition, request);
  if (actual === undefined) return undefined;
  if (value === undefined) return { [key]: actual };
  const tests = typeof value === 'string' ? { re: `^(?:${value})$` } : value;
  const { eq = actual, neq, inc = [actual], ninc = [], pre = '', suf = '', re = '', gt, gte, lt, lte } = tests;
  const number = Number(actual);
  const holds = [
    actual === eq && actual !== neq && inc.includes(actual) && !ninc.includes(actual),
    actual.startsWith(pre) && actual.endsWith(suf),
    (gt === undefined || number > gt) && (gte === undefined || number >= gte),
    (lt === undefined || number < lt) && (lte === undefined || number <= lte),
  ];
  const found = holds.every(Boolean) ? matcherOf(re)(actual) : null;
  return found ? { [key]: actual, ...found.groups } : undefined;
}

function valueOf({ type, key = '' }: Condition, { origin, query }: HostRequest): string | undefined {
  if (type === 'cookie') return undefined;
  if (type === 'query') return new URLSearchParams(query).get(key) ?? undefined;
  const { hostname, protocol } = new URL(origin);
  if (type === 'host' || /^(x-forwarded-)?host$/i.test(key)) return hostname;
  return /^x-forwarded-proto$/i.test(key) ? protocol.slice(0, -1) : HEADERS.get(key.toLowerCase());
}

export function isRegex(source: string): boolean {
  try {
    new RegExp(source);
    return true;
  } catch {
    return false;
  }
}
