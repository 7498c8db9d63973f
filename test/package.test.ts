import { execFile } from 'node:child_process';
import { existsSync, mkdtempSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, posix } from 'node:path';
import { marked } from 'marked';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { installWithoutOptional, listPackedFiles, MANIFEST } from './support/installed-package.js';
import { built, ROOT, sandbox } from './support/sandbox.js';
import { serve } from './support/server.js';

const { dependencies, devDependencies, peerDependencies } = MANIFEST;
const code = readdirSync(built('dist'), { recursive: true, encoding: 'utf8' })
  .filter((name) => /\.c?js$/.test(name) && name !== 'oclif.cjs')
  .map((name) => readFileSync(`dist/${name}`, 'utf8'))
  .join('\n');
const isLoaded = (name) => new RegExp(`(?:from |(?:import|require\\d*|\\))\\()"${name}["/]`).test(code);

describe('the built code', () => {
  test('loads every package that is installed with it', () => {
    expect(Object.keys(dependencies).filter((name) => !isLoaded(name))).toEqual([]);
  });

  test('loads none that only a checkout has', () => {
    const ofCheckout = Object.keys(devDependencies).filter((name) => !(name in peerDependencies));
    expect(ofCheckout.filter(isLoaded)).toEqual([]);
  });
});

test('every relative link in the packed pages leads to a packed file or folder', () => {
  const packed = listPackedFiles();
  const links = packed
    .filter((file) => file.endsWith('.md'))
    .flatMap((page) => linksOf(page).map((link) => ({ page, link })));
  const isPacked = ({ page, link }) => {
    const path = posix.join(posix.dirname(page), decodeURI(link.replace(/\/?(#.*)?$/, '')));
    return packed.some((file) => file === path || file.startsWith(`${path}/`));
  };
  expect(links).toContainEqual({ page: 'README.md', link: 'docs/images/report.png' });
  expect(links.filter((link) => !isPacked(link))).toEqual([]);
});

function linksOf(page) {
  const html = marked.parse(readFileSync(join(ROOT, page), 'utf8'));
  const links = Array.from(html.matchAll(/<\w[^<>]* (?:href|src)="([^"]*)"/g), ([, link]) => link);
  return links.filter((link) => !/^(#|[a-z]+:)/.test(link));
}

describe('installed without its optional packages', () => {
  const RUN_FILE = join(ROOT, 'test/fixtures/run-v1.db');
  let project, bin;
  beforeAll(() => {
    project = mkdtempSync(join(tmpdir(), 'sitemapctl-test-'));
    bin = installWithoutOptional(project);
  });
  afterAll(() => rmSync(project, { recursive: true }));

  async function setUp() {
    const site = await serve({ '/a': '<title>A</title><p>The one page of this site.</p>' });
    const entry = `<url><loc>${site.url}a</loc></url>`;
    site.routes['/sitemap.xml'] = `<urlset xmlns="http://www.sitemaps.org/schemas/sitemap/0.9">${entry}</urlset>`;
    const { dir, path } = sandbox({ 'pages.csv': 'url\n/a\n' });
    const run = (args) =>
      new Promise((resolve) => {
        const line = [bin, ...args.map((arg) => arg.replace('SITE', site.url))];
        // The test runner's NODE_PATH could lead to the packages of this checkout.
        const options = { cwd: dir, env: { ...process.env, NODE_PATH: '' } };
        execFile(process.execPath, line, options, (error, _, stderr) => resolve({ code: error?.code ?? 0, stderr }));
      });
    return { site, run, path };
  }

  test.each([
    ['audit SITE --against SITE --format html=written --format csv=rows.csv'],
    ['audit SITE --baseline written --update-baseline'],
    ['generate pages.csv --base-url SITE --out written'],
  ])('%s works', async (line) => {
    const { run, path } = await setUp();
    expect(await run(line.split(' '))).toMatchObject({ code: 0 });
    expect(existsSync(path('written'))).toBe(true);
  });

  test.each([
    ['audit SITE --history runs'],
    ['audit SITE --format pages=pages.csv'],
    ['audit SITE --recheck RUN'],
    ['audit SITE --against RUN'],
    ['diff RUN SITE'],
    ['inspect /a SITE'],
  ])('%s says how to get libsql, before it makes a request', async (line) => {
    const { site, run } = await setUp();
    const done = await run(line.split(' ').map((arg) => (arg === 'RUN' ? RUN_FILE : arg)));
    expect(done).toEqual({ code: 2, stderr: expect.stringMatching(/libsql.*--include=optional/) });
    expect(site.requests).toEqual([]);
  });
});
