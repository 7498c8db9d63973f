import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { describe, expect, it } from 'vitest';
import { url, urlset } from '../../../src/checks/example.js';
import { diff } from '../../../src/index.js';
import { CHROMIUM } from '../../support/browser.js';
import { useReportPages } from '../../support/report-page.js';
import { sandbox } from '../../support/sandbox.js';
import { FR, numbered, UK } from '../../support/shop.js';
import { followNumbers, listChoices, readErrors } from './in-page.js';
import { HELP, languageOf, makeRichReports } from './rich-reports.js';

const AXE = readFileSync(createRequire(import.meta.url).resolve('axe-core/axe.min.js'), 'utf8');

const toQuery = (filter) => new URLSearchParams(filter).toString();

function stateOf({ checked, final_url: finalUrl, status, indexable }) {
  if (checked === 'no') return 'unchecked';
  return finalUrl ? 'redirected' : status >= 300 ? 'broken' : indexable === 'yes' ? 'indexable' : 'excluded';
}

/** Whether someone who filters the CSV in a spreadsheet would get this row. */
function isWanted(row, filter, pages) {
  const tests = {
    locale: (code) => [row.locale, languageOf(row.url)].some((one) => one?.toLowerCase() === code),
    state: (state) => pages.some((page) => page.url === row.url && stateOf(page) === state),
    query: (text) =>
      [row.check, row.sitemap, row.subject].includes(text) || row.url.startsWith(text.replace(/\*$/, '')),
  };
  return Object.entries(filter).every(([key, value]) => tests[key]?.(value) ?? row[key] === value);
}

