import { expect, test } from 'vitest';
import { counts } from '../support/findings.js';
import { auditShop, numbered, ownPage } from '../support/shop.js';

const walled = (path) => ({ headers: { 'x-robots-tag': 'noindex' }, body: ownPage(path, '', '<h1>Log in</h1>') });
const ROUTES = Object.fromEntries(numbered('p', 10).map((path) => [`/${path}`, walled(path)]));

test.each([
  [false, { 'page/noindex': 10 }],
  [true, { 'page/duplicate': 10 }],
])('equal pages with a site-wide noindex are duplicates only once it is waived (%s)', async (staging, expected) => {
  expect(counts(await auditShop(ROUTES, { staging }), 'error', 'warning')).toEqual(expected);
});
