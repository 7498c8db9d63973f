import { createCheck } from '../check.js';
import { SITE, url } from '../example.js';
import { withCatalog } from './catalog-example.js';

const CATALOG = `url,status\n${SITE}watches,published\n`;

export const catalogUnknown = createCheck({
  id: 'catalog/unknown',
  title: 'A listed URL has no record',
  severity: 'warning',
  requiredBy: 'house',
  why: 'Either the page is gone and the sitemap still has it, or the catalogue is not the whole site.',
  remedy:
    'Remove the URL from the sitemaps, or add its record. For a section that the catalogue does not cover, turn this check off under "overrides".',
  needs: ['sitemap', 'catalog'],
  failing: withCatalog(CATALOG, url(`${SITE}watches`), url(`${SITE}clocks`)),
  passing: withCatalog(CATALOG, url(`${SITE}watches`)),
  record(fault, report) {
    if (fault.kind !== 'unwanted') return;
    const { record } = fault;
    if (!record) report({ message: 'The catalogue has no record of this page', reason: 'have no record' });
  },
});
