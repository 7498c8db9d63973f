import { join } from 'node:path';
import { expect, test } from 'vitest';
import { readResult } from '../../src/results/load.js';
import { mergeResults } from '../../src/results/merge.js';
import { codeOfSentence } from '../../src/results/old-results.js';
import { counts } from '../support/findings.js';
import { ROOT } from '../support/sandbox.js';

const readShards = (release) =>
  Promise.all([1, 2].map((n) => readResult(join(ROOT, `test/fixtures/shards/${release}-release-${n}.json`))));

test.each(['first', 'second'])('the shards of the %s release merge', async (release) => {
  const merged = mergeResults(await readShards(release));
  expect(counts(merged, 'error')).toEqual({ 'page/status': 2, 'page/noindex': 1, 'robots/blocked': 1 });
  expect(merged).toMatchObject({
    verdict: 'fail',
    incomplete: [],
    coverage: { pagesChecked: 6, pagesUnchecked: 1 },
    pages: { unchecked: [{ code: 'blocked', count: 1 }] },
  });
  expect(merged.coverage.skippedChecks.filter(({ notGiven }) => !notGiven)).toEqual([]);
});

test.each([
  ['another shard has it', 'other-shard'],
  ['robots.txt blocks it', 'blocked'],
  ['robots.txt blocks it for sitemapctl', 'blocked-for-us'],
  ['it had no fault in the run that --recheck names', 'sound-before'],
  ['the connection was reset', 'no-answer'],
])('"%s" has the code %s', (sentence, code) => {
  expect(codeOfSentence(sentence)).toBe(code);
});
