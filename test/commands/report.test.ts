import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { SITE, url, urlset } from '../../src/checks/example.js';
import { built, ROOT, sandbox } from '../support/sandbox.js';

const DOCUMENTS = ['text', 'json', 'github', 'sarif', 'junit', 'markdown', 'html'];
const faulty = (count) => ({
  'sitemap.xml': urlset(...Array.from({ length: count }, (_, n) => url(`${SITE}p?i=${n}`))),
});
const into = (prefix) => DOCUMENTS.flatMap((name) => ['--format', `${name}=${prefix}.${name}`]);

describe('report', () => {
  it('renders a saved result as the run did, and exits with its verdict', async () => {
    const { cli, read } = sandbox(faulty(30));
    await cli(['lint', 'sitemap.xml', ...into('run')]);
    expect((await cli(['report', 'run.json', ...into('saved')])).code).toBe(1);
    // The page of a run holds every URL, which its JSON does not.
    for (const name of DOCUMENTS.filter((name) => name !== 'html'))
      expect(read(`saved.${name}`)).toBe(read(`run.${name}`));
    expect(read('saved.html')).toContain('keeps only examples');
    expect(read('run.html')).not.toContain('keeps only examples');
  });

  it('reads a result from standard input', async () => {
    const { cli } = sandbox(faulty(1));
    const saved = await cli(['lint', 'sitemap.xml', '--format', 'json']);
    const { code, stdout } = await cli(['report', '-'], { stdin: saved.stdout });
    expect([code, stdout]).toEqual([1, expect.stringContaining('error[url/query-string]')]);
  });

  it('says when rows are only the examples', async () => {
    const { cli } = sandbox(faulty(30));
    await cli(['lint', 'sitemap.xml', '--format', 'json=r.json', '--check', 'lastmod/missing=off']);
    const { stdout, stderr } = await cli(['report', 'r.json', '--format', 'ndjson']);
    expect([stdout.trimEnd().split('\n').length, stderr]).toEqual([10, expect.stringContaining('10 of its 30')]);
  });

  it('opens a result of the first version', async () => {
    const { code, stdout } = await sandbox().cli(['report', join(ROOT, 'test/fixtures/gate/result-v1.json')]);
    expect([code, stdout]).toEqual([1, expect.stringContaining('under /fr/produits/* redirect')]);
  });

  it.each([
    ['{"version":2}', 'Upgrade sitemapctl'],
    ['{"version":1,"command":"lint"}', 'it is not a saved result (targets'],
    ['null', 'it is not a saved result'],
    ['', 'it is empty'],
    [Buffer.from('\ufeff{}', 'utf16le'), 'it is not UTF-8'],
  ])('refuses %j', async (content, message) => {
    const { code, stderr } = await sandbox({ 'r.json': content }).cli(['report', 'r.json']);
    expect([code, stderr]).toEqual([2, expect.stringContaining(message)]);
  });
});

describe('standard output', () => {
  it('gets every row through a pipe', async () => {
    const { stdout } = await sandbox(faulty(5000)).cli(['lint', 'sitemap.xml', '--format', 'csv']);
    expect(stdout.match(/^url\/query-string,/gm)).toHaveLength(5000);
  });

  it('may be closed early, and the verdict stands', async () => {
    const child = spawn(process.execPath, [built('bin/run.js'), 'lint', 'sitemap.xml', '--format', 'csv'], {
      cwd: sandbox(faulty(5000)).dir,
    });
    let stderr = '';
    child.stderr.on('data', (chunk) => (stderr += chunk));
    child.stdout.once('data', () => child.stdout.destroy());
    expect([(await once(child, 'close'))[0], stderr]).toEqual([1, '']);
  });

  it('gets the text report when every format has a path, without colour under NO_COLOR', async () => {
    const env = { FORCE_COLOR: '1', NO_COLOR: '1' };
    const { stdout } = await sandbox(faulty(1)).cli(['lint', 'sitemap.xml', '--format', 'json=r.json'], { env });
    expect(stdout).toMatch(/^error\[url\/query-string]/);
  });
});
