import { expect, test } from 'vitest';
import { alternate, url, urlset } from '../../src/checks/example.js';
import { lint } from '../support/commands.js';
import { counts } from '../support/findings.js';
import { sandbox } from '../support/sandbox.js';
import { UK } from '../support/shop.js';

const MISSPELT = { 'hreflang/rel': 1 };

test.each([
  ['rel="alterante"', MISSPELT],
  ['rel="alternative"', MISSPELT],
  ['rel="alt"', MISSPELT],
  ['rel="hreflang"', MISSPELT],
  ['rel=""', MISSPELT],
  ['', { 'xsd/invalid': 1 }],
  ['rel=" Alternate nofollow"', {}],
  ['rel="amphtml"', {}],
])('a link with %j, among many sound ones, gives %j', async (rel, expected) => {
  const entries = Array.from({ length: 50 }, (_, n) => url(UK + n, alternate('en', UK + n)));
  entries.push(url(`${UK}last`, alternate('en', `${UK}last`).replace('rel="alternate"', rel)));
  const result = await lint(sandbox({ 'sitemap.xml': urlset(...entries) }).dir);
  expect(counts(result, 'error', 'warning')).toEqual(expected);
});
