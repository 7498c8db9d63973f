import { describe, expect, it } from 'vitest';
import { render } from '../../../src/report/html/page.js';
import { CHROMIUM } from '../../support/browser.js';
import { useReportPages } from '../../support/report-page.js';
import { resultOf } from '../../support/results.js';
import { crowdedReport, GONE_SITEMAP, SCREENS } from './crowded-report.js';

describe.skipIf(!CHROMIUM)('the sections of the HTML report', () => {
  const open = useReportPages();

  it('draws errors and warnings apart, each to its own scale, and fits 30 runs on a phone', async () => {
    const trend = Array.from({ length: 30 }, (_, n) => ({
      now: `2026-05-${String(n + 1).padStart(2, '0')}T00:00:00Z`,
      ...{ urls: 9, pagesChecked: 9, errors: n < 29 ? 1 : 4, warnings: 123_456, incomplete: n === 28 },
    }));
    const since = {
      new: 0,
      fixed: 0,
      persisting: 0,
      unchecked: 0,
      accepted: 0,
      now: trend[28].now,
      checks: [],
      examples: [],
    };
    const { page, textsOf } = await open(render(resultOf({ since, trend })), { viewport: SCREENS.phone });
    expect(await textsOf('.trend > p')).toEqual([
      'Errors: 4 now, 1+ last time',
      'Warnings: 123,456 now, 123,456+ last time',
    ]);
    const heights = await page.locator('.trend.error i').evaluateAll((bars) => bars.map((bar) => bar.offsetHeight));
    expect(heights.slice(-2)).toEqual([22, 88]);
    expect([await textsOf('.runs b'), await page.evaluate('document.documentElement.scrollWidth')]).toEqual([[], 390]);
  });

  it('leads from what Google does to exactly those URLs', async () => {
    const { html, urlOf } = await crowdedReport();
    const { page } = await open(html);
    const follow = async (around, link = 'a') => {
      await page.locator('#google').locator(around).locator(link).first().click();
      const urls = await page.locator('#urls tbody th > a').evaluateAll((links) => links.map(({ href }) => href));
      return urls.sort();
    };
    const urls = (...items) => items.map((item) => urlOf(...item)).sort();
    expect(await follow('.card:has-text("Clicks from")')).toEqual(urls([1, 1], [2, 2], [8, 0], [12, 2]));
    expect(await follow('.card:has-text("faulty listed URLs")')).toEqual(urls([1, 1], [2, 2], [12, 2]));
    expect(await follow('tr:has-text("Broken")')).toEqual(urls([1, 1], [2, 2]));
    expect(await follow('.card:has-text("URLs crawled")')).toEqual(urls([0, 5], [1, 5], [2, 5]));
    expect(await follow('tr:has-text("currently not indexed")')).toEqual(urls([8, 1], [9, 1]));
  });

  it('names a sitemap that has gone, but has it in neither the menu nor the tree', async () => {
    const { page, textOf } = await open((await crowdedReport()).html);
    expect(await textOf('#since')).toContain(`${GONE_SITEMAP} is no longer`);
    for (const part of ['[name=sitemap]', '#sitemaps']) {
      const text = await page.locator(part).textContent();
      expect([text.includes('/sitemaps/en-boots.xml'), text.includes(GONE_SITEMAP)]).toEqual([true, false]);
    }
  });

  it("keeps a link's filter that no menu offers, when another menu is used", async () => {
    const { page, textOf } = await open((await crowdedReport()).html, { hash: '#urls?state=checked&google=clicked' });
    await page.getByLabel('Country or language', { exact: true }).selectOption('de-de');
    expect(await textOf('#filter-note')).toContain('de-DE · Checked · With clicks (2 URLs)');
  });
});
