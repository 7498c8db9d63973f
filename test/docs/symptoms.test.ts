import { describe, expect, test } from 'vitest';
import { url, urlset } from '../../src/checks/example.js';
import { crawl } from '../../src/checks/logs/log-example.js';
import { numbered, ownPage, shop, UK } from '../support/shop.js';
import { zip } from '../support/workbook.js';
import { HAS_SHELL } from '../support/system.js';
import { blocksOf, textOf } from './blocks.js';
import { terminal } from './guide.js';
import { type Cause, FETCH_CAUSES, FILE_CAUSES, INDEX_CAUSES, PAGE_CAUSES } from './symptom-causes.js';

const PAGE = 'docs/symptoms.md';

/** Each row of the table under a heading: its first cell, and the checks in its last. */
function rowsOf(heading: string): { label: string; checks: string[] }[] {
  const section = textOf(PAGE)
    .split(/^#+ /m)
    .find((text) => text.startsWith(heading));
  const rows = [...section.matchAll(/^\| (.*?) +\|(?:.*\|)? (`.*`) +\|$/gm)];
  return rows.map(([, label, checks]) => ({ label, checks: checks.replaceAll('`', '').split(', ') }));
}

function expectEveryRowPlanted(heading: string, causes: Cause[]): void {
  const rows = rowsOf(heading);
  const planted = causes.flatMap(([start, checks]) => {
    const row = rows.find(({ label }) => label.startsWith(start));
    return checks.split(' ').map((check) => `${row?.label}: ${check}`);
  });
  expect(planted).toEqual(rows.flatMap(({ label, checks }) => checks.map((check) => `${label}: ${check}`)));
}

/** A reader whose site is sound but for these routes. `run` gives what the command under a heading prints. */
async function readerOf(routes: object) {
  const site = await shop([''], UK);
  Object.assign(site.routes, routes);
  const { box, env, run } = terminal({ [UK]: site });
  await run('npm install');
  const commandOf = (heading: string) => blocksOf(PAGE).find((block) => block.heading.startsWith(heading)).body;
  return { box, env, run: async (heading: string) => (await run(commandOf(heading))).output };
}

describe.runIf(HAS_SHELL)(PAGE, () => {
  describe.each([
    ["Couldn't fetch", FETCH_CAUSES],
    ['Other errors', FILE_CAUSES],
    ['Success, but', INDEX_CAUSES],
  ])('%s', (heading, causes) => {
    test('has a planted cause for each check of each row', () => expectEveryRowPlanted(heading, causes));

    test.each(causes)('%s: %s', async (_, checks, routes) => {
      const output = await (await readerOf(routes)).run(heading);
      for (const check of checks.split(' ')) expect(output).toContain(`[${check}]`);
    });
  });

  test('gives no verdict behind a firewall, and says why', async () => {
    const { run } = await readerOf({ '/sitemap.xml': { status: 403, headers: { 'cf-mitigated': 'challenge' } } });
    expect(await run("Couldn't fetch")).toMatch(/^Incomplete .*a firewall challenged[^]*No verdict/m);
  });

  test('finds nothing on a sound site', async () => {
    expect(await (await readerOf({})).run("Couldn't fetch")).toMatch(/^Checked .* 1 entry[^]*Passed/);
  });

  test.each([
    ['Googlebot got 403', crawl(12, '/sitemap.xml', 403)],
    ['Googlebot did not ask', crawl(12, '/')],
  ])('says from the log that %s', async (words, log) => {
    const { box, run } = await readerOf({});
    box.write('access.log', log);
    const output = await run('If the command');
    expect(output).toContain(words);
    for (const check of rowsOf('If the command').flatMap(({ checks }) => checks))
      expect(output).toContain(`[${check}]`);
  });

  test('finds each reason of the Page indexing report on its own page', async () => {
    expectEveryRowPlanted('Reasons', PAGE_CAUSES);
    const pages = Object.assign({}, ...PAGE_CAUSES.map(([, , routes]) => routes));
    const { box, env, run } = await readerOf({
      ...pages,
      '/robots.txt': `User-agent: *\nDisallow: /cart\nSitemap: ${UK}sitemap.xml\n`,
      '/sitemap.xml': urlset(...['/', ...Object.keys(pages)].map((path) => url(UK + path.slice(1)))),
    });
    env.GUIDE_FLAGS = '--rate 1000 --format text --format ndjson=found.ndjson';
    const output = await run('Reasons');
    const found = box
      .read('found.ndjson')
      .trim()
      .split('\n')
      .map((line) => JSON.parse(line));
    for (const [reason, checks, routes] of PAGE_CAUSES) {
      const own = found.filter((row) => row.url && new URL(row.url).pathname in routes).map((row) => row.check);
      expect(own, reason).toEqual(expect.arrayContaining(checks.split(' ')));
      for (const check of checks.split(' ')) expect(output).toContain(check);
    }
    env.GUIDE_FLAGS = '';
    expect(await run('One URL')).toContain('page/redirect');
  });

  test('rules out the technical causes of a page that is not indexed', async () => {
    const paths = numbered('p/', 20);
    const { box, env, run } = await readerOf({
      ...Object.fromEntries(paths.map((path) => [`/${path}`, ownPage(path)])),
      '/sitemap.xml': urlset(
        ...['', ...paths].map((path) => url(UK + path, `<lastmod>2026-06-01T10:00:00Z</lastmod>`)),
      ),
    });
    const sheets = {
      'Table.csv': `URL,Last crawled\n${UK}p/0,2026-06-01\n`,
      'Metadata.csv': 'Property,Value\nIssue,Crawled - currently not indexed\n',
    };
    box.write('not-indexed.zip', zip(sheets));
    box.write('access.log', crawl(12, '/p/1', 500));
    env.GUIDE_FLAGS = '--rate 1000';
    const output = await run('Discovered');
    const checks = rowsOf('Discovered').flatMap((row) => row.checks);
    expect(checks).toContain('search/not-indexed');
    for (const check of checks) expect(output).toContain(`[${check}]`);
  });
});
