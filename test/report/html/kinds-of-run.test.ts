import { describe, expect, it, vi } from 'vitest';
import { url, urlset } from '../../../src/checks/example.js';
import { audit, diff, lint } from '../../../src/index.js';
import { render } from '../../../src/report/html/page.js';
import { openRun } from '../../../src/results/run-file/open.js';
import { CHROMIUM } from '../../support/browser.js';
import { SHOP } from '../../support/large-shop.js';
import { auditLargeShop, useReportPages } from '../../support/report-page.js';
import { shopRuns } from '../../support/runs.js';
import { sandbox } from '../../support/sandbox.js';
import { html as pageOf, UK } from '../../support/shop.js';

// As after `npm install --omit=optional`.
const sqlite = vi.hoisted(() => ({ isInstalled: true }));
vi.mock('node:module', async (load) => {
  const real = await load();
  const createRequire = (from) =>
    new Proxy(real.createRequire(from), {
      apply: (require, _, [name]) => require(name === 'libsql' && !sqlite.isInstalled ? './no-such-build.node' : name),
    });
  return { ...real, createRequire };
});

const SMALL = { items: 150, missing: 60, noindex: 20, removed: 0 };

describe.skipIf(!CHROMIUM)('the HTML report', () => {
  const open = useReportPages();

  it('of a sample has one estimate for a fault, says what was drawn, and calls no unchecked page sound', async () => {
    const { html, result } = await auditLargeShop(SMALL, { sample: 100 });
    const { textOf, textsOf } = await open(html);
    const finding = (await textOf('#finding-0')).match(/(?<=≈ |about )[\d.]+%/g);
    expect([...finding, ...(await textsOf('#priorities li:first-child .share'))[0].match(/[\d.]+%/)]).toEqual(
      Array(3).fill(finding[0]),
    );
    expect(await textOf('.alert')).toContain(
      `100 of the 600 listed pages were picked at random, spread over the sections of the site. With their versions in other languages, ${result.coverage.pagesChecked} pages were opened.`,
    );
    const unchecked = await open(html, { hash: '#urls?state=unchecked' });
    expect(await unchecked.textOf('#urls tbody tr')).toContain('not checked, because it is not in the sample');
  });

  it.each([
    [0, 'muted', 'Sitemaps passed, pages not checked'],
    [8, 'accent', 'The sample passed'],
    ['all', 'good', 'Passed'],
  ])('of a sound site with --sample %s has the tone %s', async (sample, tone, words) => {
    const { html } = await auditLargeShop({ items: 15, missing: 0, noindex: 0, removed: 0 }, { sample });
    expect(await (await open(html)).textOf(`.verdict.${tone} strong`)).toBe(words);
  });

  it('of a JSON result says what it lacks, and hides no cause behind a filter', async () => {
    const { result, broken } = await auditLargeShop(SMALL, { maxExamples: 2 });
    const { textOf, search, shown, download } = await open(render(result));
    expect(await textOf('.alert')).toMatch(/does not hold every URL.*made from a JSON result/);
    expect((await download('#list-0')).name).toMatch(/^partial-/);
    expect(await search(`${broken[0]}-x`)).toContain("says nothing of a URL's health");
    expect(await shown()).toContain('page/status');
    expect(await textOf('#list-0')).toMatch(/60 URLs answer 404, in the whole site.*others may match/);
  });

  it('has every finding where SQLite is not installed, and says that it lacks the sound URLs', async () => {
    sqlite.isInstalled = false;
    const { html, broken, urlOf } = await auditLargeShop(SMALL).finally(() => (sqlite.isInstalled = true));
    const { textOf, search, download } = await open(html);
    expect(await textOf('.alert')).toMatch(/lacks the table of all listed URLs.*libsql/);
    expect((await download('#list-0')).rows).toHaveLength(broken.length);
    expect(await search(urlOf(149, 1))).toContain("says nothing of a URL's health");
  });

  it.each([
    ['rows', { rows: 150, otherUrls: 10, bytes: 1e6 }],
    ['bytes', { rows: 1e6, otherUrls: 1e6, bytes: 4500 }],
  ])('past its limit of %s keeps the causes, and calls no URL sound', async (_, room) => {
    const path = sandbox().path('run.db');
    const shape = { ...SMALL, items: 300 };
    const { result, broken } = await auditLargeShop(shape, {
      format: [`sqlite=${path}`],
      checks: { 'hreflang/x-default': 'off' },
    });
    const { file } = openRun(path);
    const html = render(result, undefined, file, room);
    file.close();
    expect(html.match(/(?<="application\/gzip">)[^<]+/g).join('').length).toBeLessThanOrEqual(room.bytes);

    const { textOf, download } = await open(html);
    expect(await textOf('.alert')).toMatch(/lacks \d+ findings and [\d,]+ listed URLs.*at most 500,000 findings/);
    expect(await textOf('.health')).toContain('1,120 indexable 60 broken');
    expect((await download('#list-0')).rows).toHaveLength(broken.length);
    expect((await download('#urls')).rows.filter(({ checks }) => checks === '')).toEqual([]);
  });

  it('of 14 locales prints its matrix whole, in type that can be read', async () => {
    const { html } = await auditLargeShop({ locales: 14, items: 15, missing: 14, noindex: 0, removed: 0 });
    // A4 less its margins.
    const { page } = await open(html, { viewport: { width: 688, height: 1000 } });
    await page.emulateMedia({ media: 'print' });
    const cells = await page.evaluate(`[...document.querySelectorAll('.matrix td')].map((cell) => ({
      fits: cell.scrollWidth <= cell.clientWidth && cell.getBoundingClientRect().right <= 688,
      size: parseFloat(getComputedStyle(cell.querySelector('small') ?? cell).fontSize),
    }))`);
    expect([cells.length, cells.filter(({ fits, size }) => !fits || size < 8)]).toEqual([196, []]);
  });

  it('of a history has the new, the fixed, the trend and the clicks at stake', async () => {
    const runs = await shopRuns();
    const history = runs.path('runs');
    runs.lose(0, 1);
    await runs.audit({ history, now: '2026-06-01T00:00:00Z' });
    runs.lose(1, 2, 3);
    const searchConsole = runs.write('Pages.csv', `Top pages,Clicks\n${UK}p/3,30\n${UK}p/9,70\n`);
    await runs.audit({ history, searchConsole: [searchConsole], format: `html=${runs.path('report.html')}` });
    const { page, textOf, textsOf } = await open(runs.read('report.html'));
    expect(await textOf('#since .figures')).toMatch(/New 2 .* Fixed 1 .* Persisting 1 /);
    expect(await textsOf('.trend b')).toEqual(['2', '3']);
    expect(await textOf('#google')).toMatch(
      /Clicks on faulty listed URLs 30 30% .* Indexable 1 URL 70 70% Broken 1 URL 30 30%/,
    );
    await page.locator('#since .good a').click();
    expect(await textsOf('#since .rows a')).toEqual(['/p/0']);
    await page.locator('#since .error a').click();
    expect(await textsOf('#findings .rows a')).toEqual(['/p/3', '/p/2']);
  });

  it('of a folder names the host that it was checked as', async () => {
    const box = sandbox({ 'dist/sitemap.xml': urlset(url(`${SHOP}/`)), 'dist/index.html': pageOf() });
    await audit(box.path('dist'), { hosting: 'netlify', format: `html=${box.path('report.html')}` });
    expect(await (await open(box.read('report.html'))).textOf('header')).toMatch(/dist was checked as Netlify would/);
  });

  it('does not call a page sound whose fault a baseline accepts', async () => {
    const runs = await shopRuns();
    runs.lose(1);
    const baseline = runs.path('baseline.json');
    await runs.audit({ baseline, updateBaseline: true });
    await runs.audit({ baseline, format: `html=${runs.path('report.html')}` });
    const { search } = await open(runs.read('report.html'));
    expect(await search('/p/1')).toContain('No findings, apart from any that the baseline accepts. Broken 404');
  });

  it('of a diff lists every changed URL', async () => {
    const pages = (from, to) => urlset(...Array.from({ length: to - from }, (_, n) => url(`${SHOP}/p/${from + n}`)));
    const box = sandbox({ 'old.xml': pages(0, 40), 'new.xml': pages(25, 45) });
    await diff(box.path('old.xml'), box.path('new.xml'), { format: `html=${box.path('report.html')}` });
    const { textsOf, download } = await open(box.read('report.html'));
    expect(await textsOf('#changes .headline')).toEqual([
      'Removed from the sitemaps: 25 URLs',
      'Added to the sitemaps: 5 URLs',
    ]);
    expect((await download('#changes')).rows).toHaveLength(25);
  });

  it('shows a URL decoded, but not the spelling that a message asks for', async () => {
    const box = sandbox({ 'sitemap.xml': urlset(`<url><loc>${SHOP}/café</loc></url>`) });
    await lint(box.path('sitemap.xml'), { format: `html=${box.path('report.html')}` });
    const { search } = await open(box.read('report.html'));
    expect(await search('/caf%c3%a9')).toContain(
      `/café Warning: The URL is not percent-encoded. Write "${SHOP}/caf%C3%A9"`,
    );
  });

  it('keeps the text of a sitemap as text, in rows that the script draws and in its CSV', async () => {
    const locs = [
      '=1+1',
      'javascript:window.ran=1',
      '&lt;img src=x onerror="window.ran=1"&gt;',
      `${SHOP}/a%E2%80%AEgpj.exe?b`,
    ];
    const box = sandbox({ 'sitemap.xml': urlset(...locs.map((loc) => `<url><loc>${loc}</loc></url>`)) });
    await lint(box.path('sitemap.xml'), { format: `html=${box.path('report.html')}` });
    const { page, search, download } = await open(box.read('report.html'), { bypassCSP: true });
    expect((await download('#urls')).rows.map((row) => row.url)).toContain("'=1+1");
    expect(await search('<img src=x')).toContain('<img src=x onerror="window.ran=1">');
    expect(await search('gpj')).toContain('/a\\u202egpj.exe');
    await search('window');
    const dangers = `[window.ran, document.images.length, document.querySelectorAll('a:not([href^="#"], [href^=http])').length]`;
    expect(await page.evaluate(dangers)).toEqual([undefined, 0, 0]);
  });
});
