import { expect, it } from 'vitest';
import { respelling } from '../../../src/checks/page/url-difference.js';

it.each([
  ['https://a.example/p', 'https://a.example/p/', 'add a slash'],
  ['https://a.example/p/?x=1', 'https://a.example/p?x=1', 'drop the slash'],
  ['http://a.example/p', 'https://www.a.example/p', 'switch to https and add www'],
  ['https://a.example/p/index.html', 'https://a.example/p/', 'drop index.html'],
  ['https://a.example/p.html', 'https://a.example/p', 'drop .html'],
  ['https://a.example/P', 'https://a.example/p/', 'add a slash and change the letter case'],
  ['https://a.example/p?x=1', 'https://a.example/p', 'drop the query'],
  ['https://a.example/p', 'https://a.example/q', undefined],
  ['https://a.example/p', 'https://b.example/p', undefined],
])('from %s to %s: %s', (from, to, expected) => {
  expect(respelling(from, to)).toBe(expected);
});
