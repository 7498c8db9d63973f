import { expect, test } from 'vitest';
import { guardPattern } from '../../../src/site/hosting/pattern.js';

test('a pattern with a repeat inside a repeat matches as usual, and is refused by name where it would hang', () => {
  const match = guardPattern(/^\/blog\/([a-z0-9]+-?)+$/, 'vercel.json:3');
  expect(match('/blog/straps')[1]).toBe('straps');
  expect(match('/shop/')).toBeNull();
  expect(() => match('/blog/how-to-choose-the-right-watch-strap-for-summer/')).toThrow(
    /pattern at vercel\.json:3 takes more than 2 seconds on \/blog\/how-to/,
  );
});
