import { createCheck } from '../check.js';
import { SITE, url } from '../example.js';
import { withCatalog } from './catalog-example.js';

const CATALOG = `url,status\n${SITE}watches,published\n${SITE}recalled,deleted\n`;

export const catalogRemovedListed = createCheck({
  id: 'catalog/removed-listed',
  title: 'An unpublished or deleted page is listed',
  severity: 'error',
  requiredBy: 'house',
  why: 'The sitemap sends search engines to a page that the catalogue has withdrawn. They find an error, or content that should not be public.',
  remedy: 'Generate the sitemaps again from the current catalogue, or correct the status of the record.',
  needs: ['sitemap', 'catalog'],
  failing: withCatalog(CATALOG, url(`${SITE}watches`), url(`${SITE}recalled`)),
  passing: withCatalog(CATALOG, url(`${SITE}watches`)),
  record(fault, report) {
    if (fault.kind !== 'unwanted') return;
    const { record } = fault;
    if (record?.reason !== 'deleted' && record?.reason !== 'unpublished') return;
    const { place, reason } = record;
    report({ message: `${place} says that this page is ${reason}`, reason: `are ${reason} in the catalogue` });
  },
});
