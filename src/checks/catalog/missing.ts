import { createCheck } from '../check.js';
import { SITE, url } from '../example.js';
import { withCatalog } from './catalog-example.js';

const CATALOG = `url,status\n${SITE}watches,published\n${SITE}straps,published\n`;

export const catalogMissing = createCheck({
  id: 'catalog/missing',
  title: 'A published page is in no sitemap',
  severity: 'warning',
  requiredBy: 'house',
  why: 'Search engines find an unlisted page late, or never if few links lead to it.',
  remedy: 'Generate the sitemaps again. If the page should stay out of search, mark its record noindex or unpublished.',
  needs: ['sitemap', 'catalog', 'absent-records'],
  failing: withCatalog(CATALOG, url(`${SITE}watches`)),
  passing: withCatalog(CATALOG, url(`${SITE}watches`), url(`${SITE}straps`)),
  shareOf: 'unlisted',
  record(fault, report) {
    if (fault.kind !== 'unlisted') return;
    report({
      message: `${fault.place} publishes this page, and no sitemap lists it`,
      url: fault.url,
      reason: 'are published but not listed',
    });
  },
});
