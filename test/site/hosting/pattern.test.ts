import { expect, test } from 'vitest';
import { guardPattern } from '../../../src/site/hosting/pattern.js';
import { longestHarmlessText } from '../../../src/site/hosting/pattern-cost.js';
import { hosted } from '../../support/hosting.js';

test('a pattern with a repeat inside a repeat matches as usual, and is refused by name where it would hang', () => {
  const match = guardPattern(/^\/blog\/([a-z0-9]+-?)+$/, 'vercel.json:3');
  expect(match('/blog/straps')[1]).toBe('straps');
  expect(match('/shop/')).toBeNull();
  expect(() => match('/blog/how-to-choose-the-right-watch-strap-for-summer/')).toThrow(
    /pattern at vercel\.json:3 takes more than 2 seconds on \/blog\/how-to/,
  );
});

test.each([
  '^(a+)+$',
  '^(?:a|a)*$',
  '^(a?){40}b',
  '^((a*))\\b(a*?)*$',
  `^${'(a|a)'.repeat(40)}$`,
  `^${'a?'.repeat(40)}b`,
  `^${'.*a'.repeat(8)}$`,
  '^(?:/[^/]+|/a)*$',
  '^(?:/?[^/]+)*$',
  '^.*(?<!.*.*b)c',
])('%s needs the time limit on a URL of 60 characters', (source) => {
  expect(longestHarmlessText(new RegExp(source))).toBeLessThan(60);
});

test('three repeats are harmless on a usual URL, and not on a long one', () => {
  expect(longestHarmlessText(/^.*a.*a.*b/)).toSatisfy((length) => length > 200 && length < 1000);
  expect(longestHarmlessText(/.*a.*a.*b/)).toBeLessThan(200);
});

test.each([
  '^/blog(?:/((?:[^/]+?)(?:/(?:[^/]+?))*))?$',
  '^/((?:[^/]+/)*[^/\\.]+)$',
  '^/(en|de|fr)/\\d{4}/[(*+]([^/]+)/?$',
  '^/((?!assets/|api/).*)$',
])('%s, as hosts write it, needs none', (source) => {
  expect(longestHarmlessText(new RegExp(source))).toBeGreaterThan(500);
});

const SLOW = '([a-z0-9]+-?)+x';
const STARS = `/${'*a'.repeat(14)}*b`;
const redirect = (rule) => JSON.stringify({ redirects: [{ destination: '/', ...rule }] });

test.each([
  ['vercel.json', JSON.stringify({ routes: [{ src: `/${SLOW}`, dest: '/' }] })],
  ['vercel.json', redirect({ source: '/(.*)', has: [{ type: 'query', key: 'q', value: SLOW }] })],
  ['netlify.toml', `[[edge_functions]]\nfunction = "e"\npattern = "/${SLOW}"`],
  ['netlify.toml', `spa_fallback = true\n[[headers]]\nfor = "${STARS}"`],
  ['firebase.json', `{ "hosting": ${redirect({ source: STARS })} }`],
  ['wrangler.json', JSON.stringify({ main: 'w.js', assets: { run_worker_first: [STARS] } })],
  ['dist/_redirects', `/${[...'cdefghijklmnop'].map((name) => `:${name}-`).join('')}b /`],
])('a slow rule in %s is refused by name (%#)', async (name, content) => {
  const { ask } = await hosted(
    { 'dist/index.html': '', [name]: content },
    name.endsWith('_redirects') ? 'cloudflare' : undefined,
  );
  const text = `x-b${'aa-'.repeat(60)}_`;
  expect(() => ask(`/${text}?q=${text}`)).toThrow(new RegExp(`pattern at .*${name.replace('dist/', '')}.* takes more`));
});
