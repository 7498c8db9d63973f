import { chmodSync, chownSync, readdirSync, readFileSync, statSync } from 'node:fs';
import { gunzipSync, gzipSync } from 'node:zlib';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { alternate, DECLARATION, image, index, news, SITE, url, urlset } from '../../src/checks/example.js';
import { NAMESPACES } from '../../src/model/namespaces.js';
import { lint } from '../support/commands.js';
import { counts } from '../support/findings.js';
import { NOW } from '../support/lint.js';
import { sandbox } from '../support/sandbox.js';
import { HAS_MODES } from '../support/system.js';

const A = `${SITE}a`;
const DAY = '<lastmod>2026-01-25</lastmod>';
const good = urlset(url(A, DAY, image(A)));
const fix = (target, options) => lint(target, { now: NOW, fix: true, ...options });

test.each([
  ['leading whitespace', `\n  ${good}`, good],
  ['leading whitespace after a BOM', `\ufeff\n${good}`, `\ufeff${good}`],
  ['no declaration', good.replace(DECLARATION, ''), good],
  ['near-miss namespaces', good.replace('http://www.sitemaps', 'https://www.sitemaps').replace('1.1', '1.1)'), good],
  ['no namespace', urlset(url(A)).replace(/ xmlns=".*"/, ''), urlset(url(A))],
  ['an undeclared prefix', good.replace(/ xmlns:image=".*"/, ''), good],
  [
    'a near miss declared in place',
    urlset(url(A, `<mobile xmlns='${NAMESPACES.mobile}/'/>`)),
    urlset(url(A, `<mobile xmlns='${NAMESPACES.mobile}'/>`)),
  ],
  [
    'ampersands',
    urlset(url(`${A}&b&amp;c&d`, alternate('en', `${A}&b&c&d`))),
    urlset(url(`${A}&amp;b&amp;c&amp;d`, alternate('en', `${A}&amp;b&amp;c&amp;d`))),
  ],
  [
    'entities',
    urlset(url(`${A}&eacute;`, image(A, '<image:title>1 < 2&nbsp;m</image:title>'))),
    urlset(url(`${A}%C3%A9`, image(A, '<image:title>1 &lt; 2\u00a0m</image:title>'))),
  ],
  [
    'characters in a URL',
    urlset(url(`\n <![CDATA[ ${A} "é"&x ]]>\n`)),
    urlset(url(`\n <![CDATA[ ${A}%20%22%C3%A9%22&x ]]>\n`)),
  ],
  ['order, with a comment', urlset(url(A, image(A), '<!-- c -->', DAY)), urlset(url(A, DAY, '<!-- c -->', image(A)))],
  [
    'order and a date in one entry',
    urlset(url(A, image(A), '<lastmod> 25/01/2026 </lastmod>')),
    urlset(url(A, '<lastmod> 2026-01-25 </lastmod>', image(A))),
  ],
  ['a dotted date with its month first', good.replace('2026-01-25', '01.25.2026'), good],
  ['a news time', urlset(url(A, news('2026-06-15T08:00+0200'))), urlset(url(A, news('2026-06-15T08:00:00+02:00')))],
  [
    'changefreq and priority',
    urlset(url(A, '<changefreq> Daily </changefreq><priority>0,5</priority>')),
    urlset(url(A, '<changefreq>daily</changefreq><priority>0.5</priority>')),
  ],
  ['a text sitemap', `${A} b.pdf\r\n${A}é\r\n`, `${A}%20b.pdf\r\n${A}%C3%A9\r\n`],
])('repairs %s', async (_, before, after) => {
  const box = sandbox({ 'sitemap.xml': before });
  const result = await fix(box.path('sitemap.xml'));
  expect(box.read('sitemap.xml')).toBe(after);
  expect(counts(result, 'error', 'warning')).toEqual({});
});

test.each([
  ['an ambiguous date', urlset(url(A, '<lastmod>03/04/2026</lastmod>'))],
  ['a time without a zone', urlset(url(A, '<lastmod>2026-01-25 10:00:00</lastmod>'))],
  ['a relative URL', urlset(url('/a b'))],
  ['a lone %', urlset(url(`${A}100%`))],
  ['an entity that may be a parameter', urlset(url(`${A}?a=1&lang;b=2`))],
  ['the same in an alternate', urlset(url(A, alternate('en', `${A}?a=1&copy;b=2`)))],
  ['a backslash after the host', urlset(url('https://bücher.example\\a/b c'))],
  ['an unknown entity', urlset(url(`${A}&shop;`))],
  ['a file in another encoding', Buffer.from(`\n${urlset(url(`${A}é`))}`, 'latin1')],
  ['a cut gzip file', gzipSync(`\n${good}`).subarray(0, -4)],
])('leaves %s alone', async (_, content) => {
  const path = sandbox().write('sitemap.xml', content);
  const result = await fix(path);
  expect([readFileSync(path), result.verdict, result.fixes.files]).toEqual([Buffer.from(content), 'fail', []]);
});

