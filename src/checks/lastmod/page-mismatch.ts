import { DAY, formatDay } from '../../model/dates.js';
import { looksMissing } from '../../model/error-page.js';
import { parseLenientDate } from '../../model/lenient-date.js';
import { isIndexable } from '../../model/page.js';
import { counted } from '../../model/wording.js';
import { createCheck } from '../check.js';
import { type CheckExample, SITE, url } from '../example.js';
import { audited, html } from '../page/page-example.js';

/** Room for a sitemap that is built once a week. */
const FAR = 7 * DAY;

const dated = (lastmod: string): CheckExample =>
  audited({ 'boots.html': html('<meta property="article:modified_time" content="2025-03-01T09:30:00Z">') }, [
    url(`${SITE}boots.html`, `<lastmod>${lastmod}</lastmod>`),
  ]);

export const lastmodPageMismatch = createCheck({
  id: 'lastmod/page-mismatch',
  title: "lastmod is far from the page's own date of change",
  severity: 'info',
  requiredBy: 'google',
  source: 'build',
  why: "The date in the sitemap is more than a week from the one in the page's meta tags or JSON-LD. Google uses lastmod only while it proves true.",
  remedy: "Take both dates from the time when the page's content last changed.",
  needs: ['pages', 'modified'],
  failing: dated('2026-06-01'),
  passing: dated('2025-03-01'),
  page(page, report, { lastmod }) {
    const own = page.modified === undefined ? undefined : parseLenientDate(page.modified);
    // Builders write the year 1 or 1970 where they know no date.
    if (lastmod === undefined || !own || own.guessed === 'order' || own.start < DAY) return;
    const gap = Math.max(lastmod - own.end, own.start - lastmod);
    if (gap <= FAR || !isIndexable(page) || looksMissing(page)) return;
    const side = lastmod > own.end ? 'later' : 'earlier';
    const day = formatDay(lastmod);
    report({
      message: `lastmod is ${day}, ${counted(Math.round(gap / DAY), 'day')} ${side} than the page's own ${own.text}`,
      reason: `have a lastmod far ${side} than the page's own date`,
    });
  },
});
