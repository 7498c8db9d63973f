import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { render } from '../../../src/report/html/page.js';
import { readResult } from '../../../src/results/load.js';
import { CHROMIUM } from '../../support/browser.js';
import { audit } from '../../support/commands.js';
import { faultyShop, SHOP, SHOP_NOW } from '../../support/faulty-shop.js';
import { useReportPages } from '../../support/report-page.js';
import { finding, HOSTILE, resultFilledWith, resultOf, sitemapOf } from '../../support/results.js';
import { ROOT, sandbox } from '../../support/sandbox.js';
import { serve } from '../../support/server.js';

const AXE = readFileSync(createRequire(import.meta.url).resolve('axe-core/axe.min.js'), 'utf8');
const SAVED = await readResult(join(ROOT, 'test/fixtures/gate/result-v1.json'));

describe.skipIf(!CHROMIUM)('the HTML report in Chromium', () => {
  const openPage = useReportPages();
  const open = (result, settings) => openPage(render(result), settings);

  it('shows every part of a real audit, and loads nothing', async () => {
    const { routes, previous } = faultyShop();
    const site = await serve(routes);
    const against = sandbox({ 'sitemap.xml': previous }).dir;
    const { page, textOf } = await open(await audit(SHOP, { map: { [SHOP]: site.url }, against, now: SHOP_NOW }));

    expect(await textOf('.verdict')).toMatch(/Failed[^]*350 of 350 pages checked \(100%\)/);
    expect(await textOf('#priorities li:first-child')).toMatch(/All 60 URLs under \/fr\/produits\/\* redirect[^]*17%/);
    expect(await textOf('#changes')).toMatch(/\/stores\/\*\s+12\s+0\s+12\s+0/);
    expect(await textOf('#profile')).toMatch(/301 Moved Permanently\s+60\b[^]*In the future\s+2\b/);
    expect(await textOf('.matrix td.error')).toMatch(/20\s+5 one-way/);
    expect(await page.locator('#sitemaps th.child').count()).toBe(6);
    expect(await page.locator('#coverage').textContent()).toContain('media/unreachable');
  });

  it('searches and filters a result of the first release', async () => {
    const { page, shown, search } = await open(SAVED);
    const all = await shown();
    expect(await search('JOURNAL/story-9')).toMatch(/story-9 Error: .*noindex/);
    await page.getByText('Clear filters').click();
    await page.getByLabel('Level').selectOption('warning');
    expect(await shown()).toEqual(
      SAVED.findings.flatMap(({ check, severity }) => (severity === 'warning' ? check : [])),
    );
    await page.getByText('Clear filters').click();
    expect(await shown()).toEqual(all);
  });

  it.each(['light', 'dark'])('breaks no accessibility rule in %s colours', async (colorScheme) => {
    const { page } = await open(SAVED, { colorScheme });
    await page.getByText('Expand all').click();
    await page.evaluate(AXE);
    const { violations } = await page.evaluate('axe.run()');
    expect(violations.map(({ id, nodes }) => `${id}: ${nodes[0].html}`)).toEqual([]);
  });

  it('fits a phone', async () => {
    const { page } = await open(SAVED, { viewport: { width: 360, height: 700 } });
    await page.getByText('Expand all').click();
    expect(await page.evaluate('document.documentElement.scrollWidth')).toBe(360);
  });

  it('opens every finding for printing, and closes them again', async () => {
    const { page } = await open(SAVED);
    await page.evaluate(
      `addEventListener('beforeprint', () => { window.shut = document.querySelectorAll(':is(.finding, .cause):not([open])').length })`,
    );
    await page.pdf();
    expect([await page.evaluate('window.shut'), await page.locator('.finding[open]').count()]).toEqual([0, 1]);
  });

  it('reads without JavaScript', async () => {
    const { page, shown } = await open(SAVED, { javaScriptEnabled: false });
    expect([(await shown()).length, await page.locator('#filters').isVisible()]).toEqual([
      SAVED.findings.length,
      false,
    ]);
  });

  it('runs no hostile text, even without its content security policy', async () => {
    const { page, search } = await open(resultFilledWith(HOSTILE.join(' ')), { bypassCSP: true });
    await search('<script>');
    expect(await page.locator('.finding:visible').innerText()).toContain('<script>window.ran = 1</script>');
    expect(await page.evaluate('[window.ran, document.scripts.length, document.images.length]')).toEqual([
      undefined,
      2,
      0,
    ]);
  });
});

it('stays under 5 MB however large the result is', () => {
  const range = (length, make) => Array.from({ length }, (_, n) => make(n));
  const long = (n) => `${SHOP}/${n}/${'a'.repeat(2000)}`;
  const example = { message: long(0), url: long(0), sitemap: long(0), excerpt: { text: long(0), start: 5, length: 5 } };
  const lists = {
    examples: range(1000, () => example),
    causes: range(50, (n) => ({ template: long(n), reason: 'redirect', count: 2, urls: 2, example })),
    sitemaps: range(50, (n) => ({ sitemap: `${SHOP}/sitemap-${n}.xml`, count: 1 })),
  };
  const result = resultOf({
    urls: 10_000_000,
    findings: range(80, (n) => finding(`group/${n}`, { count: 100_000, ...lists })),
    sitemaps: range(50_000, (n) => sitemapOf(`${SHOP}/sitemap-${n}.xml`)),
    hreflang: range(10_000, (n) => ({
      from: `a${n % 100}`,
      to: `a${Math.floor(n / 100)}`,
      links: 9,
      missing: 1,
      oneWay: 1,
      unchecked: 1,
    })),
  });
  expect(Buffer.byteLength(render(result))).toBeLessThan(5_000_000);
});
