import { describe, expect, it } from 'vitest';
import { CHROMIUM } from '../../support/browser.js';
import { useReportPages } from '../../support/report-page.js';
import { crowdedReport, SCREENS } from './crowded-report.js';

/** Runs in the page. Whether the element lies between the bars; of one that is taller, whether a part does. */
function isInSight(element) {
  const { ownerDocument: document } = element;
  const edgeOf = (id) => document.getElementById(id).getBoundingClientRect();
  const isInBar = element.closest('#toolbar') !== null;
  const from = isInBar ? 0 : Math.max(0, edgeOf('toolbar').bottom);
  const to = (!isInBar && edgeOf('filter-note').top) || document.defaultView.innerHeight;
  const { top, bottom, height } = element.getBoundingClientRect();
  return height > (to - from) / 2 ? bottom > from && top < to : height > 0 && top >= from - 1 && bottom <= to + 1;
}

/** Pages scroll by whole pixels. */
const near = (top) => expect.closeTo(top, -0.5);

describe.skipIf(!CHROMIUM)('moving about the HTML report', () => {
  const openPage = useReportPages();
  async function open(settings) {
    const report = await openPage((await crowdedReport()).html, { viewport: SCREENS.laptop, ...settings });
    const { page } = report;
    return {
      ...report,
      focused: page.locator(':focus'),
      hasFocus: (selector) => page.evaluate(`document.activeElement.closest('${selector}') !== null`),
      topOf: async (selector) => (await page.locator(selector).first().boundingBox()).y,
      enter: (selector) => page.locator(selector).first().press('Enter'),
    };
  }

  it('takes the focus to each section, and back to the toolbar', async () => {
    const { page, enter, hasFocus, focused } = await open();
    const places = await page.locator('nav a').evaluateAll((links) => links.map(({ hash }) => hash));
    expect(places).toHaveLength(11);
    for (const place of places) {
      await enter(`nav [href="${place}"]`);
      await page.keyboard.press('Tab');
      expect([place, await hasFocus(place), await focused.evaluate(isInSight)]).toEqual([place, true, true]);
      await page.keyboard.press('Enter');
      await page.keyboard.press('Tab');
      expect(await hasFocus('nav')).toBe(true);
    }
  });

  it.each(Object.keys(SCREENS))('shows the remedy and the headline of every cause on a %s', async (screen) => {
    const { page, hasFocus } = await open({ viewport: SCREENS[screen], hash: '#?severity=error' });
    const causes = await page.locator('.cause:not([hidden])').evaluateAll((lists) => lists.map(({ id }) => `#${id}`));
    expect(causes.length).toBeGreaterThan(4);
    for (const cause of causes) {
      await page.evaluate(`location.hash = '${cause}?severity=error'`);
      const remedy = page.locator(`${cause} .to-fix, .finding:has(${cause}) .remedy p`).last();
      const inSight = [remedy, page.locator(`${cause} > summary`)].map((part) => part.evaluate(isInSight));
      expect([cause, ...(await Promise.all(inSight)), await hasFocus(cause)]).toEqual([cause, true, true, true]);
    }
  });

  it('stands still while the toolbar is used', async () => {
    const { page, enter, topOf, textOf, hasFocus } = await open();
    await enter('nav [href="#urls"]');
    const top = await topOf('#urls');
    await page.locator('nav a').last().focus();
    await page.keyboard.press('Tab');
    await page.keyboard.type('boots');
    await expect.poll(() => textOf('#filter-note')).toContain('“boots”');
    expect(await topOf('#urls')).toEqual(near(top));
    await page.keyboard.press('Tab');
    await page.keyboard.press('ArrowDown');
    await expect.poll(() => textOf('#filter-note')).toContain('·');
    expect(await topOf('#urls')).toEqual(near(top));
    await enter('#filter-note button');
    expect([await topOf('#urls'), await hasFocus('#filters')]).toEqual([near(top), true]);
  });

  it('stays in a section that a filter empties', async () => {
    const { page, enter, search } = await open();
    await enter('nav [href="#breakdown"]');
    await page.evaluate('scrollBy(0, -900)');
    await search('no-such-page');
    expect(await page.locator('#no-finding').evaluate(isInSight)).toBe(true);
  });

  it.each(['phone', 'laptop'])('goes to the answer on Enter in the search box of a %s', async (screen) => {
    const { page, hasFocus } = await open({ viewport: SCREENS[screen], hash: '#coverage' });
    await page.getByRole('searchbox').fill('boots');
    await page.keyboard.press('Enter');
    const first = page.locator('#answer tbody a').first();
    expect([await hasFocus('#answer'), await first.evaluate(isInSight)]).toEqual([true, true]);
  });

  it('returns to the link on Back, and to its filter and place on Forward', async () => {
    const { page, enter, topOf, focused } = await open();
    const link = '#breakdown a[href*="state=broken"]';
    await page.locator(link).first().focus();
    const state = async (part) => [await topOf(part), await page.locator('#filter-note').isVisible()];
    const left = await topOf(link);
    await enter(link);
    const reached = await topOf('#urls');
    await page.goBack();
    await expect.poll(() => state(link)).toEqual([near(left), false]);
    await expect.poll(() => focused.getAttribute('href')).toContain('state=broken');
    await page.goForward();
    await expect.poll(() => state('#urls')).toEqual([near(reached), true]);
  });

  it('takes off a filter that hides where a link leads, in one step of the history', async () => {
    const { page, enter, focused } = await open({ hash: '#since?severity=error' });
    await enter('#since a[href^="#finding-"]');
    expect([await focused.innerText(), await focused.evaluate(isInSight)]).toEqual([
      expect.stringContaining('Warning'),
      true,
    ]);
    await page.goBack();
    expect(new URL(page.url()).hash).toBe('#since?severity=error');
  });

  it('goes on with the first new row after "Show more"', async () => {
    const { page, enter } = await open();
    await enter('#page-rows [data-action=more]');
    await page.keyboard.press('Tab');
    const next = page.locator('#page-rows tbody tr').nth(10).locator(':focus');
    expect(await next.evaluate(isInSight)).toBe(true);
  });

  it.each([
    ['tablet', 'Shift+Tab'],
    ['phone on its side', 'Tab'],
  ])('never hides the focus behind a bar on a %s, with %s', async (screen, key) => {
    const { page } = await open({
      viewport: SCREENS[screen],
      hash: `#${key === 'Tab' ? 'priorities' : 'breakdown'}?severity=error`,
    });
    await page.evaluate(`window.stops = []; addEventListener('keyup', ({ key, target }) => {
      if (key === 'Tab') stops.push((${isInSight})(target) && getComputedStyle(target).outlineStyle === 'solid' || target.outerHTML.slice(0, 80));
    })`);
    for (let n = 0; n < 60; n++) await page.keyboard.press(key);
    expect(await page.evaluate('stops')).toEqual(Array(60).fill(true));
  });
});
