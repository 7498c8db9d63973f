import { execFileSync } from 'node:child_process';
import { once } from 'node:events';
import { pathToFileURL } from 'node:url';
import { expect, test } from 'vitest';
import { image, index, SITE, url, urlset } from '../src/checks/example.js';
import { counts } from './support/findings.js';
import { built, sandbox } from './support/sandbox.js';

const { audit, defineCheck, diff, generate, lint, readEntries, UsageError } = await import(built('dist/index.js'));

async function collect(iterable, into = []) {
  for await (const item of iterable) into.push(item);
  return into;
}

test('what generate writes from records, lint passes, readEntries gives back and diff compares', async () => {
  const box = sandbox();
  const records = [{ url: `${SITE}a`, lastmod: '2026-01-02', images: [{ url: `${SITE}a.jpg` }] }, { url: `${SITE}b` }];
  await generate(records, { out: box.path('new') });
  box.write('old/sitemap.xml', urlset(url(`${SITE}b`), url(`${SITE}c`, image(`${SITE}c.jpg`))));
  expect((await lint(box.path('new'))).verdict).toBe('pass');
  expect(await collect(readEntries(box.path('new')))).toEqual(records);
  expect((await diff(box.path('old'), box.path('new'))).changes).toMatchObject({ added: 1, removed: 1, modified: 0 });
});

test('readEntries gives what it can read, and then throws for the rest', async () => {
  const box = sandbox({ 'sitemap.xml': index(`${SITE}gone.xml`, `${SITE}a.xml`), 'a.xml': urlset(url(SITE)) });
  const seen = [];
  await expect(collect(readEntries(box.dir), seen)).rejects.toThrow('gone.xml was not read');
  expect(seen).toEqual([{ url: SITE }]);
});

test('custom checks see entries and pages, and take levels like any other', async () => {
  const customChecks = [
    defineCheck({
      id: 'shop/drafts',
      entry: ({ url }, report) => void (url.includes('draft') && report('A draft is listed.')),
    }),
    defineCheck({
      id: 'shop/title',
      severity: 'info',
      page: ({ title }, report) => void (title || report('No title.')),
    }),
  ];
  const box = sandbox({
    'sitemap.xml': urlset(url(SITE), url(`${SITE}draft`)),
    'index.html': '<title>Home</title>',
    'draft.html': '<p>',
  });
  const result = await audit(box.dir, { customChecks, checks: { '*': 'off', 'shop/*': 'warning' } });
  expect(counts(result, 'warning')).toEqual({ 'shop/drafts': 1, 'shop/title': 1 });
  expect(result.findings[0].examples).toMatchObject([{ url: `${SITE}draft`, line: 4 }]);
  expect((await lint(box.dir, { customChecks })).coverage.skippedChecks.map(({ check }) => check)).toContain(
    'shop/title',
  );
});

test.each([
  [{ customChecks: [{ id: 'shop/a', entry: () => null.length }] }, '"shop/a" failed on'],
  [{ customChecks: [{ id: 'shop/a', entry: async () => {} }] }, 'is async'],
  [{ customChecks: [{ id: 'url/scope', entry() {} }] }, 'already a check'],
  [{ customChecks: [{ id: 'shop/a' }] }, 'needs an entry or a page function'],
  [{ onProgres() {} }, 'Did you mean "onProgress"?'],
])('wrong options reject with a UsageError: %#', async (options, words) => {
  const error = await lint(sandbox().write('sitemap.xml', urlset(url(SITE))), options).catch((thrown) => thrown);
  expect([error instanceof UsageError, error.message]).toEqual([true, expect.stringContaining(words)]);
});

test('the library neither prints nor sets the exit code', () => {
  const box = sandbox({ 'sitemap.xml': urlset(url('/a')) });
  const script = `const { lint } = await import(${JSON.stringify(pathToFileURL(built('dist/index.js')))});
    console.log((await lint('sitemap.xml', { format: 'json=result.json' })).verdict);`;
  const output = execFileSync(process.execPath, ['--input-type=module', '-e', script], {
    cwd: box.dir,
    encoding: 'utf8',
  });
  expect(output).toBe('fail\n');
});

test('format writes each report that has a path, beside the listeners, and warns of one that has none', async () => {
  const box = sandbox({ 'sitemap.xml': urlset(url(`${SITE}?q=1`)) });
  const format = [`json=${box.path('out/a.json')}`, `csv=${box.path('a.csv')}`, 'github'];
  const [seen, warning] = [[], once(process, 'warning')];
  await lint(box.path('sitemap.xml'), { format, onFinding: ({ check }) => seen.push(check) });
  expect(JSON.parse(box.read('out/a.json')).verdict).toBe('fail');
  expect([box.read('a.csv'), seen.join()]).toEqual(Array(2).fill(expect.stringContaining('url/query-string')));
  expect((await warning)[0].message).toContain('ignores the format "github"');

  await generate([{ url: SITE }], { out: box.path('new'), format: `json=${box.path('b.json')}` });
  expect(JSON.parse(box.read('b.json')).totals.urls).toBe(1);
});

test('errors name options, not flags', async () => {
  const path = sandbox().write('sitemap.xml', urlset(url(SITE)));
  const message = '`baseUrl` must be an absolute URL such as https://acme.example/, not "acme.example".';
  const options = { baseUrl: 'acme.example' };
  await expect(lint(path, options)).rejects.toStrictEqual(new UsageError(message));
  await expect(collect(readEntries(path, options))).rejects.toThrow(message);
  await expect(generate([{ url: SITE }], {})).rejects.toThrow('`out');
});
