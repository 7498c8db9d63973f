import fc from 'fast-check';
import { expect, test } from 'vitest';
import { alternate, EXAMPLE_NOW, url, urlset } from '../../src/checks/example.js';
import { audit } from '../../src/index.js';
import { readResult } from '../../src/results/load.js';
import { mergeResults } from '../../src/results/merge.js';
import { reportSaved } from '../../src/run/report.js';
import { query } from '../support/runs.js';
import { sandbox } from '../support/sandbox.js';
import { alternateTo, canonicalTo, html, ownPage, redirectTo, shop, UK } from '../support/shop.js';

const SECTIONS = ['en', 'de', 'sale'];
const cluster = (link, number) => ['en', 'de'].map((code) => link(code, `${UK}${code}/${number}`));

/** By name, what a page with a path and a number answers. */
const ANSWERS = {
  sound: (path) => ownPage(path),
  linked: (path, number) => ownPage(path, cluster(alternateTo, number).join('')),
  relative: (path, number) => ownPage(path, alternateTo('en-UK', `/en/${number}`)),
  gone: () => ({ status: 404 }),
  moved: () => redirectTo('/en/0'),
  hidden: (path) => ownPage(path, '<meta name="robots" content="noindex">'),
  copy: () => html(canonicalTo(`${UK}sale/0`)),
  empty: () => '',
  soldOut: (path) => ownPage(path, '', `<h1>${path}</h1><p>Sold out for good</p>`),
  guarded: () => ({ status: 401 }),
};

/** By name, the entry of a URL with a number. */
const ENTRIES = {
  plain: (href) => url(href),
  alternates: (href, number) => url(href, ...cluster(alternate, number)),
  badCode: (href) => url(href, alternate('en-UK', href)),
  badDate: (href) => url(href, '<lastmod>yesterday</lastmod>'),
  none: () => '',
};

const page = fc.record({
  answer: fc.constantFrom('sound', 'linked', ...Object.keys(ANSWERS)),
  entry: fc.constantFrom('plain', 'alternates', ...Object.keys(ENTRIES)),
});
const sites = fc.record({
  sections: fc.tuple(...SECTIONS.map(() => fc.array(page, { minLength: 2, maxLength: 25, size: 'max' }))),
  failing: fc.constantFrom(undefined, undefined, ...SECTIONS),
  blocked: fc.constantFrom('/cart', '/de/1', '/sale/'),
});

async function publish({ sections, failing, blocked }) {
  const site = await shop([], UK);
  const entries = SECTIONS.flatMap((section, at) =>
    sections[at].map(({ answer, entry }, number) => {
      const path = `${section}/${number}`;
      site.routes[`/${path}`] = section === failing ? { status: 500 } : ANSWERS[answer](path, number);
      return ENTRIES[entry](UK + path, number);
    }),
  );
  site.routes['/'] = ownPage('');
  site.routes['/sitemap.xml'] = urlset(url(UK), ...entries);
  site.routes['/robots.txt'] = `User-agent: *\nDisallow: ${blocked}\nSitemap: ${UK}sitemap.xml\n`;
  const settings = { now: EXAMPLE_NOW, map: { [UK]: site.url }, maxExamples: 1000, concurrency: 32 };
  return (options) => audit(UK, { ...settings, ...options });
}

/** All of a result but its notes and the wording of its gaps, which name shards. Locales that tie have no order. */
function essentials(result) {
  const { coverage, findings } = result;
  return JSON.parse(
    JSON.stringify({
      ...result,
      notes: [],
      coverage: { ...coverage, skippedChecks: coverage.skippedChecks.filter(({ partly }) => !partly) },
      findings: findings.map((one) => ({ ...one, locales: one.locales.map((each) => JSON.stringify(each)).sort() })),
    }),
  );
}

const ROWS = ['SELECT * FROM pages', 'SELECT * FROM findings ORDER BY "check", url, subject, message, line, "column"'];
const rowsOf = (path) =>
  ROWS.flatMap((sql) => query(path, sql)).map((row) => ({ ...row, checks: row.checks?.split(' ').sort() }));

