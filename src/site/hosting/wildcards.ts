import { guardPattern } from './pattern.js';

/** For paths in which `*` stands for anything and `:name` for one segment. A `*` is captured as `splat`. */
export function wildcardSource(pattern: string, { capture = false } = {}): string {
  const group = (name: string, body: string): string => (capture ? `(?<${name}>${body})` : body);
  return pattern.replace(/:([a-z]\w*)|[*\\^$+?.()|[\]{}]/gi, (token, name?: string) => {
    if (name !== undefined) return group(name, '[^/]+');
    return token === '*' ? group('splat', '.*') : `\\${token}`;
  });
}

/** Whether a path fits any of the patterns, with or without a closing slash. */
export function wildcardMatcher(patterns: readonly string[], rule: string, flags = ''): (path: string) => boolean {
  if (patterns.length === 0) return () => false;
  const sources = patterns.map((pattern) =>
    wildcardSource(pattern.replace(/(?<=.)\/$/, '')).replace(/\/\.\*$/, '(?:/.*)?'),
  );
  const match = guardPattern(new RegExp(`^(?:${sources.join('|')})/?$`, flags), rule);
  return (path) => match(path) !== null;
}

/** Simplifies a function's pattern: all from its first group or modifier on becomes `*`, so it may match too much. */
export function widen(pattern: string): string {
  return pattern.replace(/(:\w+)?[({?+].*|:\w+\*.*/, '*');
}
