import { listsErrorPage, looksMissing } from '../../model/error-page.js';
import { isIndexable } from '../../model/page.js';
import { createCheck } from '../check.js';
import { audited, html, SOUND } from './page-example.js';

export const pageCanonicalMissing = createCheck({
  id: 'page/canonical-missing',
  title: 'A listed page names no canonical',
  severity: 'info',
  requiredBy: 'house',
  source: 'canonical',
  why: 'Without a canonical, a copy of the page under another address, such as one with a tracking parameter, may be indexed in its place.',
  remedy: 'Add <link rel="canonical"> with the listed URL to the head of the page.',
  needs: ['pages'],
  failing: audited({ 'boots.html': html() }),
  passing: SOUND,
  page(page, report, context) {
    if (!page.html || page.canonicals.length > 0 || page.stray?.canonical) return;
    if (!isIndexable(page) || looksMissing(page)) return;
    if (context.entries.some((entry) => listsErrorPage(entry, context))) return;
    report({ message: 'The page has no canonical link', reason: 'have no canonical' });
  },
});