describe.skipIf(!CHROMIUM)('the HTML report', () => {
  const open = useReportPages();
  let made;
  const openReport = async (name, settings) => {
    const report = (await (made ??= makeRichReports()))[name];
    return { ...report, ...(await open(report.html, settings)) };
  };

  /** Laying the page out anew after each filter would take most of the time. */
  const openUnseen = async (name) => {
    const report = await openReport(name);
    await report.page.addStyleTag({ content: 'html { display: none }' });
    return report;
  };

  describe.each(['history', 'baseline', 'sample', 'lint', 'project', 'diff'])('of the kind "%s"', (name) => {
    it('opens as many URLs as each number says', async () => {
      const { page } = await openUnseen(name);
      const searches = ['/p/', '/help/', `${FR}p/2`].map((query) => ({ query }));
      const oneOfEachMenu = new Map((await page.evaluate(listChoices)).map((one) => [Object.keys(one)[0], one]));
      const filters = [{}, ...oneOfEachMenu.values(), { faulty: 'yes' }, ...searches];
      const followed = await page.evaluate(followNumbers, filters.map(toQuery));
      expect(followed.length).toBeGreaterThan(3);
      expect(followed.filter(({ says, opens }) => says !== opens)).toEqual([]);
    });

    it('shows under each filter at least the errors that the CSV has for it', async () => {
      const { page, findings, pages } = await openUnseen(name);
      const errors = findings.filter(({ severity, since }) => severity === 'error' && !/fixed|unchecked/.test(since));
      const choices = await page.evaluate(listChoices);
      const pairs = choices.flatMap((one, at) => choices.slice(0, at).map((other) => ({ ...one, ...other })));
      const words = errors.flatMap(({ check, url, subject, sitemap }) => [
        check,
        sitemap,
        url,
        url.replace(/[^/]*$/, '*'),
        subject.startsWith('http') && subject,
      ]);
      const searches = [...new Set(words)].filter((query) => query?.length > 1).map((query) => ({ query }));
      const wanted = [...choices, ...pairs, ...searches]
        .map((filter) => ({
          filter: toQuery(filter),
          inCsv: errors.filter((row) => isWanted(row, filter, pages)).length,
        }))
        .filter(({ inCsv }) => inCsv > 0);
      const shown = await page.evaluate(readErrors, ['', ...wanted.map(({ filter }) => filter)]);
      expect([shown.shift(), wanted.length > 2]).toEqual([errors.length, true]);
      expect(wanted.map((one, at) => ({ ...one, shown: shown[at] })).filter((one) => one.shown < one.inCsv)).toEqual(
        [],
      );
    });
  });

  it('breaks no accessibility rule in light or dark colours, with a search on', async () => {
    const { page, search } = await openReport('history');
    await search('/help/');
    await page.evaluate(AXE);
    const inLight = await page.evaluate('axe.run()');
    await page.emulateMedia({ colorScheme: 'dark' });
    const inDark = await page.evaluate(`axe.run({ runOnly: ['color-contrast', 'link-in-text-block'] })`);
    const violations = [...inLight.violations, ...inDark.violations];
    expect(violations.flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html}`))).toEqual([]);
  });

  it('keeps a language whole after one of its hreflang findings was fixed', async () => {
    const { textsOf } = await openReport('history');
    expect((await textsOf('#breakdown tbody th')).filter((label) => !label.includes('.xml')).sort()).toEqual([
      'English (United Kingdom), en-GB',
      'French (France), fr-FR',
      'German (Germany), de-DE',
    ]);
  });

  it('shows under an index what its sitemaps have', async () => {
    const { page, textOf } = await openReport('baseline');
    await page.getByLabel('Sitemap', { exact: true }).selectOption(`${UK}sitemap.xml`);
    expect(await textOf('#totals')).toMatch(/Listed URLs 18 /);
  });

  it('leads with an unlisted page that has the most clicks', async () => {
    const { textOf, download } = await openReport('history');
    expect(await textOf('#urls tbody tr')).toMatch(/\/secret .*Not listed .*9,000 2026-06-12/);
    expect((await download('#urls')).rows[0]).toMatchObject({ url: `${UK}secret`, clicks: '9000', crawls: '1' });
  });

  it('ties the loss of a section to its URLs', async () => {
    const { page, search, textOf, download } = await openReport('history');
    expect(await search(HELP[4])).toMatch(/Error: New 13 of the 14 URLs.* under \S+\/help\/\* are gone/);
    await search('/help/');
    expect(await textOf('#totals')).toMatch(/Errors to fix 1 /);
    await page.getByText('Clear filters').click();
    const { rows } = await download(
      await page.locator('.finding', { hasText: 'change/url-drop' }).evaluate((box) => {
        box.open = true;
        return `#${box.id}`;
      }),
    );
    expect(rows.map(({ url }) => url).sort()).toEqual(HELP.slice(1).sort());
  });

  it('ties the loss of half a site to its URLs', async () => {
    const pages = numbered(`${UK}p/`, 10).map((address) => url(address));
    const box = sandbox({ 'old/sitemap.xml': urlset(...pages), 'new/sitemap.xml': urlset(...pages.slice(0, 2)) });
    const format = [`html=${box.path('report.html')}`];
    await diff(box.path('old'), box.path('new'), { maxDrop: 100, maxRemoved: 50, format });
    const { search } = await open(box.read('report.html'));
    expect(await search(`${UK}p/7`)).toMatch(/Error: 8 of the 10 live URLs.* are gone/);
  });

  it('shows a fault at both ends of a link, and counts each page once', async () => {
    const { search, textOf } = await openReport('history');
    expect(await search(`${FR}p/2`)).toMatch(/Error on \S+www.shop.example\/p\/2: .* does not name this URL in return/);
    expect(await textOf('#totals')).toMatch(/Errors to fix 1 .* Listed URLs 1 /);
    expect(await search(`${UK}p/4`)).toMatch(/Error on \S+\/p\/3: New The URL redirects/);
    expect(await search(`${UK}original`)).toMatch(
      /No sitemap that was read lists.*Error on \S+\/copy: New The canonical is/,
    );
    expect(await search(`${UK}faq`)).toMatch(/Old URL \S+\/help\/q0: It moved for good/);
  });

  it('finds a state by its name, and a URL by another spelling', async () => {
    const { search, textsOf } = await openReport('history');
    await search('Broken');
    expect(await textsOf('#urls tbody th > a')).toEqual([`${UK}p/0`, `${UK}offer`, `${UK}relative`]);
    await search('not indexable /de/');
    expect(await textsOf('#urls tbody th > a')).toEqual([`${UK}de/p/1`]);
    const spellings = {
      'https://www.shop.example': UK,
      'shop.example': UK,
      'http://shop.example/terms': `${UK}terms/`,
      [`${UK}p/0/?utm_source=mail&gclid=1`]: `${UK}p/0`,
      '/offer.html': `${UK}offer`,
    };
    for (const [typed, listed] of Object.entries(spellings)) {
      await search(typed);
      expect(await textsOf('#answer tbody th > a')).toEqual([listed]);
    }
    expect(await search(`${UK}p/0?colour=red`)).toContain('No URL matches');
  });

  it('offers only the sitemaps of this run, and names the check of each fixed finding', async () => {
    const { page, download } = await openReport('history');
    expect((await page.evaluate(listChoices)).map(({ sitemap }) => sitemap)).not.toContain(`${UK}help.xml`);
    await page.locator('#since .good a').click();
    const { rows } = await download(new URL(page.url()).hash.split('?')[0]);
    expect(rows).toContainEqual(
      expect.objectContaining({ url: `${UK}p/9`, check: 'hreflang/return-link', severity: 'error', since: 'fixed' }),
    );
  });

  it('names the setting that mends a cause wherever the cause shows', async () => {
    const { search, textOf, download } = await openReport('project');
    const fix = /astro\.config\.mjs:5 \(Astro\): .*trailingSlash/;
    expect(await textOf('#priorities li')).toMatch(fix);
    expect(await textOf('#finding-0')).toMatch(fix);
    expect((await download('#list-0')).rows[0].fix).toMatch(fix);
    expect((await download('#urls')).rows[0].fix).toMatch(fix);
    expect(await search('/a')).toMatch(fix);
  });

  it('leads from the false dates to their pages, and has dates and redirects in the CSV of URLs', async () => {
    const { page, textsOf, download } = await openReport('history');
    const { rows } = await download('#urls');
    const rowOf = (address) => rows.find(({ url }) => url === address);
    expect(rowOf(`${UK}p/8`)).toMatchObject({ change: 'modified', lastmod: '2026-06-10' });
    expect(rowOf(`${FR}p/2`)).toMatchObject({ checks: '', named_by: 'hreflang/return-link' });
    expect(rowOf(HELP[0])).toMatchObject({ change: 'moved', old_url_verdict: 'moved', final_url: `${UK}faq` });
    expect(rowOf(`${UK}guides/leather-care`)).toMatchObject({ suggested_url: `${UK}leather-care` });
    for (const [at, path] of ['p/6', 'p/8'].entries()) {
      await page.locator('.dates a').nth(at).click();
      expect(await textsOf('#urls tbody th > a')).toEqual([UK + path]);
    }
  });
});
