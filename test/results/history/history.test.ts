import { readdirSync } from 'node:fs';
import { expect, it } from 'vitest';
import { readRun } from '../../../src/results/run-file/open.js';
import { audit } from '../../support/commands.js';
import { sandbox } from '../../support/sandbox.js';
import { shop } from '../../support/shop.js';

const NOW = '2026-06-15T12:00:00Z';

/** Makes a whole run of one URL while a run of two waits for a page. */
async function overlap(options, inner = options) {
  const [slow, quick] = [await shop(['a', 'b']), await shop(['a'])];
  const page = slow.routes['/a'];
  slow.routes['/a'] = () => audit(quick.url, inner).then(() => page);
  return audit(slow.url, options);
}

const countUrls = (box) => readdirSync(box.dir).map((name) => readRun(box.path(name)).totals.urls);

it('keeps both of two runs with one clock', async () => {
  const box = sandbox();
  await overlap({ history: box.dir, now: NOW });
  expect(countUrls(box).sort()).toEqual([1, 2]);
});

it.each([NOW, '2026-06-15T12:00:01Z'])('prunes only what was there before both, the other at %s', async (now) => {
  const box = sandbox();
  const options = { history: box.dir, historyKeep: 1, now: NOW };
  await audit((await shop(['a', 'b', 'c'])).url, options);
  const result = await overlap(options, { ...options, now });
  expect([result.verdict, countUrls(box).sort()]).toEqual(['pass', [1, 2]]);
});
