import { canonicalsOf, isLive } from '../../model/page.js';
import { withoutQuery } from '../../model/url.js';
import { createCheck } from '../check.js';
import { listFirst } from './list-first.js';
import { audited, canonical, html, SOUND } from './page-example.js';

const CARRIERS = { html: '', header: ' (Link header)', script: ' (added by a script)' };
/** How many of the canonicals a baseline keeps, to tell when the fault has changed. */
const STORED = 20;

export const pageCanonicalConflict = createCheck({
  id: 'page/canonical-conflict',
  title: 'A page names several different canonicals',
  severity: 'error',
  requiredBy: 'google',
  source: 'canonical',
  why: 'Canonicals that disagree leave Google to choose a URL by itself.',
  remedy: 'Keep one canonical. The second often comes from a plugin, a theme or a Link header.',
  needs: ['pages'],
  failing: audited({ 'boots.html': html(canonical('boots.html') + canonical('shoes.html')) }),
  passing: SOUND,
  page(page, report) {
    if (canonicalsOf(page).length < 2 || !isLive(page)) return;
    const named = page.canonicals.map(({ carrier, href }) => href + CARRIERS[carrier]);
    const mixed = new Set(page.canonicals.map(({ carrier }) => carrier === 'header')).size > 1;
    report({
      message: `The canonicals disagree: ${listFirst(named)}`,
      reason: mixed ? 'have one canonical in the head and another in a Link header' : 'have canonicals that disagree',
      value: canonicalsOf(page).slice(0, STORED).map(withoutQuery).sort().join(' '),
    });
  },
});
