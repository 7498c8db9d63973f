import fc from 'fast-check';
import { expect, test } from 'vitest';
import { alternate, index, SITE, url, urlset } from '../../src/checks/example.js';
import { withSitemaps } from '../../src/sitemaps/read-set.js';
import { sitemapSettings } from '../../src/sitemaps/settings.js';
import { LinkGraph } from '../../src/sitemaps/set/link-graph.js';
import { counts, exampleOf } from '../support/findings.js';
import { lintFolder, lintText } from '../support/lint.js';
import { sandbox } from '../support/sandbox.js';

test('the link graph agrees with a plain search, in one pass or many', async () => {
  const page = fc.nat(12);
  const box = sandbox();
  await fc.assert(
    fc.asyncProperty(
      fc.array(fc.tuple(page, fc.array(page, { maxLength: 4 })), { minLength: 1, maxLength: 20 }),
      async (entries) => {
        box.write(
          'sitemap.xml',
          urlset(...entries.map(([from, links]) => url(SITE + from, ...links.map((to) => alternate('en', SITE + to))))),
        );
        const expected = entries.flatMap(([from, links]) =>
          links.map((to) => {
            const theirs = entries.filter(([other]) => other === to);
            if (to === from || theirs.length === 0) return to === from ? 'self' : 'missing';
            return theirs.some(([, back]) => back.includes(from)) ? 'mutual' : 'one-way';
          }),
        );
        await withSitemaps(
          { contact: { targets: [box.dir], offline: true }, settings: sitemapSettings({}) },
          ({ store, sites }) => {
            for (const graph of [new LinkGraph(store, sites), new LinkGraph(store, sites, 3)]) {
              expect(
                [...store.listings()].flatMap(({ alternates }) => alternates.map((link) => graph.linkOf(link))),
              ).toEqual(expected);
            }
          },
        );
      },
    ),
    { seed: 1, numRuns: 80 },
  );
});

test('two spellings of one URL are one URL', async () => {
  const result = await lintText(urlset(url(`${SITE}caf%C3%A9`), url('https://WWW.shop.example:443/caf%c3%a9')));
  expect([counts(result), result.totals.urls]).toEqual([{ 'url/duplicate': 1 }, 1]);
});

test('a URL in two files, twice in the second, is one finding of each kind', async () => {
  const result = await lintFolder({
    'a.xml': urlset(url(SITE)),
    'b.xml': urlset(url(`${SITE}b`), url(SITE), url(SITE)),
  });
  expect(counts(result)).toEqual({ 'url/duplicate': 1, 'url/multiple-sitemaps': 1 });
  expect(exampleOf(result, 'url/duplicate')).toMatchObject({ line: 5, message: expect.stringContaining('line 4') });
});

test('an archived alternate is a leak and nothing else, under any archive pattern', async () => {
  const live = urlset(url(SITE, alternate('x-default', SITE), alternate('fr', `${SITE}fr/sold`)));
  const sold = urlset(url(`${SITE}fr/sold`, '<priority>0</priority>'));
  expect(counts(await lintFolder({ 'live.xml': live, 'archive12.xml': sold }))).toEqual({ 'archive/leak': 1 });
  expect(counts(await lintFolder({ 'live.xml': live, 'old-1.xml': sold }, { archivePattern: 'old-*.xml' }))).toEqual({
    'archive/leak': 1,
  });
});

test('a set with an unreadable child does not call alternates missing', async () => {
  const entry = url(SITE, alternate('x-default', SITE), alternate('fr', `${SITE}fr/`));
  const result = await lintFolder({ 'sitemap.xml': index(`${SITE}en.xml`, `${SITE}fr.xml`), 'en.xml': urlset(entry) });
  expect(counts(result)).toEqual({ 'file/unreadable': 1 });
});

test('findings fold into causes, and slugs into their parent template', async () => {
  const entries = Array.from({ length: 300 }, (_, i) => [
    url(`${SITE}shop/shoe-${i}/reviews?page=2`),
    url(`${SITE}fr/aide/${i}`),
  ]).flat();
  const result = await lintText(urlset(...entries, url(`${SITE}fr/aide/x?ref=a`)), { maxExamples: 2 });
  expect(result.templates).toEqual([
    { template: `${SITE}fr/aide/*`, urls: 301 },
    { template: `${SITE}shop/*`, urls: 300 },
  ]);
  expect(result.findings.filter(({ severity }) => severity === 'error')).toMatchObject([
    {
      count: 301,
      examples: [{ line: 3 }, { line: 5 }],
      causes: [
        { template: `${SITE}shop/*`, reason: 'have the parameter "page"', urls: 300 },
        { template: `${SITE}fr/aide/*`, reason: 'have the parameter "ref"', urls: 1 },
      ],
    },
  ]);
});

test('the matrix counts the links between locales', async () => {
  const links = (page) => [alternate('en-gb', `${SITE}${page}`), alternate('fr-FR', `${SITE}fr/${page}`)];
  const { hreflang } = await lintFolder({
    'sitemap.xml': urlset(url(`${SITE}a`, ...links('a')), url(`${SITE}b`, ...links('b')), url(`${SITE}fr/a`)),
  });
  expect(hreflang).toContainEqual({ from: 'en-GB', to: 'fr-FR', links: 2, missing: 1, oneWay: 1, unchecked: 0 });
});

test.each([
  ['en-UK', 'en-GB'],
  ['en_us', 'en-US'],
  ['gb-en', 'en-GB'],
  ['jp', 'ja'],
  ['eng', 'en'],
  ['default', 'x-default'],
])('the hreflang code %s suggests %s', async (code, suggestion) => {
  const result = await lintText(urlset(url(SITE, alternate(code, SITE))));
  expect(exampleOf(result, 'hreflang/code').message).toContain(`Did you mean "${suggestion}"?`);
});

test('es-419 is a warning, and scripts and any letter case are fine', async () => {
  const result = await lintText(
    urlset(url(SITE, ...['es-419', 'zh-Hant-TW', 'EN-gb', 'X-Default'].map((code) => alternate(code, SITE)))),
  );
  expect(result.findings).toMatchObject([{ check: 'hreflang/code', severity: 'warning', count: 1 }]);
});

test('allowParameters names a parameter as it is written or decoded, as in generate', async () => {
  const listing = urlset(url(`${SITE}a?f%5B%5D=1`), url(`${SITE}b?g%5B%5D=1`));
  const result = await lintText(listing, { allowParameters: ['f[]'] });
  expect([counts(result), exampleOf(result, 'url/query-string').url]).toEqual([
    { 'url/query-string': 1 },
    `${SITE}b?g%5B%5D=1`,
  ]);
});
