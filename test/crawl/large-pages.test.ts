import { expect, test } from 'vitest';
import { LIMITS } from '../../src/model/limits.js';
import { counts, exampleOf } from '../support/findings.js';
import { alternateTo, auditShop, canonicalTo, numbered, ownPage, UK, urlsOf } from '../support/shop.js';

const LINK = '<a href="/boots">Boots</a>';
const walk = (home) => auditShop({ '/': ownPage('', '', home), '/boots': ownPage('boots') }, { followLinks: true });

test('the last of many links counts', async () => {
  const others = numbered('https://elsewhere.example/', 10_001).map((href) => `<a href="${href}">Away</a>`);
  const result = await walk(others.join('') + LINK);
  expect([urlsOf(result, 'page/orphan'), result.coverage.checksRun.includes('page/orphan')]).toEqual([[], true]);
});

test.each([
  ['x'.repeat(LIMITS.pageBytes) + LINK, `the links after the first 2 MB of ${UK} were not read`],
  [`<a href="/${'x'.repeat(3000)}">More</a>`, `a link of over 2,048 characters on ${UK} was not followed`],
])('no page is called an orphan when links were passed over: %#', async (home, reason) => {
  const result = await walk(home);
  expect(urlsOf(result, 'page/orphan')).toEqual([]);
  expect(result.coverage.skippedChecks).toContainEqual({ check: 'page/orphan', reason });
});

test('thousands of canonicals and alternates are all judged, in a message of few words', async () => {
  const canonicals = numbered('?n=', 10_000).map(canonicalTo).join('');
  const alternates = alternateTo('en', `${UK}b`).repeat(10_000) + alternateTo('english', `${UK}b`);
  const result = await auditShop({ '/a': ownPage('a', canonicals), '/b': ownPage('b', alternates) });
  expect(counts(result)).toEqual({ 'page/canonical-conflict': 1, 'hreflang/code': 1 });
  expect(exampleOf(result, 'page/canonical-conflict').message).toMatch(/\?n=3 and 9,996 more$/);
});
