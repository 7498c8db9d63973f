import { spawnSync } from 'node:child_process';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { parse } from 'yaml';
import { SITE, url, urlset } from '../src/checks/example.js';
import { built, ROOT, sandbox } from './support/sandbox.js';

const load = (name) => parse(readFileSync(join(ROOT, name), 'utf8'));
const action = load('action.yml');

/** Runs the action's own scripts, with the variables that a runner would set. */
function runAction(files, inputs) {
  const { dir, path, read } = sandbox({ ...files, output: '', summary: '' });
  const readOutputs = () =>
    Object.fromEntries(
      read('output')
        .trimEnd()
        .split('\n')
        .map((line) => line.split('=')),
    );
  const valueOf = (expression) =>
    expression
      .replace(/\${{ inputs\.(\S+) }}/, (_, name) => inputs[name] ?? action.inputs[name].default ?? '')
      .replace(/\${{ steps\.tool\.outputs\.(\S+) }}/, (_, name) => readOutputs()[name]);
  const runs = action.runs.steps.map((step) => {
    const env = {
      PATH: process.env.PATH,
      ...Object.fromEntries(Object.entries(step.env ?? {}).map(([name, expression]) => [name, valueOf(expression)])),
      GITHUB_ACTION_PATH: built(),
      GITHUB_OUTPUT: path('output'),
      GITHUB_STEP_SUMMARY: path('summary'),
      RUNNER_TEMP: dir,
    };
    const cwd = path(valueOf(step['working-directory']));
    return spawnSync('bash', ['-eo', 'pipefail', '-c', step.run], { cwd, env, encoding: 'utf8' });
  });
  return { ...runs.at(-1), outputs: readOutputs(), summary: read('summary') };
}

describe.skipIf(process.platform === 'win32')('the GitHub Action', () => {
  const files = { 'my $(site)/sitemap.xml': urlset(url(`${SITE}a?x=1`)) };
  const inputs = { command: 'lint', target: 'my $(site)', 'base-url': SITE };

  it('fails with annotations, a summary and the reports', () => {
    const { status, stdout, outputs, summary } = runAction(files, inputs);
    expect([status, outputs.verdict]).toEqual([1, 'fail']);
    expect(stdout).toContain('::error file=my $(site)/sitemap.xml,line=3');
    expect(summary).toContain('url/query-string');
    expect(readdirSync(outputs.reports).sort()).toEqual(['junit.xml', 'report.html', 'report.sarif', 'result.json']);
  });

  it('takes more flags, one a line', () => {
    const { status, outputs } = runAction(files, { ...inputs, args: '--check url/*=off\n\n--max-examples=3\n' });
    expect([status, outputs.verdict]).toEqual([0, 'pass']);
  });

  it('fails without a verdict when the target is missing', () => {
    const { status, outputs, summary, stdout, stderr } = runAction({}, inputs);
    expect([status, outputs.verdict]).toEqual([2, 'incomplete']);
    expect(summary).toContain('\n    sitemapctl: "my $(site)" does not exist');
    expect(stdout).toMatch(/^::error .*does not exist/);
    expect(stderr).toContain('does not exist');
  });

  it('finds the build without a target', () => {
    const { status, summary } = runAction(
      { 'dist/index.html': '', 'dist/sitemap.xml': urlset(url(SITE)) },
      { command: 'lint' },
    );
    expect([status, summary]).toEqual([0, expect.stringContaining('Found dist')]);
  });

  it("uses the project's own copy, which a workspace keeps at its top", () => {
    const own = { 'node_modules/sitemapctl/bin/run.js': 'console.log("own", process.argv[2])', 'apps/a/.keep': '' };
    expect(runAction(own, { 'working-directory': 'apps/a' }).stdout).toBe('own audit\n');
  });
});

it('has a pre-commit hook that picks sitemaps and no other file', () => {
  const [{ files }] = load('.pre-commit-hooks.yaml');
  const picks = (name) => new RegExp(files.replace('(?i)', ''), 'i').test(name);
  const names = [
    'public/sitemap.xml',
    'Sitemap-1.xml.gz',
    'blog_sitemap.txt',
    'pom.xml',
    'sitemap/layout.xml',
    'sitemap.ts',
  ];
  expect(names.filter(picks)).toEqual(names.slice(0, 3));
});
