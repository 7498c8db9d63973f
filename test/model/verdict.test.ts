import { expect, test } from 'vitest';
import { decideVerdict, exitCodeOf } from '../../src/model/verdict.js';

/** The exit code of an audit that judged some pages and left others, given as counts by code. */
function exitCode(pagesChecked, left, { failed = 0, ...fields } = {}) {
  const unchecked = Object.entries(left).map(([code, count]) => ({ code, count, reason: 'any words' }));
  const tries = { pages: { tried: pagesChecked + failed, failed }, media: { tried: 0, failed: 0 } };
  const run = { findings: [], obstacles: [], totals: {}, coverage: { pagesChecked }, pages: { unchecked }, ...fields };
  return exitCodeOf({ ...run, ...decideVerdict({ ...run, figures: { tries, maxUnchecked: 1 } }) });
}

test.each([
  ['a sample', 0, [10, { 'not-sampled': 990 }]],
  ['a shard with nothing to do', 0, [0, { 'other-shard': 5 }]],
  ['a site that blocks every page', 2, [0, { blocked: 5 }]],
  ['a shard whose own pages all need a server', 2, [0, { 'other-shard': 5, 'needs-server': 1 }]],
  ['as many failures as are allowed', 0, [99, { 'no-answer': 1 }, { failed: 1 }]],
  ['one more', 2, [98, { 'no-answer': 2 }, { failed: 2 }]],
  ['an error beside an obstacle', 1, [1, {}, { obstacles: ['x'], findings: [{ severity: 'error', count: 1 }] }]],
  ['an interrupted run', 130, [1, { interrupted: 1 }, { interrupted: true }]],
])('%s exits with %i', (_, code, run) => {
  expect(exitCode(...run)).toBe(code);
});
