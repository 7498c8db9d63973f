import type { SkipReason } from '../../model/generate-result.js';
import { createCheck } from '../check.js';
import { SITE, url } from '../example.js';
import { withCatalog } from './catalog-example.js';

const CATALOG = `url,noindex\n${SITE}watches,no\n${SITE}basket,yes\n`;

/** Worded to follow "is" and "are". Other checks have the other reasons: the status, a query, and the layout. */
const EXCLUSIONS: Partial<Record<SkipReason, [one: string, many: string]>> = {
  noindex: ['noindex', 'noindex'],
  canonical: ['a copy of another page', 'copies of other pages'],
  scheduled: ['not to be published until later', 'not yet published'],
  excluded: ['left out by include, exclude or transform', 'left out by include, exclude or transform'],
  notAPage: ['data or a fragment', 'data or fragments'],
  excludedType: ['of a type that its site does not list', 'of a type that their site does not list'],
  redirect: ['a redirect', 'redirects'],
};

export const catalogExcludedListed = createCheck({
  id: 'catalog/excluded-listed',
  title: 'A page that its record keeps out of the sitemaps is listed',
  severity: 'error',
  requiredBy: 'house',
  why: 'Search engines are sent to a page that they should not index. Its record says that it is noindex, a copy, a redirect or scheduled for later. Or the config excludes the page, or its type for that country.',
  remedy: 'Generate the sitemaps again from the current catalogue, or correct the record.',
  needs: ['sitemap', 'catalog'],
  failing: withCatalog(CATALOG, url(`${SITE}watches`), url(`${SITE}basket`)),
  passing: withCatalog(CATALOG, url(`${SITE}watches`)),
  record(fault, report) {
    if (fault.kind !== 'unwanted') return;
    const { record } = fault;
    const wording = record && EXCLUSIONS[record.reason];
    if (!wording) return;
    const what = record.canonical === undefined ? wording[0] : `a copy of ${record.canonical}`;
    const message =
      record.reason === 'excluded'
        ? `The page of ${record.place} is ${what}`
        : `${record.place} says that this page is ${what}`;
    report({ message, reason: `are ${wording[1]} in the catalogue` });
  },
});
