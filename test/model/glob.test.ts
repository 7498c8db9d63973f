import { expect, test } from 'vitest';
import { globMatcher, pageChooser } from '../../src/model/glob.js';

test.each([
  [{}, true],
  [{ include: ['/café/*'] }, true],
  [{ include: ['/caf%c3%a9/*'] }, true],
  [{ include: ['/café'] }, false],
  [{ include: ['/tea/*', 'https://*.shop.example/*'] }, true],
  [{ include: ['/café/*'], exclude: ['*/mugs'] }, false],
])('%j chooses /café/big/mugs: %s', (globs, expected) => {
  expect(pageChooser(globs)('https://www.shop.example/caf%C3%A9/big/mugs?page=2')).toBe(expected);
});

test.each([
  ['/a/*', ['/a/', '/a/b/c', '/a/.b'], ['/a', '/ab']],
  ['/a/**', ['/a', '/a/b/c'], ['/ab']],
  ['/a/**/*.html', ['/a/c.html', '/a/b/c.html'], ['/a/c.xml']],
  ['/a/', ['/a/'], ['/a']],
  ['/{de,fr}/*', ['/de/a', '/fr/'], ['/en/a']],
  ['/(de|fr)/*', ['/de/a', '/fr/'], ['/en/a']],
  ['/[ab]/*', ['/a/x', '/[ab]/x'], ['/c/x']],
  ['/Mercury_(planet)', ['/Mercury_(planet)'], ['/Mercury_']],
  ['/o?clock/*', ["/o'clock/a"], ['/oclock/a', '/o/clock/a']],
  ['/p/[0-9]+', ['/p/1', '/p/12'], ['/p/', '/p/1a']],
  ['/[[...slug]]', ['/[[...slug]]'], ['/a']],
])('%s matches %j, and not %j', (pattern, matching, others) => {
  expect([...matching, ...others].filter(globMatcher([pattern]))).toEqual(matching);
});