test('merged shards, a resumed audit and one whole audit agree', { timeout: 180_000 }, async () => {
  const agrees = async (site, count, stopAt, sample) => {
    const run = await publish(site);
    const { dir, path } = sandbox();
    const saving = (name) => ({ sample, format: [`json=${path(`${name}.json`)}`, `sqlite=${path(`${name}.db`)}`] });
    const resume = async () => {
      const stop = new AbortController();
      const onProgress = ({ stage, done }) => stage === 'pages' && done === stopAt && stop.abort();
      await run({ sample, state: dir, signal: stop.signal, onProgress });
      return run({ sample, state: dir });
    };
    const numbers = Array.from({ length: count }, (_, at) => at + 1);
    const shards = numbers.map((n) => run({ shard: `${n}/${count}`, ...saving(n) }));
    const [whole, resumed] = await Promise.all([run(saving('whole')), resume(), ...shards]);
    expect(whole.coverage.pagesChecked).toBeGreaterThan(0);
    expect(essentials(resumed)).toEqual(essentials(whole));

    const fromJson = mergeResults(await Promise.all(numbers.map((n) => readResult(path(`${n}.json`)))));
    expect(essentials(fromJson)).toEqual(essentials(whole));
    const files = numbers.map((n) => path(`${n}.db`));
    expect(await reportSaved(files, [{ name: 'sqlite', path: path('merged.db') }], {})).toEqual(fromJson);
    expect(rowsOf(path('merged.db'))).toEqual(rowsOf(path('whole.db')));
  };
  const [count, stopAt] = [fc.integer({ min: 2, max: 4 }), fc.integer({ min: 1, max: 20 })];
  const property = fc.asyncProperty(sites, count, stopAt, fc.constantFrom('all', 'all', 12), agrees);
  await fc.assert(property, { seed: 1, numRuns: 8, endOnFailure: true });
});

/** The ways in which the later of two runs may look at less than the earlier. */
const NARROWINGS = [
  {},
  { notFoundPhrases: [] },
  { sample: 0 },
  { sample: 8 },
  { shard: '1/2' },
  { include: ['/en/*'] },
  { checks: { 'page/noindex': 'off' } },
  { overrides: [{ urls: ['/de/*'], checks: { 'page/*': 'off' } }] },
];

test('the baseline and --since agree on what is fixed', { timeout: 180_000 }, async () => {
  const seen = { fixed: 0, unchecked: 0 };
  const agrees = async (before, after, narrowing) => {
    const { path } = sandbox();
    const [baseline, earlier, later] = ['known.json', 'earlier.db', 'later.db'].map((name) => path(name));
    const settings = { baseline, notFoundPhrases: ['sold out for good'], maxUnchecked: 100 };
    await (
      await publish(before)
    )({ ...settings, updateBaseline: true, format: `sqlite=${earlier}` });
    const result = await (
      await publish(after)
    )({ ...settings, ...narrowing, since: earlier, format: `sqlite=${later}` });

    const nameOf = ({ check, where, subject }) => [check, where, subject].join(' ');
    const rows = query(later, `SELECT "check", coalesce(url, sitemap) AS "where", subject FROM earlier_findings`);
    expect(result.baseline.examples.map(nameOf).sort()).toEqual(rows.map(nameOf).sort());
    expect(result.since.fixed).toBe(result.baseline.fixed);
    seen.fixed += result.since.fixed;
    seen.unchecked += query(later, 'SELECT id FROM occurrences WHERE earlier').length - rows.length;
  };
  const property = fc.asyncProperty(sites, sites, fc.constantFrom(...NARROWINGS), agrees);
  await fc.assert(property, { seed: 1, numRuns: 14, endOnFailure: true });
  expect(Math.min(seen.fixed, seen.unchecked)).toBeGreaterThan(50);
});
