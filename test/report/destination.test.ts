import { execFile, spawn } from 'node:child_process';
import { once } from 'node:events';
import * as fs from 'node:fs';
import { promisify } from 'node:util';
import { expect, it, onTestFinished } from 'vitest';
import { SITE, url, urlset } from '../../src/checks/example.js';
import { Destination } from '../../src/report/destination.js';
import { built, sandbox } from '../support/sandbox.js';
import { numbered, shop } from '../support/shop.js';
import { HAS_MODES, HAS_SHELL, HAS_SIGNALS } from '../support/system.js';

const FAULTY = { 'sitemap.xml': urlset(...numbered(`${SITE}?page=`, 2000).map((loc) => url(loc))) };
const listDrafts = (box) => fs.readdirSync(box.dir).filter((name) => name.endsWith('.tmp'));

/** Runs a shell script in which `"$@"` is the command line. */
const shell = (box, script) =>
  promisify(execFile)('sh', ['-c', script, 'sh', process.execPath, built('bin/run.js')], { cwd: box.dir }).catch(
    (error) => error,
  );

it.runIf(HAS_SHELL).each(['json', 'csv', 'ndjson'])(
  'leaves the old %s report when the disk is full',
  async (format) => {
    const box = sandbox({ ...FAULTY, report: 'old' });
    const { code, stderr } = await shell(box, `ulimit -f 2; "$@" lint sitemap.xml --format ${format}=report`);
    expect([code, stderr]).toEqual([2, expect.stringContaining('Cannot write the report to report')]);
    expect([box.read('report'), listDrafts(box)]).toEqual(['old', []]);
  },
);

it.runIf(HAS_MODES)('keeps the mode of each file that it replaces, and a link to one', async () => {
  const box = sandbox({ ...FAULTY, csv: 'old', db: '', 'baseline.json': '{"version":2,"accepted":[]}' });
  const names = ['csv', 'db', 'baseline.json'];
  for (const name of names) fs.chmodSync(box.path(name), 0o640);
  fs.symlinkSync('csv', box.path('link'));
  const gate = ['--baseline', 'baseline.json', '--update-baseline'];
  await box.cli(['lint', 'sitemap.xml', '--format', 'csv=link', '--format', 'sqlite=db', ...gate]);
  const stats = names.map((name) => fs.statSync(box.path(name)));
  expect(stats.map(({ mode, size }) => [mode & 0o777, size > 30])).toEqual(names.map(() => [0o640, true]));
  expect(fs.lstatSync(box.path('link')).isSymbolicLink()).toBe(true);
});

it
  .runIf(HAS_SHELL)
  .each([
    '"$@" lint sitemap.xml --format json=/dev/stdout --format text=/dev/null | cat > out',
    ': > out; ln out twin; "$@" lint sitemap.xml --format json=/dev/stdout --format text=/dev/null > twin',
    ': > out; ln out twin; "$@" lint sitemap.xml --format json=/dev/fd/3 3> twin',
    'mkfifo pipe; cat pipe > out & "$@" lint sitemap.xml --format json=pipe; wait',
  ])('writes through what the shell has opened: %s', async (script) => {
  const box = sandbox(FAULTY);
  await shell(box, script);
  expect(JSON.parse(box.read('out')).totals.urls).toBe(2000);
});

it.runIf(HAS_MODES).each(['new and longer', 'n'])('writes over a file in a folder that is closed to it', (text) => {
  const box = sandbox({ report: 'old' });
  fs.chmodSync(box.path('report'), 0o666);
  fs.chmodSync(box.dir, 0o555);
  const user = process.geteuid();
  // No folder is closed to root.
  if (user === 0) process.seteuid(65_534);
  try {
    const destination = new Destination(box.path('report'));
    destination.write(text);
    destination.end();
  } finally {
    process.seteuid(user);
    fs.chmodSync(box.dir, 0o755);
  }
  expect([box.read('report'), fs.readdirSync(box.dir)]).toEqual([text, ['report']]);
});

it('removes the drafts of a run that was killed, and not those of one that goes on', async () => {
  const site = await shop(['']);
  const box = sandbox(FAULTY);
  const asked = new Promise((resolve) => (site.routes['/'] = () => void resolve()));
  const child = spawn(process.execPath, [built('bin/run.js'), 'audit', site.url, '--format', 'sqlite=a.db'], {
    cwd: box.dir,
  });
  onTestFinished(() => void child.kill('SIGKILL'));
  await asked;
  const lint = () => box.cli(['lint', 'sitemap.xml', '--format', 'json=b.json']);
  await lint();
  expect(listDrafts(box)).toHaveLength(1);
  child.kill('SIGKILL');
  await once(child, 'close');
  await lint();
  expect(listDrafts(box)).toEqual([]);
});

it.runIf(HAS_SIGNALS).each([
  ['SIGINT', 'lint sitemap.xml'],
  ['SIGTERM', 'report saved.db'],
])('leaves no draft when %s comes while "%s" saves', async (signal, command) => {
  const box = sandbox({
    ...FAULTY,
    'strike.cjs': `const fs = require('node:fs');
      const { fsyncSync } = fs;
      fs.fsyncSync = (descriptor) => (process.kill(process.pid, '${signal}'), fsyncSync(descriptor));`,
  });
  await box.cli(['lint', 'sitemap.xml', '--format', 'sqlite=saved.db']);
  const args = [...command.split(' '), '--format', 'sqlite=run.db'];
  const { code } = await box.cli(args, { env: { NODE_OPTIONS: '--require ./strike.cjs' } });
  expect([code, listDrafts(box)]).toEqual([130, []]);
});
