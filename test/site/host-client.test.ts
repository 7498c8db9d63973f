import { describe, expect, it } from 'vitest';
import { audit } from '../support/commands.js';
import { counts } from '../support/findings.js';
import { numbered, shop } from '../support/shop.js';

/** A shop whose pages, but not its robots.txt and sitemap, answer `instead(n)` to the nth request where that is set. */
async function shopThat(pages, instead) {
  const site = await shop(numbered('p', pages));
  let asked = 0;
  for (const path of numbered('/p', pages)) {
    const page = site.routes[path];
    site.routes[path] = () => instead(++asked, site) ?? page;
  }
  return site;
}

describe('a broken section', () => {
  const [before, broken, after] = [numbered('a/', 10), numbered('b/', 50), numbered('c/', 30)];

  it.each([
    [500, 'in the middle', before],
    [500, 'first', []],
    [503, 'in the middle', before],
    [403, 'in the middle', before],
    [403, 'first', []],
  ])('that answers %i and comes %s has its errors, and the rest is checked', async (status, _, first) => {
    const site = await shop([...first, ...broken, ...after]);
    for (const path of broken) site.routes[`/${path}`] = { status };
    const result = await audit(site.url);
    expect([counts(result, 'error'), result.incomplete]).toEqual([{ 'page/status': 50 }, []]);
    expect(result.pages.statuses).toEqual({ 200: first.length + 30, [status]: 50 });
    expect(site.hits('/b/').length).toBeLessThan(100);
  });

  it('that a firewall guards is unchecked, with a next step, and the rest is checked', async () => {
    const site = await shop([...before, ...broken, ...after]);
    for (const path of broken) site.routes[`/${path}`] = { status: 403, headers: { 'cf-mitigated': 'challenge' } };
    const { pages } = await audit(site.url);
    expect(pages).toMatchObject({
      statuses: { 200: 40 },
      unchecked: [{ count: 50, code: 'no-answer', reason: expect.stringMatching(/firewall challenged.*--header/) }],
    });
  });
});

it.each([
  ['goes down', (site) => site.close()],
  ['answers 500', () => ({ status: 500 })],
  ['challenges', () => ({ status: 403, body: '_cf_chl_opt' })],
])('leaves a host alone that %s midway, and blames no page', { timeout: 90_000 }, async (_, fail) => {
  const site = await shopThat(2000, (n, self) => (n > 30 ? fail(self) : undefined));
  const result = await audit(site.url, { maxUnchecked: 100, concurrency: 20 });
  expect([counts(result, 'error'), result.incomplete]).toEqual([{}, [expect.stringContaining('left the host alone')]]);
  expect(site.requests.length).toBeLessThan(200);
});

describe('a firewall', () => {
  it.each([
    [403, 'a firewall began to refuse requests with 403 (lower --rate'],
    [202, 'an empty 202'],
  ])('that turns to %i leaves pages unchecked', async (status, reason) => {
    const site = await shopThat(6, (n) => (n > 4 ? { status } : undefined));
    const result = await audit(site.url, { concurrency: 1 });
    expect([result.verdict, counts(result, 'error')]).toEqual(['incomplete', {}]);
    expect(result.pages.unchecked).toMatchObject([
      { count: 2, code: 'no-answer', reason: expect.stringContaining(reason) },
    ]);
  });

  it('that refuses what is above its rate gets a slower run, and every page is checked', async () => {
    const served = [];
    const site = await shopThat(80, () => {
      const now = performance.now();
      return served.filter((time) => time > now - 100).length >= 5 ? { status: 403 } : void served.push(now);
    });
    const result = await audit(site.url);
    expect([result.verdict, result.pages.statuses]).toEqual(['pass', { 200: 80 }]);
  });

  it('is not blamed for a lone 403', async () => {
    const site = await shop(numbered('p', 5));
    site.routes['/p4'] = { status: 403 };
    expect((await audit(site.url)).pages).toEqual({ statuses: { 200: 4, 403: 1 }, unchecked: [] });
  });
});
