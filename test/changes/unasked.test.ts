import { expect, it } from 'vitest';
import { url, urlset } from '../../src/checks/example.js';
import { audit } from '../support/commands.js';
import { counts, exampleOf } from '../support/findings.js';
import { sandbox } from '../support/sandbox.js';
import { numbered, redirectTo, shop, UK } from '../support/shop.js';

/** Audits a site whose 100 old URLs answer as `answerOf` says. */
async function auditMove(answerOf, options) {
  const site = await shop(numbered('new/', 100), UK);
  for (const n of numbered('', 100)) site.routes[`/old/${n}`] = answerOf(Number(n));
  const against = sandbox({ 'sitemap.xml': urlset(...numbered(`${UK}old/`, 100).map((href) => url(href))) }).dir;
  return audit(UK, { map: { [UK]: site.url }, against, ...options });
}

const moved = (n) => redirectTo(`/new/${n}`);

it('passes a sound move that is larger than the sample', async () => {
  const result = await auditMove(moved, { sample: 10 });
  expect([result.verdict, result.changes.moved]).toEqual(['pass', 10]);
});

it('fails on a loss that the sample makes all but certain, and says that it is an estimate', async () => {
  const result = await auditMove(() => ({ status: 404 }), { sample: 5 });
  expect(counts(result, 'error')).toEqual({ 'change/url-drop': 1 });
  expect(exampleOf(result, 'change/url-drop').message).toMatch(/^By a sample, at least 5\d of the 100 URLs/);
});

it('gives no verdict where the sample is too small to tell', async () => {
  const answerOf = (n) => (n % 4 === 0 ? { status: 404 } : moved(n));
  const { verdict, incomplete } = await auditMove(answerOf, { sample: 6 });
  expect([verdict, incomplete]).toEqual(['incomplete', [expect.stringContaining('--sample all')]]);
  expect((await auditMove(answerOf, { sample: 'all' })).verdict).toBe('fail');
});

it('calls no URL lost that gave no answer', async () => {
  const answerOf = (n) => (n < 15 ? { status: 403, headers: { 'cf-mitigated': 'challenge' } } : moved(n));
  const { verdict, incomplete } = await auditMove(answerOf);
  expect([verdict, incomplete]).toEqual(['incomplete', [expect.stringContaining("--allow-drop '/old/*'")]]);
  expect((await auditMove(answerOf, { allowDrop: ['/old/*'] })).verdict).toBe('pass');
});
