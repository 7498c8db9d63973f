import { existsSync } from 'node:fs';
import { expect, it, vi } from 'vitest';
import { audit } from '../../../src/index.js';
import { listed, project } from '../../support/hosting.js';
import { readTable } from '../../support/runs.js';
import { sandbox } from '../../support/sandbox.js';
import { serve } from '../../support/server.js';
import { numbered, UK } from '../../support/shop.js';

const NAMES = numbered('watch-model-', 12);
const MOVE = {
  ...listed('old', ['', ...NAMES.map((name) => `blog/${name}/`)]),
  ...listed('dist', ['', ...NAMES.map((name) => `journal/${name}/`)]),
  'dist/404.html': '',
};
const GATE = ['audit', 'dist', '--against', 'old'];

it.each([
  ['cloudflare', 'dist/_redirects', (rules) => rules],
  ['vercel', 'vercel.json', (rules) => rules],
  ['apache', 'dist/.htaccess', (rules) => rules],
  ['nginx', 'nginx.conf', (rules) => `server {\n${rules}root dist;\n}`],
])('takes a move on %s from failing to passing', async (hosting, file, paste) => {
  const box = sandbox(MOVE);
  const gate = [...GATE, '--hosting', hosting];
  const before = await box.cli([...gate, '--format', 'redirect-rules']);
  box.write(file, paste(before.stdout));
  const after = await box.cli([...gate, '--format', 'json']);
  expect([before.code, after.code, JSON.parse(after.stdout).oldUrls.verdicts]).toEqual([1, 0, { moved: 12 }]);
});

it('gives the same reports from the run file, for its host or another', async () => {
  const box = sandbox({
    ...MOVE,
    'netlify.toml': '[build]\npublish = "dist"',
    'Pages.csv': `Top pages,Clicks,Impressions,CTR,Position\n${UK}blog/watch-model-7/,70,900,5%,3\n`,
  });
  const formats = (to) => ['--format', `redirects=${to}.csv`, '--format', `redirect-rules=${to}.txt`];
  await box.cli([...GATE, '--search-console', 'Pages.csv', '--format', 'sqlite=run.db', ...formats('live')]);
  await box.cli(['report', 'run.db', ...formats('saved')]);
  expect([box.read('saved.csv'), box.read('saved.txt')]).toEqual([box.read('live.csv'), box.read('live.txt')]);
  expect(box.read('live.txt')).toContain('\n/blog/:part1/ /journal/:part1/ 301\n');
  expect(readTable(box.path('live.csv'))[0]).toMatchObject({
    old_url: `${UK}blog/watch-model-7/`,
    status: '404',
    suggested_url: `${UK}journal/watch-model-7/`,
    clicks: '70',
  });
  const other = await box.cli(['report', 'run.db', '--format', 'redirect-rules', '--hosting', 'firebase']);
  expect([JSON.parse(other.stdout).hosting.redirects.length, other.stderr]).toEqual([
    1,
    expect.stringContaining('firebase.json'),
  ]);
});

it('takes the host of a live site from its headers', async () => {
  const site = await serve();
  site.routes['/sitemap.xml'] = {
    headers: { server: 'Apache' },
    body: MOVE['dist/sitemap.xml'].replaceAll(UK, site.url),
  };
  const box = sandbox({ 'plan.csv': `old,new\n/a,/b\n` });
  const { stdout } = await box.cli(['audit', site.url, '--redirects', 'plan.csv', '--format', 'redirect-rules']);
  expect(stdout).toContain('RewriteRule ^ /b [R=301');
});

it('keeps earlier rules, and gives the other reports, when the site cannot be read', async () => {
  const site = await serve({ '*': { status: 403 } });
  const box = sandbox({ ...MOVE, 'rules.txt': 'earlier' });
  const formats = ['--format', 'redirect-rules=rules.txt', '--format', 'json'];
  const { stdout, stderr } = await box.cli(['audit', site.url, '--against', 'old', ...formats]);
  expect([JSON.parse(stdout).command, box.read('rules.txt')]).toEqual(['audit', 'earlier']);
  expect(stderr).toContain('No redirect rules were written');
});

it('tells a program by a warning what the rules cannot say', async () => {
  const box = project(MOVE);
  const warn = vi.spyOn(process, 'emitWarning').mockImplementation(() => {});
  const format = `redirect-rules=${box.path('rules.json')}`;
  await audit(box.path('dist'), { against: box.path('old'), hosting: 'vercel', format });
  expect(warn).toHaveBeenCalledWith(expect.stringContaining('1 rule for 12 old URLs'), { code: 'SITEMAPCTL_FORMAT' });
  warn.mockRestore();
});

it.each([
  [['audit', 'dist', '--format', 'redirects=out'], 'nothing names any'],
  [['diff', 'old', 'dist', '--format', 'redirects=out'], 'diff has no format redirects'],
  [[...GATE, '--format', 'redirect-rules=out'], 'nothing shows which host'],
  [[...GATE, '--hosting', 'github-pages', '--format', 'redirect-rules=out'], 'none for github-pages'],
  [['lint', 'dist', '--against', 'old', '--format', 'redirect-rules=out'], '--hosting'],
  [['report', 'result.json', '--format', 'redirects=out'], 'it is JSON'],
  [[...GATE, '--redirects', 'plan.csv', '--format', 'redirects=plan.csv'], 'The run reads plan.csv'],
])('refuses %j', async (args, message) => {
  const box = sandbox({ ...MOVE, 'result.json': '{}', 'plan.csv': '/a,/b' });
  const { code, stderr } = await box.cli(args);
  expect([code, stderr.replace(/\s+›?\s*/g, ' '), existsSync(box.path('out'))]).toEqual([
    2,
    expect.stringContaining(message),
    false,
  ]);
});
