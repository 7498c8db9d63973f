import { isIndexable } from '../../model/page.js';
import { createCheck } from '../check.js';
import { servedByRule } from '../hosting/rule.js';
import { audited, SOUND } from './page-example.js';

export const pageEmpty = createCheck({
  id: 'page/empty',
  title: 'A listed page has no content at all',
  severity: 'error',
  requiredBy: 'google',
  source: 'statuses',
  why: 'It answers with no bytes, or only white space. Google treats such a page as missing, and visitors get a blank screen.',
  remedy:
    'Find out why nothing is written for the page; often its template is missing or fails. If it is not meant to exist, take the URL out of the sitemap.',
  needs: ['pages'],
  failing: audited({ 'boots.html': { description: 'a file of 0 bytes', make: () => '' } }),
  passing: SOUND,
  page(page, report) {
    if (page.errorSign?.kind !== 'blank' || !isIndexable(page)) return;
    const fault = page.inFolder ? "The page's file is empty" : `The page answers ${page.status} with an empty body`;
    report({ message: fault + servedByRule(page), reason: 'have no content at all' });
  },
});
