import { describe, expect, it } from 'vitest';
import { CauseWording } from '../../src/report/causes.js';
import { percent } from '../../src/report/percent.js';
import { finding, resultOf, SHOP } from '../support/results.js';

const PRODUCTS = `${SHOP}/fr/produits/*`;

function sentence(check, cause, templates = [{ template: PRODUCTS, urls: 4210 }]) {
  const causes = [{ template: PRODUCTS, reason: 'redirect to add a slash', count: cause.urls, ...cause }];
  return new CauseWording(resultOf({ templates })).of(finding(check, { causes }))[0];
}

describe('a cause in words', () => {
  it('says "all" only when every URL of the template has the fault', () => {
    expect(sentence('page/redirect', { urls: 4210 })).toBe(
      'all 4,210 URLs under /fr/produits/* redirect to add a slash',
    );
    expect(sentence('page/redirect', { urls: 4209 })).toMatch(/^4,209 of 4,210 URLs under/);
  });

  it('speaks only for the pages that a sample checked', () => {
    const sampled = [{ template: PRODUCTS, urls: 4210, checked: 80 }];
    expect(sentence('page/redirect', { urls: 80 }, sampled)).toMatch(
      /^all 80 checked URLs under \S+ \(of 4,210 listed\)/,
    );
    expect(sentence('url/query-string', { urls: 80 }, sampled)).toMatch(/^80 of 4,210 URLs/);
  });

  it('speaks for the fetched pages of any check that has an estimate', () => {
    const templates = [{ template: PRODUCTS, urls: 4210, checked: 80 }];
    const causes = [{ template: PRODUCTS, reason: 'lack a price', count: 8, urls: 8 }];
    const estimate = { share: 0.1, low: 0.05, high: 0.18 };
    const [sentence] = new CauseWording(resultOf({ templates })).of(finding('shop/price', { causes, estimate }));
    expect(sentence).toBe('8 of 80 checked URLs under /fr/produits/* (of 4,210 listed) lack a price');
  });

  it('is one line for all of its sections', () => {
    const templates = [4210, 50].map((urls, n) => ({ template: `${SHOP}/s${n}/*`, urls }));
    const causes = [4210, 2].map((urls, n) => ({ ...templates[n], reason: 'redirect', count: urls, urls }));
    const worded = new CauseWording(resultOf({ templates })).of(finding('page/redirect', { causes }));
    expect(worded).toEqual(['4,212 URLs redirect: all 4,210 under /s0/*, 2 under /s1/*']);
  });

  it('does not count URLs that are not listed against those that are', () => {
    expect(sentence('page/unlisted', { urls: 4210 })).toMatch(/^4,210 URLs under/);
    expect(new CauseWording(resultOf()).shareOf(finding('page/unlisted'))).toBeUndefined();
  });

  it('names the host when there are several, and tells a folder from those below it', () => {
    const templates = [PRODUCTS, `${SHOP}/fr/produits/neufs/*`, 'https://b.example/*'].map((template) => ({
      template,
      urls: 2,
    }));
    expect(sentence('page/redirect', { urls: 2 }, templates)).toContain(`both URLs directly under ${PRODUCTS}`);
  });

  it.each([
    ['redirect to add a slash', 'redirects to add a slash'],
    ['are noindex', 'is noindex'],
    ['do not list themselves', 'does not list itself'],
    ['carry a date', 'carries a date'],
    ['left the sitemaps', 'left the sitemaps'],
  ])('rewords "%s" for one URL', (reason, expected) => {
    expect(sentence('page/redirect', { urls: 1, reason })).toBe(`1 of 4,210 URLs under /fr/produits/* ${expected}`);
  });
});

it('never rounds a share to none or to all', () => {
  expect([0, 0.0001, 0.05, 0.833, 0.996, 0.99999, 1].map(percent)).toEqual([
    '0%',
    '<0.1%',
    '5%',
    '83%',
    '99.6%',
    '>99.9%',
    '100%',
  ]);
});
