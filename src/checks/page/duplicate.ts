import { looksMissing } from '../../model/error-page.js';
import { isIndexable, type Page } from '../../model/page.js';
import { formatNumber, quote } from '../../model/wording.js';
import { createCheck } from '../check.js';
import { type CheckExample, SITE, url } from '../example.js';
import type { Detail } from '../report.js';
import { audited, html } from './page-example.js';

/** A few equal pages are placeholders or untranslated copies. Many suggest a cookie or login wall. */
export const MANY_COPIES = 10;

function products(description: string, body: (number: number) => string): CheckExample {
  const numbers = Array.from({ length: MANY_COPIES }, (_, number) => number);
  const files = numbers.map(
    (number) => [`p/${number}.html`, { description, make: () => html('', body(number)) }] as const,
  );
  return audited(
    Object.fromEntries(files),
    numbers.map((number) => url(`${SITE}p/${number}.html`)),
  );
}

export const pageDuplicate = createCheck({
  id: 'page/duplicate',
  title: 'Many listed URLs give the same page',
  severity: 'warning',
  requiredBy: 'google',
  source: 'canonical',
  why: `${MANY_COPIES} or more URLs have one title and text, and name no other canonical. Google keeps one of them at most. Often a cookie, age or login wall stands before the real pages, and Googlebot does not get past it.`,
  remedy:
    'Serve each URL its own content to a visitor without cookies, and lay any consent form over it. If the pages really are copies, list one and make it their canonical.',
  needs: ['pages', 'copies'],
  failing: products('the same cookie wall', () => '<h1>Accept cookies to go on</h1>'),
  passing: products('a product of its own', (number) => `<h1>Watch ${number}</h1>`),
  page(page, report, { copies }) {
    if (copies && copies.count >= MANY_COPIES && mayBeCopy(page))
      report(describeCopy(page, copies.count, copies.first()));
  },
});

export function mayBeCopy(page: Page): page is Page & { textDigest: string } {
  return page.textDigest !== undefined && isIndexable(page) && !looksMissing(page);
}

export function describeCopy(page: Pick<Page, 'url' | 'title' | 'shell'>, count: number, first: string): Detail {
  const titled = page.title ? `, titled ${quote(page.title)}` : '';
  return {
    message: `${formatNumber(count)} listed URLs give the same page${titled}${first === page.url ? '' : `. The first is ${first}`}`,
    reason: `give one and the same page${titled}`,
    remedy: page.shell && 'The pages are empty until their scripts run. Audit them with --render.',
  };
}
