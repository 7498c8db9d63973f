import { pathToFileURL } from 'node:url';
import { expect, test } from 'vitest';
import { SITE, url, urlset } from '../../src/checks/example.js';
import { loadConfig } from '../../src/options/load.js';
import { built, sandbox } from '../support/sandbox.js';

const SITEMAP = { 'sitemap.xml': urlset(url(`${SITE}?q=1`)) };
const API = JSON.stringify(pathToFileURL(built('dist/index.js')).href);

test.each([
  ['json', '\ufeff{\r\n  // queries are real pages here\r\n  "checks": { "url/query-string": "off", },\r\n}\r\n'],
  ['yaml', 'now: 2026-06-15\nchecks:\n  url/query-string: off\n'],
  ['mjs', "export default { checks: { 'url/query-string': 'off' } };"],
  ['js', "module.exports = { checks: { 'url/query-string': 'off' } };"],
  [
    'ts',
    `import { defineConfig } from ${API};\nconst level: 'off' = 'off';\nexport default defineConfig({ checks: { 'url/query-string': level } });`,
  ],
])('a .%s config is found and applied', async (extension, content) => {
  const box = sandbox({ ...SITEMAP, [`sitemapctl.config.${extension}`]: content });
  expect(await box.cli(['lint', 'sitemap.xml'])).toMatchObject({ code: 0, stderr: '' });
});

test('a flag beats the config, also as a group', async () => {
  const box = sandbox({ ...SITEMAP, 'sitemapctl.config.json': '{"checks":{"url/query-string":"off"}}' });
  expect((await box.cli(['lint', 'sitemap.xml', '--check', 'url/*=error'])).code).toBe(1);
});

test("paths are relative to the config's folder", async () => {
  const box = sandbox({ ...SITEMAP, 'ci/settings.json': '{"format":["json=out/result.json"]}' });
  await box.cli(['lint', 'sitemap.xml', '--config', 'ci/settings.json']);
  expect(JSON.parse(box.read('ci/out/result.json')).verdict).toBe('fail');
});

test.each([
  ['{"baseURL":"x"}', 'unknown key "baseURL". Did you mean "baseUrl"?'],
  ['{"sites":[{"id":"uk","baseUrl":"https://a.example/","hreflan":"en"}]}', 'in sites[0]. Did you mean "hreflang"?'],
  ['{"checks":{"url/querystring":"off"}}', 'Did you mean "url/query-string"?'],
  ['{"checks":{"url/scope":"warn"}}', 'checks["url/scope"]'],
  ['{"layout":{"groups":[{"file":"a","priorty":1}]}}', 'in layout.groups[0]. Did you mean "priority"?'],
  ['{"maxWarnings":"3"}', 'maxWarnings'],
  ['{"baseUrl":"shop.example"}', 'must be an absolute URL'],
  ['{"now":"today"}', 'is not a date'],
  ['{"preset":', 'Cannot read sitemapctl.config.json'],
  ['{\n"preset": "google"\n"now": 1}', 'line 3 is not valid JSON (comma expected)'],
  ['[]', 'expected object'],
])('%s is refused in words', async (content, words) => {
  const { code, stderr } = await sandbox({ ...SITEMAP, 'sitemapctl.config.json': content }).cli([
    'lint',
    'sitemap.xml',
  ]);
  expect([code, stderr]).toEqual([2, expect.stringContaining(words)]);
});

test('in a subfolder too, "-" is standard output and a bare host is a site, unless a path has its name', async () => {
  const box = sandbox({
    'ci/host.json': '{"format":"json=-","against":"www.shop.example"}',
    'ci/folder.json': '{"against":"dist.old"}',
    'ci/dist.old/sitemap.xml': '',
  });
  expect(await loadConfig(box.path('ci/host.json'))).toEqual({ format: 'json=-', against: 'https://www.shop.example' });
  expect(await loadConfig(box.path('ci/folder.json'))).toEqual({ against: box.path('ci/dist.old') });
});
