import { isErrorPage } from '../../model/error-page.js';
import { isIndexable } from '../../model/page.js';
import { createCheck } from '../check.js';
import { audited, html } from './page-example.js';
import { continuesList } from './pagination.js';

export const pageUnlisted = createCheck({
  id: 'page/unlisted',
  title: 'An indexable page is in no sitemap',
  severity: 'warning',
  requiredBy: 'house',
  source: 'build',
  why: 'Engines find such a page later, or never, and get no date or alternates for it. The further pages of a list, such as /page/2/, need no entry and are not reported.',
  remedy: 'List the page. If it should not be found, give it a noindex, or a canonical that names the page it copies.',
  needs: ['pages', 'all-pages'],
  failing: audited({ 'boots.html': html(), 'shoes.html': html() }),
  passing: audited({ 'boots.html': html(), 'basket.html': html('<meta name="robots" content="noindex">') }),
  unlisted(_url, report, page) {
    if (!page.html || page.notADocument || !isIndexable(page)) return;
    if (isErrorPage(page) || page.errorSign?.kind === 'empty' || continuesList(page)) return;
    report({ message: 'The page can be indexed, and no sitemap lists it', reason: 'are in no sitemap' });
  },
});
