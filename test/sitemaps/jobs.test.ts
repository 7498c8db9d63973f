import { execFileSync } from 'node:child_process';
import { expect, test } from 'vitest';
import { alternate, SITE, url, urlset } from '../../src/checks/example.js';
import { lint } from '../support/commands.js';
import { counts } from '../support/findings.js';
import { NOW } from '../support/lint.js';
import { sandbox } from '../support/sandbox.js';

function largeFile() {
  const entry = (i) => {
    const loc = `${SITE}${'section/'.repeat(16)}${i % 29_990}${['', '?x=1', '&y', ' z'][i % 1000] ?? ''}`;
    return url(loc, `<priority>${i === 29_000 ? 9 : 1}</priority>`, alternate('en', `${SITE}elsewhere`));
  };
  return sandbox().write('sitemap.xml', urlset(Array.from({ length: 30_000 }, (_, i) => entry(i)).join('\n')));
}

test('one large file gives the same result and the same rows for any number of jobs', async () => {
  const path = largeFile();
  const run = async (jobs, withRows) => {
    const rows = [];
    return [await lint(path, { now: NOW, jobs, onFinding: withRows ? (row) => rows.push(row) : undefined }), rows];
  };
  const [result, rows] = await run(1, true);
  expect(counts(result, 'error')).toEqual({
    'url/query-string': 30,
    'xml/malformed': 30,
    'url/invalid-characters': 30,
    'xsd/invalid': 1,
  });
  expect(rows.find(({ check }) => check === 'xsd/invalid').line).toBe(5 * 29_000 + 5);
  expect(JSON.stringify(await run(3, true))).toBe(JSON.stringify([result, rows]));
  expect(JSON.stringify((await run(2, false))[0])).toBe(JSON.stringify(result));
});

test.skipIf(process.platform === 'win32')('the batches of a worker that dies are read here', async () => {
  let killed = 0;
  const onProgress = () => {
    if (killed > 0) return;
    const rows = execFileSync('ps', ['-A', '-ww', '-o', 'ppid=', '-o', 'pid=', '-o', 'args=']).toString().split('\n');
    const children = rows
      .map((row) => row.trim().split(/\s+/))
      .filter((row) => Number(row[0]) === process.pid && row.join().includes('reading/worker'));
    for (const [, pid] of children) process.kill(Number(pid), 'SIGKILL');
    killed = children.length;
  };
  const result = await lint(largeFile(), { jobs: 2, checks: { '*': 'off' }, onProgress });
  expect([killed, result.verdict, result.totals.entries]).toEqual([1, 'pass', 30_000]);
});

test('an aborted run gives what it had, and no verdict', async () => {
  const controller = new AbortController();
  const options = { jobs: 1, checks: { '*': 'off' }, signal: controller.signal, onProgress: () => controller.abort() };
  const result = await lint(largeFile(), options);
  expect(result).toMatchObject({ verdict: 'incomplete', interrupted: true });
  expect(result.totals.entries).toBeLessThan(30_000);
});
