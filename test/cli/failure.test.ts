import { spawnSync } from 'node:child_process';
import { closeSync, existsSync, openSync } from 'node:fs';
import { describe, expect, onTestFinished, test } from 'vitest';
import { index, SITE, url, urlset } from '../../src/checks/example.js';
import { built, sandbox } from '../support/sandbox.js';
import { serve } from '../support/server.js';
import { numbered, shop } from '../support/shop.js';

const FILES = { 'good.xml': urlset(url(SITE)) };

describe.skipIf(!existsSync('/dev/full'))('on a full disk', () => {
  function run(args, stream) {
    const stdio = ['ignore', 'pipe', 'pipe'];
    if (stream) stdio[stream] = openSync('/dev/full', 'w');
    onTestFinished(() => void (stream && closeSync(stdio[stream])));
    return spawnSync(process.execPath, [built('bin/run.js'), ...args], {
      cwd: sandbox(FILES).dir,
      stdio,
      encoding: 'utf8',
    });
  }

  test.each([['lint good.xml'], ['urls good.xml'], ['explain'], ['--help']])('%s says so in one line', (args) => {
    const { status, stderr } = run(args.split(' '), 1);
    expect([status, stderr]).toEqual([2, expect.stringMatching(/^.* to standard output: the disk is full.*\n$/)]);
  });

  test('a report is named by its path', () => {
    const { status, stderr } = run(['lint', 'good.xml', '--format', 'json=/dev/full']);
    expect([status, stderr]).toEqual([2, expect.stringContaining('the report to /dev/full: the disk is full')]);
  });

  test('a stream that holds no report does not change the exit code', () => {
    expect(run(['lint', 'good.xml', '--format', 'text=a.txt'], 1).status).toBe(0);
    expect(run(['lint', 'absent.xml'], 2).status).toBe(2);
  });
});

test('a baseline or a state that cannot be written is named by its path', async () => {
  const box = sandbox(FILES);
  const baseline = await box.cli(['lint', 'good.xml', '--baseline', 'good.xml/a/b.json', '--update-baseline']);
  expect(baseline.stderr).toContain('the baseline to good.xml/a/b.json: a part of the path is a file');
  const state = await box.cli(['audit', (await shop(numbered('p', 2))).url, '--state', 'good.xml']);
  expect(state.stderr).toContain('the audit state to good.xml: a file is in the way');
});

test('a user agent that HTTP forbids is a usage error', async () => {
  const server = await serve();
  const box = sandbox({ 'index.xml': index(`${server.url}a.xml`, `${server.url}b.xml`) });
  const done = await box.cli(['audit', 'index.xml', '--allow-host', server.url, '--user-agent', 'Bücher']);
  expect([done.code, done.stderr]).toEqual([2, 'sitemapctl: --user-agent must be one line of ASCII text.\n']);
});

test('an error that no command can catch exits 2, with its stack only for SITEMAPCTL_DEBUG', async () => {
  const script = "Promise.reject(new Error('Stray')); export default {};";
  const box = sandbox({ ...FILES, 'sitemapctl.config.mjs': script });
  const plain = await box.cli(['lint', 'good.xml']);
  expect([plain.code, plain.stderr]).toEqual([2, expect.stringMatching(/^sitemapctl: Stray\n.*SITEMAPCTL_DEBUG.*\n$/)]);
  expect((await box.cli(['lint', 'good.xml'], { env: { SITEMAPCTL_DEBUG: '1' } })).stderr).toContain('config.mjs:1');
});

test('a run that waits for something that never comes is no pass', async () => {
  const box = sandbox({ ...FILES, 'sitemapctl.config.mjs': 'await new Promise(() => {}); export default {};' });
  const { code, stderr } = await box.cli(['lint', 'good.xml']);
  expect([code, stderr]).toEqual([2, expect.stringContaining('The run stopped before its end.')]);
});

test('SITEMAPCTL_DEBUG shows the stack of a bug in a worker', async () => {
  // Only a worker can send, and only a batch holds the long URL.
  const bug = `const { toString } = Buffer.prototype;
    if (process.send) Buffer.prototype.toString = function faultyStep(...args) {
      const text = toString.apply(this, args);
      if (text.includes('a'.repeat(200))) throw new Error('Bug');
      return text;
    };`;
  const box = sandbox({
    'bug.cjs': bug,
    'large.xml': urlset(
      numbered(`${SITE}${'a'.repeat(200)}`, 45_000)
        .map((href) => url(href))
        .join(''),
    ),
  });
  const env = { SITEMAPCTL_DEBUG: '1', NODE_OPTIONS: `--require ${JSON.stringify(box.path('bug.cjs'))}` };
  const { code, stderr } = await box.cli(['lint', 'large.xml', '--jobs', '2'], { env });
  // The main process reads what the worker fails at, so the run still has a verdict.
  expect([code, stderr]).toEqual([0, expect.stringContaining('faultyStep')]);
});

test.each([
  ['lint good.xml --base-url acme.example/fr', 'such as https://acme.example/fr/,'],
  ['lint good.xml --base-url http://acme.example/?a=1', 'such as http://acme.example/,'],
  ['lint good.xml --map https://acme.example', 'as in --map https://acme.example/=http://localhost:3000/'],
  ['lint good.xml --map acme.example=.', 'as in --map https://acme.example/=.'],
  ['lint good.xml --map https://acme.example=localhost:4000', '--map https://acme.example/=http://localhost:4000/'],
  ['lint good.xml --allow-host *.acme.example', 'such as cdn.acme.example.'],
  ['init --base-url acme.example', 'such as https://acme.example/.'],
])('%s is answered with the real host', async (args, words) => {
  expect((await sandbox(FILES).cli(args.split(' '))).stderr).toContain(words);
});

test('runs for a user without a name or a shell, as in a container, and sets no SHELL for what it starts', async () => {
  const box = sandbox({
    ...FILES,
    'nameless.cjs': "require('node:os').userInfo = () => { throw new Error('uv_os_get_passwd returned ENOENT'); };",
    'sitemapctl.config.mjs': 'console.error(process.env.SHELL); export default {};',
  });
  const env = { SHELL: undefined, NODE_OPTIONS: '--require ./nameless.cjs' };
  expect(await box.cli(['lint', 'good.xml'], { env })).toMatchObject({ code: 0, stderr: 'undefined\n' });
});
