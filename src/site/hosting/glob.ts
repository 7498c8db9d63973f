import { Minimatch, type MinimatchOptions } from 'minimatch';
import { guardPattern } from './pattern.js';

/** Matches a glob from a host's rule. One such as `+(a|aa)b` becomes as slow a regular expression as any. */
export function globMatcher(glob: string, rule: string, options: MinimatchOptions = {}): (path: string) => boolean {
  const matcher = new Minimatch(glob, options);
  for (const part of new Set(matcher.set.flat())) {
    // The simplest parts have a `test` of their own, which needs no regular expression.
    if (!(part instanceof RegExp) || Object.hasOwn(part, 'test')) continue;
    const match = guardPattern(part, rule);
    part.test = (name) => match(name) !== null;
  }
  return (path) => matcher.match(path);
}
