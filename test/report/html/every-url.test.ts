import { describe, expect, it } from 'vitest';
import { CHROMIUM } from '../../support/browser.js';
import { JAPANESE, SHOP } from '../../support/large-shop.js';
import { auditLargeShop, useReportPages } from '../../support/report-page.js';

describe.skipIf(!CHROMIUM)('the report of 3,000 pages, with 305 missing, 140 noindex and 240 removed', () => {
  const open = useReportPages();
  let audited;
  const openShop = async (settings) => {
    const shop = await (audited ??= auditLargeShop());
    return { ...shop, ...(await open(shop.html, settings)) };
  };

  it('finds a URL however it is typed, and tells a broken one from a sound one and from a stranger', async () => {
    const { search, broken, urlOf } = await openShop();
    for (const query of [JAPANESE, decodeURI(JAPANESE), '革のブーツ'.normalize('NFD'), `${JAPANESE}#reviews`])
      expect(await search(query)).toMatch(/\/ja\/boots\/革のブーツ Error: The page answers 404 Not Found .*Broken 404/);
    expect(await search(broken.at(-1).toUpperCase())).toContain('Error: The page answers 404');
    expect(await search(urlOf(700, 1))).toMatch(/offer-49: It moved.* No findings of its own\. Indexable 200/);
    expect(await search(urlOf(0, 1))).toMatch(/Side effect: The en-GB alternate \S+ answers 404/);
    expect(await search('/fr/outlet/offer-1')).toMatch(/offer-1 Old URL: It moved for good.* ends at \/fr\//);
    expect(await search(`${SHOP}/nowhere`)).toMatch(/No URL matches.*in none of the sitemaps/);
  });

  it('finds by status and by folder', async () => {
    const { search, textOf, shown } = await openShop();
    await search('404');
    // A search picks URLs, so it shows all that is found on those that answer 404.
    expect(await shown()).toEqual([
      'page/status',
      'change/url-drop',
      'change/removed-without-redirect',
      'hreflang/x-default',
    ]);
    expect(await textOf('.health')).toContain('305 broken');
    await search(`${SHOP}/de/hats/*`);
    // Its 50 pages, and the two old URLs that lead there.
    expect(await textOf('#filter-note')).toContain('(52 URLs)');
  });

  it('holds every faulty URL with its fault', async () => {
    const { download } = await openShop();
    const { rows } = await download('#urls');
    const having = (check) => rows.filter(({ checks }) => checks.includes(check)).length;
    expect(rows).toHaveLength(3240);
    expect(['page/status', 'page/noindex', 'change/removed-without-redirect'].map(having)).toEqual([305, 140, 135]);
  });

  it("hands on all of a cause's URLs, by CSV, clipboard or eye", async () => {
    const { page, download, broken, textsOf } = await openShop({ permissions: ['clipboard-read', 'clipboard-write'] });
    const { name, rows } = await download('#list-0');
    expect(name).toBe('page-status-answer-404.csv');
    expect(rows.map(({ url }) => url).sort()).toEqual(broken.toSorted());
    expect(rows[0]).toMatchObject({ status: '404', sitemap: `${SHOP}/sitemaps/en-boots.xml`, line: '4' });

    await page.getByText('Copy 305 URLs').click();
    await page.getByText('Copied').waitFor();
    expect((await page.evaluate('navigator.clipboard.readText()')).trim().split('\n').sort()).toEqual(
      broken.toSorted(),
    );
    for (let n = 0; n < 3; n++) await page.locator('#list-0').getByText('Show more').first().click();
    expect(await textsOf('#list-0 li')).toHaveLength(305);
  });

  it('filters counts and rows by language and by sitemap', async () => {
    const { page, textOf, download } = await openShop();
    await page.getByLabel('Country or language', { exact: true }).selectOption('fr-fr');
    expect(await textOf('#totals')).toMatch(/Errors to fix 112 .* Warnings 34 .* Listed URLs 750 .* 76 broken/);
    expect(await textOf('#priorities li')).toContain('76 URLs answer 404');
    const { rows } = await download('#list-0');
    expect([rows.length, rows.every(({ url }) => url.startsWith(`${SHOP}/fr/`))]).toEqual([76, true]);

    await page.getByText('Clear filters').click();
    expect(await textOf('#totals')).toMatch(/Errors to fix 449 .* Listed URLs 3,000/);
    await page.getByLabel('Sitemap', { exact: true }).selectOption(`${SHOP}/sitemaps/en-boots.xml`);
    expect(await textOf('#list-0 .headline')).toBe('6 URLs answer 404');
  });

  it('keeps the filter and its menus in step through Back and reloading', async () => {
    const { page, textOf } = await openShop();
    const menu = page.getByLabel('Country or language', { exact: true });
    const state = async () => [await menu.inputValue(), await textOf('#list-0 .headline')];
    await menu.selectOption('en-gb');
    await page.goto('about:blank');
    await page.goBack();
    await page.waitForSelector('.is-filtered');
    expect(await state()).toEqual(['en-gb', '77 URLs answer 404']);
    await menu.selectOption('de-de');
    await page.reload();
    await page.waitForSelector('.is-filtered');
    expect(await state()).toEqual(['de-de', '76 URLs answer 404']);
    await page.goBack();
    await expect.poll(state).toEqual(['en-gb', '77 URLs answer 404']);
    await page.goBack();
    await expect.poll(state).toEqual(['', '305 URLs answer 404']);
  });

  it('puts the missing pages first, and leads from each row to its own URLs', async () => {
    const { page, textOf, textsOf, shown } = await openShop();
    expect(await textOf('#priorities li')).toMatch(/305 URLs answer 404.*also clears 915 side effects/);
    expect((await textsOf('#priorities li')).join()).not.toContain('alternate');
    expect(await shown()).not.toContain('hreflang/target-broken');

    await page.locator('#priorities').getByText('140 URLs are noindex').click();
    const list = new URL(page.url()).hash;
    expect(await textsOf(`${list} .message`)).toEqual(Array(10).fill(expect.stringContaining('noindex')));
    const [toolbar, target] = await Promise.all(['#toolbar', list].map((one) => page.locator(one).boundingBox()));
    expect(target.y - toolbar.height).toBeGreaterThanOrEqual(0);
  });

  it('leads from the breakdown and from the matrix to what they count', async () => {
    const { page, textOf, textsOf } = await openShop();
    expect(await textOf('#breakdown tbody tr')).toBe('English (United Kingdom), en-GB 750 638 0 77 35 112');
    await page.locator('#breakdown').getByText('77', { exact: true }).click();
    expect(await textOf('#urls .actions')).toContain('10 of 77 matching');

    await page
      .locator('.matrix tr', { hasText: /^fr-FR/ })
      .getByText('112 faulty')
      .click();
    expect(await textOf('#filter-note')).toMatch(/French \(France\), fr-FR · .*links to en-gb \(112 URLs\)/);
    expect(await textsOf('.effect .headline')).toEqual([
      '77 URLs have an alternate that answers 404 Not Found',
      '35 URLs have an alternate that is noindex',
    ]);
    expect(await textsOf('.cause > summary .headline')).toEqual(
      Array(2).fill('Side effects of pages that the filter leaves out'),
    );
  });

  it('says on paper that a filter is on', async () => {
    const { page, textOf } = await openShop({ hash: '#?severity=warning' });
    await page.emulateMedia({ media: 'print' });
    expect(await textOf('#filter-note')).toContain('Filtered, so this is only a part of the report: Warnings');
    expect(await textOf('#breakdown h2')).toContain('whole site');
  });

  it('cuts off no table on a phone, and labels each value', async () => {
    const { page } = await openShop({ viewport: { width: 390, height: 800 } });
    const tooWide = await page.evaluate(`(() => {
      for (const details of document.querySelectorAll('details')) details.open = true;
      return [document.documentElement, ...document.querySelectorAll('.scroll, .card')]
        .filter((box) => box.scrollWidth > box.clientWidth).map((box) => box.outerHTML.slice(0, 100));
    })()`);
    expect(tooWide).toEqual([]);
    const labels = await page.evaluate(
      `[...document.querySelector('#breakdown tbody tr').querySelectorAll('td')].map((cell) => getComputedStyle(cell, '::before').content)`,
    );
    expect(labels.join()).toBe('"Listed","Indexable","Redirected","Broken","Not indexable","With errors"');
  });

  it('has its summary and first rows without JavaScript', async () => {
    const { textOf, textsOf } = await openShop({ javaScriptEnabled: false });
    expect(await textOf('main')).toMatch(/2,555 indexable.*305 URLs answer 404.*Showing 10 of 305.*en-GB 750 638/);
    expect(await textsOf(':is(button, input, select)')).toEqual([]);
  });
});
