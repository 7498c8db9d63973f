import fc from 'fast-check';
import { expect, it } from 'vitest';
import { CauseWording } from '../../../src/report/causes.js';
import { Lists } from '../../../src/report/html/data/lists.js';
import { pack } from '../../../src/report/html/data/pack.js';
import { PartsOfSite } from '../../../src/report/html/data/parts-of-site.js';
import { RowFilter } from '../../../src/report/html/data/selection.js';
import { finding, resultOf, SHOP } from '../../support/results.js';

it('gives back each URL and message as it was packed', () => {
  const piece = fc.constantFrom('/', 'a', 'boots-and-shoes-and-more', '.', ',', ' ', '1 2', '😀', '$&', '"', '\n');
  const address = fc.array(piece, { maxLength: 4 }).map((pieces) => `${SHOP}/${pieces.join('')}`);
  const message = fc.array(fc.oneof(address, piece), { maxLength: 5 }).map((words) => words.join(' '));
  const rows = fc.uniqueArray(fc.record({ url: address, message }), { selector: ({ url }) => new URL(url).href });
  const holds = (written) => {
    const result = resultOf({ findings: [finding('shop/odd', { count: written.length })] });
    const occurrences = written.map((row) => ({ ...row, check: 'shop/odd', severity: 'error' }));
    const details = { occurrences: () => occurrences, changes: () => undefined };
    const wording = new CauseWording(result);
    const { table } = pack(result, wording, new Lists(result, wording, details), details);
    const read = written.map((_, at) => table.entry(at)).map(({ page, message }) => ({ url: page.url, message }));
    expect(read).toEqual(written);
  };
  fc.assert(fc.property(rows, holds), { seed: 18, numRuns: 300 });
});

it('gives a page without a code the language of its neighbours, unless they have several', () => {
  const site = new PartsOfSite();
  const pages = [['/fr/gone'], ['/fr/a', 'fr-CA'], ['/ch/gone'], ['/ch/a', 'de-CH'], ['/ch/b', 'fr-ch'], ['/help']];
  const keys = pages.map(([path, locale]) => site.keyOf(SHOP + path, locale));
  const { parts, partOfKey } = site.settle(SHOP);
  expect(keys.map((key) => parts[partOfKey[key]].label)).toEqual([
    'French (Canada), fr-CA',
    'French (Canada), fr-CA',
    'Under /ch/',
    'German (Switzerland), de-CH',
    'French (Switzerland), fr-CH',
    'No language given',
  ]);
});

it('shows the error of a page without a code under each language that it may be in, and counts the page in none', () => {
  const pages = [['/ch/gone'], ['/ch/a', 'de-CH'], ['/ch/b', 'fr-CH'], ['/it/a', 'it']];
  const result = resultOf({ findings: [finding('shop/odd', { count: 1 })] });
  const details = {
    occurrences: () => [{ check: 'shop/odd', severity: 'error', url: `${SHOP}/ch/gone`, message: 'Gone' }],
    changes: () => undefined,
    listedPages: () => pages.map(([path, locale]) => ({ href: SHOP + path, locale, files: '[]' })),
  };
  const wording = new CauseWording(result);
  const filter = new RowFilter(pack(result, wording, new Lists(result, wording, details), details).table);
  const chosen = ['de-ch', 'fr-ch', 'it'].map((locale) => filter.select({ locale }));
  expect(chosen.map(({ entries }) => entries.flat().length)).toEqual([1, 1, 0]);
  expect(chosen.map(({ pages }) => pages.length)).toEqual([1, 1, 1]);
});
