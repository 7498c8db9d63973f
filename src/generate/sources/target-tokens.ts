import { UsageError } from '../../model/errors.js';
import { isObject } from '../../model/fields.js';
import { MASK, replaceTokens } from '../../model/masked-url.js';
import { hasHttpScheme } from '../../model/url.js';

/**
 * A token in a target lets the run in, and is no part of any public address. Servers repeat it in their links, where the
 * run sees it masked. This gives a function that takes it out of every URL in a page or a record.
 */
export function createTokenRemover(targets: readonly string[]): <Value>(value: Value) => Value {
  const hasToken = targets.some((target) => replaceTokens(target, () => MASK) !== target);
  return <Value>(value: Value) => (hasToken ? (withoutTokens(value) as Value) : value);
}

function withoutTokens(value: unknown): unknown {
  if (Array.isArray(value)) return value.map(withoutTokens);
  if (isObject(value)) return Object.fromEntries(Object.entries(value).map(([key, one]) => [key, withoutTokens(one)]));
  if (typeof value !== 'string' || !hasHttpScheme(value) || !value.includes(MASK)) return value;
  const [, path = '', query = ''] = /^([^?]*)\??(.*)$/s.exec(value) ?? [];
  const kept = query.split('&').filter((pair) => !pair.includes(MASK));
  if (!path.includes(MASK)) return kept.length > 0 ? `${path}?${kept.join('&')}` : path;
  throw new UsageError(
    `${value} has the token of the target in its path, so its public address is not known.\nSend the token with --header, or read a site that needs none.`,
  );
}
