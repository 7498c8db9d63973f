import { describe, expect, it } from 'vitest';
import { render } from '../../../src/report/html/page.js';
import { CHROMIUM } from '../../support/browser.js';
import { useReportPages } from '../../support/report-page.js';
import { resultOf, SHOP } from '../../support/results.js';
import { numbered } from '../../support/shop.js';
import { AXE, crowdedReport, SCREENS } from './crowded-report.js';

/** A4, less its margins. */
const PAPER = { width: 688, height: 1016 };

/** Runs in the page. The boxes whose content sticks out of them, to be cut off or printed over its neighbour. */
function findSpills(root) {
  for (const details of root.querySelectorAll('details')) details.open = true;
  const boxes = [root, ...root.querySelectorAll('.page, .card, .scroll, th, td, dd, summary, .badge, .runs div')];
  return boxes.filter((box) => box.scrollWidth > box.clientWidth + 1).map((box) => box.outerHTML.slice(0, 150));
}

/** The widest that the table of old URLs and the hreflang matrix can be. */
function renderMove() {
  const [url, finalUrl, expectedUrl, suggestedUrl] = numbered(`${SHOP}/${'a-long-name'.repeat(8)}`, 4);
  const figures = { status: 302, hops: 2, clicks: 1_234_567 };
  const old = { url, finalUrl, expectedUrl, suggestedUrl, ...figures, verdict: 'temporary', confidence: 'medium' };
  const codes = [...'abcdefghijklmno'].map((letter) => `d${letter}-DE`);
  const counts = { links: 12_345, missing: 1234, oneWay: 1234, unchecked: 1234 };
  const hreflang = codes.map((to) => ({ from: 'en-GB', to, ...counts }));
  return render(resultOf({ hreflang, oldUrls: { verdicts: { temporary: 1 }, suggested: 1, examples: [old] } }));
}

describe.skipIf(!CHROMIUM)('the layout of the HTML report', () => {
  const openPage = useReportPages();
  const open = async (settings) => openPage((await crowdedReport()).html, settings);

  it.each([
    ['a night', async () => (await crowdedReport()).html],
    ['a move of 15 locales', renderMove],
  ])('of %s cuts off nothing and overprints nothing, at any width or on paper', async (_, make) => {
    const { page } = await openPage(await make());
    // Each layout is at its tightest just above the width at which the next one takes over.
    for (const width of [360, 761, 1001, 1121]) {
      await page.setViewportSize({ width, height: 800 });
      expect([width, await page.locator('html').evaluate(findSpills)]).toEqual([width, []]);
    }
    await page.setViewportSize(PAPER);
    await page.emulateMedia({ media: 'print' });
    expect(await page.locator('html').evaluate(findSpills)).toEqual([]);
  });

  it.each(['tablet', 'phone on its side'])("gives a URL's findings most of the width of a %s", async (screen) => {
    const { page } = await open({ viewport: SCREENS[screen] });
    const { width } = await page.locator('#urls tbody th').first().boundingBox();
    expect(width).toBeGreaterThan(SCREENS[screen].width / 2);
  });

  it('leaves the whole height of a phone on its side to the report', async () => {
    const { page } = await open({ viewport: SCREENS['phone on its side'], hash: '#findings' });
    expect((await page.locator('#findings').boundingBox()).y).toBeLessThan(30);
    await page.locator('#findings').getByText('Menu').click();
    expect((await page.locator('nav').boundingBox()).y).toBeCloseTo(0, -1);
  });

  it('shows on a phone every fault between ten locales, each with both of its languages', async () => {
    const { page, textsOf } = await open();
    const faults = await textsOf('.matrix td small');
    await page.setViewportSize(SCREENS.phone);
    expect(await textsOf('.matrix td small')).toEqual(faults);
    const cells = await page.locator('.matrix tbody tr:first-child td:has(small)').evaluateAll((all) =>
      all.map((cell) => ({
        label: cell.ownerDocument.defaultView.getComputedStyle(cell, '::before').content,
        right: cell.getBoundingClientRect().right,
      })),
    );
    expect(cells.at(-1).label).toBe('"to sv-SE"');
    expect(cells.filter(({ right }) => right > SCREENS.phone.width)).toEqual([]);
  });

  it.each([
    ['phone', 'dark'],
    ['laptop', 'light'],
  ])('breaks no accessibility rule on a %s in %s colours', async (screen, colorScheme) => {
    const { page } = await open({ viewport: SCREENS[screen], colorScheme, hash: '#?severity=error' });
    await page.evaluate(AXE);
    const { violations } = await page.evaluate('axe.run({ resultTypes: ["violations"] })');
    expect(violations.map(({ id, nodes }) => `${id}: ${nodes[0].html}`)).toEqual([]);
  });
});
