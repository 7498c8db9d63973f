import { expect, test } from 'vitest';
import { predicateOf } from '../../src/report/predicate.js';

test.each([
  ['redirect to add a slash', 'redirects to add a slash'],
  ['still have a page', 'still has a page'],
  ['call themselves error pages', 'calls itself an error page'],
  ['are error pages by their path', 'is an error page by its path'],
  ['left the sitemaps and redirect to no page', 'left the sitemaps and redirects to no page'],
])('"%s" is reworded for one URL', (reason, forOne) => {
  expect([predicateOf(reason, 2), predicateOf(reason, 1)]).toEqual([reason, forOne]);
});
