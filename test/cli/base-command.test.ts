import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { expect, test } from 'vitest';
import { SITE, url, urlset } from '../../src/checks/example.js';
import { ProgressDisplay } from '../../src/cli/progress.js';
import { built, sandbox } from '../support/sandbox.js';

const FILES = { 'good.xml': urlset(url(SITE)), 'bad.xml': urlset(url('/a')) };

test.each([
  [['lint', 'good.xml'], 0, ''],
  [['lint', '--format', 'json', 'bad.xml'], 1, ''],
  [['lint'], 2, 'Name what to check'],
  [['lint', 'absent.xml'], 2, '"absent.xml" does not exist'],
  [['lint', 'good.xml', '--chek', 'x'], 2, 'Did you mean "--check"?'],
  [['lint', 'good.xml', '--check', 'url/scope'], 2, '--check takes <id>='],
  [['lint', 'good.xml', '--jobs', '0'], 2, 'greater than or equal to 1'],
  [['lint', '-', '--fix'], 2, 'cannot take stdin'],
  [['lnit', 'good.xml'], 2, 'Did you mean "lint"?'],
  [['explain', 'url/scop'], 2, 'Did you mean "url/scope"?'],
])('%j exits %i', async (args, code, words) => {
  const done = await sandbox(FILES).cli(args);
  expect([done.code, done.stderr]).toEqual([code, expect.stringContaining(words)]);
  expect(done.stderr).not.toMatch(/\n\s+at /);
});

test('stdin is read as a sitemap', async () => {
  const { code, stdout } = await sandbox().cli(['lint', '-'], { stdin: FILES['bad.xml'] });
  expect([code, stdout]).toEqual([1, expect.stringContaining('<stdin>:3:8')]);
});

test('a closed pipe changes neither stderr nor the exit code', async () => {
  const path = sandbox().write('many.txt', Array.from({ length: 20_000 }, (_, i) => `${SITE}?page=${i}\n`).join(''));
  const child = spawn(process.execPath, [built('bin/run.js'), 'lint', path, '--format', 'csv']);
  let stderr = '';
  child.stderr.on('data', (chunk) => (stderr += chunk));
  child.stdout.once('data', () => child.stdout.destroy());
  expect([(await once(child, 'close'))[0], stderr.replace(/^Reading sitemaps.*\n/gm, '')]).toEqual([1, '']);
});

test('explain tells why, what to do, and shows both examples', async () => {
  const { stdout } = await sandbox().cli(['explain', 'news/stale']);
  expect(stdout).toMatch(/Why it matters[^]*What to do[^]*Fails[^]*2026-06-13T11[^]*Passes[^]*2026-06-13T13/);
});

test("explain knows generate's warnings, and does not offer to change their level", async () => {
  const { stdout } = await sandbox().cli(['explain', 'record/key']);
  expect(stdout).toMatch(/Default: warning[^]*What to do[^]*--check does not change its level/);
});

test.each([
  [false, 'Fetching pages: 100 of 6,100 pages, 10 a second, 10 minutes left\n'],
  [true, '\rFetching pages: 100 of 6,100 pages, 10 a second, 10 minutes left\x1b[K'],
])('progress on a terminal (%s) gives the rate and the time left', (isTTY, line) => {
  let [now, written] = [0, ''];
  const display = new ProgressDisplay({ isTTY, columns: 100, write: (text) => (written += text) }, () => now);
  display.update({ stage: 'pages', done: 0, total: 6100 });
  now = 10_000;
  display.update({ stage: 'pages', done: 100, total: 6100 });
  display.update({ stage: 'pages', done: 101, total: 6100 });
  expect(written).toBe(line);
});
