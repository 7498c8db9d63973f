import { isIndexable, urlKey } from '../../model/page.js';
import { counted } from '../../model/wording.js';
import { createCheck } from '../check.js';
import { SITE } from '../example.js';
import { describeStray, hasOnlyStrayCanonical } from '../page/canonical-in-body.js';
import { audited, html } from '../page/page-example.js';

const LINK = `<link rel="alternate" hreflang="en" href="${SITE}boots.html">`;

export const hreflangInBody = createCheck({
  id: 'hreflang/in-body',
  title: 'hreflang links stand outside the head',
  severity: 'warning',
  requiredBy: 'google',
  source: 'hreflang',
  why: 'Google reads them only in the head, so these tell it nothing.',
  remedy: 'Move the links into the head, or give the alternates in the sitemap.',
  needs: ['pages'],
  failing: audited({ 'boots.html': html('', `<h1>Boots</h1>${LINK}`) }),
  passing: audited({ 'boots.html': html(LINK) }),
  page(page, report, { alternates }) {
    const { stray } = page;
    // page/canonical-in-body has the same cause, and names these too.
    if (!stray || !isIndexable(page) || hasOnlyStrayCanonical(page)) return;
    const counting = new Set([...alternates, ...page.alternates].map(({ href }) => urlKey(href)));
    const lost = stray.alternates.filter(({ href }) => !counting.has(urlKey(href)));
    if (lost.length === 0) return;
    const { place, remedy } = describeStray(stray);
    report({
      message: `The page has ${counted(lost.length, 'hreflang link')} ${place}`,
      reason: `have hreflang links ${place}`,
      remedy,
    });
  },
});
