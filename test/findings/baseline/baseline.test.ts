import { existsSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { alternate, index, SITE, url, urlset } from '../../../src/checks/example.js';
import { audit, lint } from '../../support/commands.js';
import { counts } from '../../support/findings.js';
import { ROOT, sandbox } from '../../support/sandbox.js';

const listing = (...paths) => urlset(...paths.map((path) => url(SITE + path)));

function project(files) {
  const box = sandbox(files);
  const baseline = box.path('known.json');
  const check = (target = 'site', options = {}, run = lint) =>
    run(box.path(target), { baseline, baseUrl: SITE, ...options });
  const update = (target = 'site', options = {}, run = lint) =>
    check(target, { ...options, updateBaseline: true }, run);
  const accepted = (id = 'url/query-string') =>
    JSON.parse(box.read('known.json')).accepted.flatMap((entry) =>
      entry.check === id ? entry.url.replace(SITE, '') : [],
    );
  return { ...box, check, update, accepted };
}

describe('a baseline', () => {
  it('accepts old faults wherever they move, and not a new one in the place of a fixed one', async () => {
    const { check, update, write } = project({ 'a.xml': listing('a?x', 'b?x') });
    expect(await update('a.xml')).toMatchObject({ verdict: 'pass', findings: [] });
    write('b.xml', listing('new', 'b?x', 'a?x'));
    expect(await check('b.xml')).toMatchObject({ verdict: 'pass', baseline: { accepted: 2, fixed: 0 } });

    write('a.xml', listing('a?x', 'c?x'));
    const result = await check('a.xml');
    expect(counts(result)).toEqual({ 'url/query-string': 1 });
    expect(result.baseline).toMatchObject({ accepted: 1, fixed: 1, examples: [{ where: `${SITE}b?x` }] });
  });

  it('tells two faults on one URL apart', async () => {
    const linking = (...codes) =>
      urlset(url(SITE, alternate('en', SITE), ...codes.map((code) => alternate(code, SITE + code))));
    const { check, update, write } = project({ 'site/sitemap.xml': linking('fr') });
    await update();
    write('site/sitemap.xml', linking('fr', 'de'));
    expect(counts(await check(), 'error')).toEqual({ 'hreflang/target-missing': 1 });
  });

  it('is written one finding a line, in an order that the sitemap does not change', async () => {
    const { update, write, read } = project({ 'sitemap.xml': listing('b?x', 'a?x') });
    await update('sitemap.xml');
    const first = read('known.json');
    expect(first.split('\n').filter((line) => line.includes('url/query-string'))).toHaveLength(2);
    write('sitemap.xml', listing('a?x', 'b?x'));
    await update('sitemap.xml');
    expect(read('known.json')).toBe(first);
  });

  it('holds for a fault of a whole file from another working directory', async () => {
    const { cli, update } = project({ 'site/sitemap.xml': listing('a').replace(/<\?xml.*\n/, '') });
    await update();
    const { stdout } = await cli([
      'lint',
      './site/',
      '--base-url',
      SITE,
      '--baseline',
      'known.json',
      '--format',
      'json',
    ]);
    expect(JSON.parse(stdout)).toMatchObject({ findings: [], baseline: { fixed: 0 } });
  });

  it('never accepts a change', async () => {
    const before = listing(...Array.from({ length: 20 }, (_, n) => `p/${n}`));
    const { check, update, path } = project({ 'site/sitemap.xml': listing('a'), 'old/sitemap.xml': before });
    expect((await update('site', { against: path('old') })).verdict).toBe('pass');
    expect(counts(await check('site', { against: path('old') }))).toEqual({ 'change/url-drop': 1 });
  });
});

describe('an update', () => {
  const site = {
    'site/sitemap.xml': index(`${SITE}a.xml`, `${SITE}b.xml`),
    'site/a.xml': listing('a', 'a?x'),
    'site/b.xml': listing('b?x'),
  };

  it('keeps the findings of files that it did not read', async () => {
    const { update, write, accepted } = project(site);
    await update();
    write('site/a.xml', listing('a'));
    expect((await update('site/a.xml')).baseline).toMatchObject({ fixed: 1, update: { written: true, added: 0 } });
    expect(accepted()).toEqual(['b?x']);
  });

  it('drops the findings of a file that the site no longer has', async () => {
    const { update, write, path, accepted } = project(site);
    await update();
    write('site/sitemap.xml', index(`${SITE}a.xml`));
    rmSync(path('site/b.xml'));
    await update();
    expect(accepted()).toEqual(['a?x']);
  });

  it('keeps the findings of a check that is off', async () => {
    const { update, accepted } = project(site);
    await update();
    await update('site', { checks: { 'url/*': 'off' } });
    await update('site', { overrides: [{ urls: ['/a'], checks: { 'url/query-string': 'off' } }] });
    expect(accepted()).toEqual(['a?x', 'b?x']);
  });

  it('keeps the findings of pages that it did not fetch', async () => {
    const names = ['a', 'b', 'c', 'd'];
    const { update, write, accepted } = project({ 'site/sitemap.xml': listing(...names) });
    await update('site', {}, audit);
    for (const name of names) write(`site/${name}.html`, `<title>${name}</title>`);
    await update();
    expect(accepted('page/status')).toEqual(names);
    await update('site', { sample: 1 }, audit);
    expect(accepted('page/status')).toHaveLength(3);
    await update('site', {}, audit);
    expect(accepted('page/status')).toEqual([]);
  });

  it('refuses an incomplete run', async () => {
    const { update, path, read } = project(site);
    await update();
    const before = read('known.json');
    rmSync(path('site/b.xml'));
    expect(await update()).toMatchObject({ verdict: 'incomplete', baseline: { fixed: 0, update: { written: false } } });
    expect(read('known.json')).toBe(before);
  });

  it('needs a file to write', async () => {
    const { dir } = sandbox({ 'sitemap.xml': listing('a') });
    await expect(lint(dir, { updateBaseline: true })).rejects.toThrow('add --baseline');
  });
});

describe('the baseline file', () => {
  it('is read in its first version', async () => {
    const folder = join(ROOT, 'test/fixtures/gate');
    const result = await lint(join(folder, 'site'), { baseline: join(folder, 'baseline-v1.json'), baseUrl: SITE });
    expect([counts(result, 'error'), result.baseline.fixed]).toEqual([{}, 0]);
    expect(result.baseline.accepted).toBeGreaterThan(1);
  });

  it('is read with a byte order mark and Windows line ends', async () => {
    const { check, update, write, read } = project({ 'site/sitemap.xml': listing('a?x') });
    await update();
    write('known.json', `\ufeff${read('known.json').replaceAll('\n', '\r\n')}`);
    expect((await check()).verdict).toBe('pass');
  });

  it('must exist, unless it is being updated', async () => {
    const { check, path } = project({ 'site/sitemap.xml': listing('a') });
    await expect(check()).rejects.toThrow('Add --update-baseline to create it');
    expect(existsSync(path('known.json'))).toBe(false);
  });

  it.each([
    ['{"version":3,"accepted":{}}', 'Upgrade sitemapctl'],
    ['{\n<<<<<<< HEAD\n', 'merge conflict markers'],
    ['{"name":"shop","version":"1.0.0"}', 'it is not a baseline'],
    ['{"version":1,"accepted":[', 'it is not JSON'],
  ])('is never overwritten when it holds %j', async (content, message) => {
    const { update, read } = project({ 'site/sitemap.xml': listing('a?x'), 'known.json': content });
    await expect(update()).rejects.toThrow(message);
    expect(read('known.json')).toBe(content);
  });
});
