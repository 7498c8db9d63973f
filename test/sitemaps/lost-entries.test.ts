import { existsSync } from 'node:fs';
import { expect, test } from 'vitest';
import { image, SITE, url, urlset } from '../../src/checks/example.js';
import { streamEntries } from '../../src/sitemaps/read-entries.js';
import { diff } from '../support/commands.js';
import { sandbox } from '../support/sandbox.js';

const [A, B] = [`${SITE}a`, `${SITE}b`];
const MISSPELT = urlset(url(A), `<URL><loc>${B}</loc></URL>`);

async function readUrls(content) {
  const urls = [];
  for await (const { entry } of streamEntries(sandbox().write('sitemap.txt', content))) urls.push(entry.loc?.text);
  return urls;
}

test.each([
  [MISSPELT, 4],
  [urlset(url(A), `<url><LOC>${B}</LOC></url>`), 4],
  [urlset(url(A), `<url>${B}</url>`), 4],
  [urlset(url(A), `<loc>${B}</loc>`), 4],
  [urlset(url(A), `<url xmlns="urn:other"><loc>${B}</loc></url>`), 4],
  [urlset(`${url(A)}${B}`), 3],
  [urlset(url(A, url(B))), 3],
  [urlset(url(A, `<loc>${B}</loc>`)), 3],
  [`${A}\n${B} 2026-01-05\n`, 2],
])('a URL that is in no entry is not passed over: %#', async (content, line) => {
  await expect(readUrls(content)).rejects.toThrow(`the URL on line ${line} is not written as an entry`);
});

test.each([
  urlset(`<about xmlns="urn:other">${B}</about>`, '<note>Made at night</note>', url(A, image(B))),
  `URL\n# from ${B}\n${A}\n`,
])('what is no entry and was not meant as one loses nothing: %#', async (content) => {
  expect(await readUrls(content)).toEqual([A]);
});

test('urls, generate and diff have no success with a misspelt entry', async () => {
  const box = sandbox({ 'old.xml': urlset(url(A), url(B)), 'new.xml': MISSPELT });
  expect(await box.cli(['urls', 'new.xml'])).toMatchObject({ code: 2, stdout: `${A}\n` });
  expect((await box.cli(['generate', 'new.xml', '--from', 'sitemap', '--out', 'out'])).code).toBe(2);
  expect(existsSync(box.path('out/sitemap.xml'))).toBe(false);
  expect((await box.cli(['diff', 'old.xml', 'new.xml'])).code).toBe(2);
});

test.each([
  ['export.csv', `Top pages,Clicks\r\n${A},10\r\n`],
  ['export.txt', `Seite;Klicks\n${A};10\n`],
  ['export.csv', `"Title","Address"\n"A","${A}"\n`],
  ['export.csv', `${A},10\n${B},7\n`],
  ['export.tsv', `${A}\t10\n`],
])('diff refuses the table %s, on either side: %#', async (name, content) => {
  const box = sandbox({ [name]: content, 'sitemap.xml': urlset(url(A)) });
  const targets = [box.path(name), box.path('sitemap.xml')];
  for (const [before, after] of [targets, targets.toReversed()]) {
    const { changes, incomplete } = await diff(before, after);
    expect(changes).toBeUndefined();
    expect(incomplete.join()).toContain('it is a table, not a list of URLs. Save its URL column');
  }
});

test.each([
  ['list.csv', `URL\n${A}\n${B},c\n`],
  ['list.txt', `${B},c\n${A}\n`],
])('diff reads the one column of %s', async (name, content) => {
  const box = sandbox({ [name]: content, 'sitemap.xml': urlset(url(A), url(`${B},c`)) });
  const { changes } = await diff(box.path(name), box.path('sitemap.xml'));
  expect(changes).toMatchObject({ before: 2, added: 0, removed: 0 });
});
