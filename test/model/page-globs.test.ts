import fc from 'fast-check';
import { expect, test } from 'vitest';
import { pageChooser } from '../../src/model/glob.js';
import { addToGlobs, MAX_GLOBS } from '../../src/model/page-globs.js';

const SITE = 'https://www.shop.example/';
const globsOf = (urls) => urls.reduce(addToGlobs, []);

test('gives each section its URL, or the folder that its URLs share', () => {
  const paths = ['news/', 'news/2026/a', 'search', 'fr/api/v1/a', 'fr/api/v1/b/c', 'fr/panier'];
  expect(globsOf(paths.map((path) => SITE + path))).toEqual(
    ['fr/api/v1/*', 'fr/panier', 'news/*', 'search'].map((glob) => SITE + glob),
  );
});

test('covers every URL, and is the same however they are ordered and shared out', () => {
  const path = fc.array(fc.constantFrom('fr', 'a', 'ab', 'news', ''), { maxLength: 3 }).map((names) => names.join('/'));
  const urls = fc.array(
    path.map((rest) => SITE + rest),
    { minLength: 1, maxLength: 12 },
  );
  const property = fc.property(urls, urls, (one, other) => {
    const all = globsOf([...one, ...other]);
    expect(globsOf([...globsOf(other), ...globsOf(one)])).toEqual(all);
    if (all.length < MAX_GLOBS) expect([...one, ...other].filter(pageChooser({ exclude: all }))).toEqual([]);
  });
  fc.assert(property, { seed: 1, numRuns: 300 });
});
