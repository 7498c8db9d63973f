import { describe, expect, it } from 'vitest';
import { url, urlset } from '../../../src/checks/example.js';
import { render } from '../../../src/report/html/page.js';
import { CHROMIUM } from '../../support/browser.js';
import { useReportPages } from '../../support/report-page.js';
import { finding, resultOf, SHOP } from '../../support/results.js';
import { readTable, shopRuns } from '../../support/runs.js';
import { numbered, ownPage, redirectTo, UK } from '../../support/shop.js';

/** 30 old URLs, of which 5 have moved, 2 redirect temporarily, and 23 are dead. */
async function auditMove() {
  const runs = await shopRuns();
  for (let n = 0; n < 7; n++) runs.server.routes[`/old/${n}x`] = redirectTo(`/p/${n}`, n < 5 ? 301 : 302);
  const result = await runs.audit({
    against: runs.write('old.txt', numbered(`${UK}old/`, 30).join('x\n') + 'x\n'),
    searchConsole: [runs.write('Pages.csv', `Top pages,Clicks\n${UK}old/20x,70\n${UK}old/29x,700\n${UK}old/6x,5\n`)],
    format: [`html=${runs.path('report.html')}`, `redirects=${runs.path('map.csv')}`],
  });
  return { result, html: runs.read('report.html'), table: readTable(runs.path('map.csv')) };
}

describe.skipIf(!CHROMIUM)('the HTML report', () => {
  const open = useReportPages();

  it('of a move opens for each number those rows of --format redirects, whatever was searched', async () => {
    const { html, table } = await auditMove();
    const { page, textsOf, search, download } = await open(html);
    expect(await textsOf('#changes .legend b')).toEqual(['23', '2', '5']);
    for (const [at, verdict] of ['dead', 'temporary', 'moved'].entries()) {
      await search('/old/1');
      await page.locator('#changes .legend a').nth(at).click();
      const { rows } = await download(new URL(page.url()).hash);
      expect(rows).toEqual(table.filter((row) => row.verdict === verdict));
    }
  });

  it('of a move puts the most clicked first, and finds an old URL by where it leads', async () => {
    const { page, textOf, textsOf, search } = await open((await auditMove()).html);
    expect((await textsOf('#changes tbody th a')).slice(0, 2)).toEqual(['/old/29x', '/old/20x']);
    expect(await textOf('#priorities li:has(.badge.warning)')).toContain('770 clicks');
    await page.locator('#changes').getByText('Show more').first().click();
    expect(await page.locator('#changes .list').first().locator('tbody tr').count()).toBe(23);
    await search('/p/6');
    expect(await textsOf('#changes .headline')).toContain('Old URLs that redirect temporarily: 1');
    expect(await search('/old/6x')).toContain('Old URL: It redirects temporarily; answers 302, and ends at /p/6');
  });

  it('of a night shows what changed on the site', async () => {
    const runs = await shopRuns(0);
    const { routes } = runs.server;
    const publish = (paths, rules, words) => {
      routes['/robots.txt'] = `User-agent: *\n${rules}Sitemap: ${UK}sitemap.xml\n`;
      routes['/sitemap.xml'] = urlset(...paths.map((path) => url(UK + path, '<lastmod>2026-01-05</lastmod>')));
      for (const path of paths) {
        const text = (path === 'a' ? words : `All about ${path}. `).repeat(12);
        routes[`/${path}`] = ownPage(path, '', `<main><h1>About ${path}</h1><p>${text}</p></main>`);
      }
    };
    const history = runs.path('runs');
    publish(['a', 'b', 'c'], `Sitemap: ${UK}help.xml\n`, 'The first words. ');
    routes['/help.xml'] = urlset(url(`${UK}help`));
    await runs.audit({ history, now: '2026-06-01T00:00:00Z' });
    publish(['a', 'b', 'c', 'd', 'e'], 'Disallow: /<b>\n', 'Another text altogether, on straps. ');
    await runs.audit({ history, format: `html=${runs.path('report.html')}` });

    const { page, textOf, textsOf } = await open(runs.read('report.html'));
    expect(await textOf('#since')).toMatch(/URLs added 2 .*URLs removed 1 .*\/help\.xml is no longer/);
    expect(await textsOf('#since .quoted')).toContain('Disallow: /<b>');
    expect(await textOf('#since .dates tbody')).toBe('/sitemap.xml 3 67% 0% 0 1 0');
    await page.locator('#since .figures .card', { hasText: 'URLs added' }).locator('a').click();
    expect(await textsOf('#changes .rows a')).toEqual(['/d', '/e']);
  });

  it('is not green beside errors that persist', async () => {
    const old = finding('a/b', { since: { new: 0, persisting: 1 } });
    const since = { new: 0, fixed: 0, persisting: 1, unchecked: 0, now: '2026-06-01', checks: [], examples: [] };
    const { textOf } = await open(render(resultOf({ findings: [old], failOn: 'new', since })));
    expect(await textOf('.verdict.accent')).toMatch(/Passed, with known errors No new error; 1 error persists/);
  });
});

it('stores a slug once for an old URL and its successor', () => {
  const count = 2000;
  const slugOf = (n) =>
    Math.sin(n + 1)
      .toString(36)
      .slice(3) +
    Math.cos(n + 1)
      .toString(36)
      .slice(3);
  const sizeWith = (successorOf) => {
    const all = Array.from({ length: count }, (_, n) => ({
      url: `${SHOP}/2024/${slugOf(n)}.html`,
      verdict: 'dead',
      suggestedUrl: successorOf(n),
    }));
    const result = resultOf({ oldUrls: { verdicts: { dead: count }, suggested: count, examples: [] } });
    const html = render(result, undefined, { occurrences: () => [], changes: () => [], oldUrls: () => all });
    return html.match(/(?<="application\/gzip">)[^<]+/g).join('').length;
  };
  expect(sizeWith((n) => `${SHOP}/journal/${slugOf(n)}/`)).toBeLessThan(1.1 * sizeWith(() => undefined));
});
