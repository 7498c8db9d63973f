import { expect, test } from 'vitest';
import { INPUTS } from '../../src/checks/needs.js';
import { CheckRunner } from '../../src/findings/check-runner.js';

const only = (...ids) =>
  new CheckRunner({ checks: { '*': 'off', ...Object.fromEntries(ids.map((id) => [id, 'error'])) } });
const readyIds = (checks) => checks.ready().map(({ id }) => id);

test('a check is ready only when it is on and has all that it needs', () => {
  const checks = only('page/status', 'media/unreachable');
  expect(readyIds(checks)).toEqual([]);
  checks.coverage.have('pages');
  expect(readyIds(checks)).toEqual(['page/status']);
  expect(checks.coverage.checks()).toEqual({
    checksRun: ['page/status'],
    skippedChecks: [{ check: 'media/unreachable', reason: INPUTS.media.lacking, notGiven: 'media' }],
  });
  checks.coverage.have('media');
  expect(readyIds(checks)).toEqual(['page/status', 'media/unreachable']);
});

test('a run needs what its checks need, and no more', () => {
  expect([...only('page/status', 'hreflang/html-lang').needs].sort()).toEqual(['lang', 'pages']);
});

test('a gap in what was gathered is reported for the checks that need it', () => {
  const { coverage } = only('page/status', 'page/soft-404');
  coverage.have('sitemap');
  coverage.have('pages');
  coverage.havePartly('error-pages', 'no answer');
  expect(coverage.checks().skippedChecks).toEqual([{ check: 'page/soft-404', reason: 'no answer', partly: true }]);
});

test('the level of a warning of generate is refused as that, and not as a misspelling', () => {
  expect(() => only('record/canonical-not-served')).toThrow('its level cannot be changed');
});