test('repairs the children of an index, keeps twins equal and modes as they were, and leaves nothing behind', async () => {
  const box = sandbox({
    'sitemap.xml': index(`${SITE}a.xml.gz`),
    'a.xml': `\n${good}`,
    'a.xml.gz': gzipSync(`\n${good}`),
  });
  chmodSync(box.path('a.xml'), 0o640);
  const untouched = statSync(box.path('sitemap.xml')).mtimeMs;
  expect(counts(await fix(box.dir))).toEqual({});
  expect([box.read('a.xml'), String(gunzipSync(readFileSync(box.path('a.xml.gz'))))]).toEqual([good, good]);
  expect([statSync(box.path('a.xml')).mode & 0o777, statSync(box.path('sitemap.xml')).mtimeMs]).toEqual([
    HAS_MODES ? 0o640 : 0o666,
    untouched,
  ]);
  expect(readdirSync(box.dir)).toHaveLength(3);
});

test.runIf(process.getuid?.() === 0)('root leaves a repaired file to its owner', async () => {
  const path = sandbox().write('sitemap.xml', `\n${good}`);
  chownSync(path, 1234, 5678);
  chmodSync(path, 0o604);
  await fix(path);
  expect(readFileSync(path, 'utf8')).toBe(good);
  expect(statSync(path)).toMatchObject({ uid: 1234, gid: 5678, mode: 0o100604 });
});

test.each([
  ['a.xml', 'a.xml.gz'],
  ['a.xml.gz', 'a.xml'],
])('after a run was killed with %s renamed and %s not, the next one finishes and tidies', async (renamed, waiting) => {
  const stored = (name, text) => (name.endsWith('.gz') ? gzipSync(text) : text);
  const box = sandbox({
    'sitemap.xml': index(SITE + renamed),
    [renamed]: stored(renamed, good),
    [waiting]: stored(waiting, `\n${good}`),
    [`.${waiting}.0123456789ab.tmp`]: stored(waiting, good),
    '.notes.0123456789ab.tmp': 'Not ours.',
  });
  await fix(box.dir, { dryRun: true });
  expect(readdirSync(box.dir)).toHaveLength(5);
  expect(counts(await fix(box.dir))).toEqual({});
  expect([box.read('a.xml'), String(gunzipSync(readFileSync(box.path('a.xml.gz'))))]).toEqual([good, good]);
  expect(readdirSync(box.dir).sort()).toEqual(['.notes.0123456789ab.tmp', 'a.xml', 'a.xml.gz', 'sitemap.xml']);
});

test('a check that is off is not repaired', async () => {
  const box = sandbox({ 'sitemap.xml': urlset(url(`${A}é&`)) });
  await fix(box.dir, { checks: { 'url/unencoded': 'off' } });
  expect(box.read('sitemap.xml')).toBe(urlset(url(`${A}é&amp;`)));
});

test('--dry-run prints the diff, changes nothing and still fails', async () => {
  const before = urlset(url(`${A}&b`));
  const box = sandbox({ 'sitemap.xml': before });
  const { code, stdout } = await box.cli(['lint', 'sitemap.xml', '--fix', '--dry-run']);
  expect([code, box.read('sitemap.xml')]).toEqual([1, before]);
  expect(stdout).toContain(`-  <url><loc>${A}&b</loc></url>\n+  <url><loc>${A}&amp;b</loc></url>`);
});

test('any mix of repairable faults ends clean with every URL, and a second run changes nothing', async () => {
  const box = sandbox();
  const children = fc.shuffledSubarray([
    '<lastmod>2026/1/25</lastmod>',
    '<priority>0,5</priority>',
    '<!-- & -->',
    `<image:image><image:title>R&D</image:title><image:loc>${A}</image:loc></image:image>`,
  ]);
  const entry = fc.tuple(fc.constantFrom('', ' b', '&c', 'é', '&eacute;', '&quot;'), children);
  await fc.assert(
    fc.asyncProperty(fc.array(entry, { minLength: 1, maxLength: 6 }), async (entries) => {
      const path = box.write(
        'sitemap.xml',
        urlset(...entries.map(([tail, rest], i) => url(`${A}${i}${tail}`, ...rest))),
      );
      const result = await fix(path);
      expect([counts(result, 'error', 'warning'), result.totals.urls]).toEqual([{}, entries.length]);
      expect((await fix(path)).fixes.files).toEqual([]);
    }),
    { seed: 1, numRuns: 40 },
  );
});
