import { counted } from '../../model/wording.js';
import { createCheck } from '../check.js';
import { type CheckExample, SITE } from '../example.js';
import { withExport } from './search-example.js';

const clicksOn = (path: string): CheckExample =>
  withExport({ 'Pages.csv': `Top pages,Clicks,Impressions,CTR,Position\n${SITE}${path},45,900,5%,3.1\n` });

export const searchUnlisted = createCheck({
  id: 'search/unlisted',
  title: 'A page with clicks from Google is in no sitemap',
  severity: 'warning',
  requiredBy: 'house',
  why: 'The page brings visitors, but without a sitemap entry Google learns of its changes late. If the page is gone or has moved, those visits may be lost.',
  remedy:
    'If the URL still has a page, list it. Otherwise see that it redirects to a listed one. An audit fetches each URL, and reports it here only if it still has a page or could not be checked.',
  needs: ['sitemap', 'clicks'],
  failing: clicksOn('straps'),
  passing: clicksOn('watches'),
  unlisted(_url, report, { clicks = 0 }) {
    if (clicks === 0) return;
    report({
      message: `The page had ${counted(clicks, 'click')} from Google, and no sitemap lists it`,
      reason: 'have clicks from Google but no sitemap entry',
    });
  },
});
