import { quote } from '../../model/wording.js';
import { createCheck } from '../check.js';
import { type CheckExample, SITE } from '../example.js';
import { withExport } from './search-example.js';

const leftOut = (path: string): CheckExample =>
  withExport({
    'Table.csv': `URL,Last crawled\n${SITE}${path},2026-06-01\n`,
    'Metadata.csv': 'Property,Value\nSitemap,All known pages\nIssue,Crawled - currently not indexed\n',
  });

export const searchNotIndexed = createCheck({
  id: 'search/not-indexed',
  title: 'Google has not indexed a listed page',
  severity: 'warning',
  requiredBy: 'house',
  why: 'Google has decided not to index the page, or has not got to it yet, so it cannot be found in search.',
  remedy:
    'Mend what Google gives as its reason, and validate the fix in Search Console. Unlist a page that is not meant for search.',
  needs: ['sitemap', 'indexing'],
  failing: leftOut('watches'),
  passing: leftOut('basket'),
  listing(_listing, report, { indexed, indexState = '', lastCrawled }) {
    if (indexed !== false) return;
    const crawled = lastCrawled === undefined ? '' : ` (last crawled ${lastCrawled})`;
    report({
      message: `Search Console says ${quote(indexState)}${crawled}`,
      reason: `are reported as ${quote(indexState)}`,
    });
  },
});
