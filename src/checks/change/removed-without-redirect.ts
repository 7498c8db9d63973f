import { isPage } from '../../model/page.js';
import { createCheck } from '../check.js';
import { type CheckExample, type ExampleFile, SITE, url, urlset } from '../example.js';
import { byRule } from '../hosting/rule.js';

function site(oldPage: ExampleFile): CheckExample {
  return {
    command: 'audit',
    files: {
      '../old/sitemap.xml': urlset(url(SITE), url(`${SITE}boots`)),
      'sitemap.xml': urlset(url(SITE)),
      'index.html': `<!doctype html><title>Shop</title><link rel="canonical" href="${SITE}">`,
      boots: oldPage,
    },
    options: { against: '../old' },
  };
}

export const removedWithoutRedirect = createCheck({
  id: 'change/removed-without-redirect',
  title: 'A removed URL has no redirect',
  severity: 'warning',
  requiredBy: 'house',
  why: 'Links, bookmarks and search results still lead to the old address. A 404 there loses those visitors and the ranking that the page had earned.',
  remedy: 'Redirect the URL to its closest replacement with 301, or answer 410 if it is gone for good.',
  needs: ['previous', 'removed-pages', 'moves'],
  shareOf: 'unlisted',
  change(change, report) {
    if (change.kind !== 'removed') return;
    const { page, end } = change;
    const { url, status, redirect, hosted, file } = page;
    const left = `${url} left the sitemaps and`;
    if (status === 404) {
      report({
        url,
        message: `${left} answers 404${byRule(page)}, not a redirect or 410`,
        reason: 'left the sitemaps with no redirect',
      });
    } else if (hosted?.fallback && !redirect) {
      const message = `${left} gets ${file ?? ''}, as any unknown URL does${byRule(page)}, not a redirect or 410`;
      report({ url, message, reason: 'left the sitemaps and get the fallback page' });
    } else if (redirect && isPage(end) && (end.status === 404 || end.redirect || end.hosted?.fallback)) {
      const where = end.redirect
        ? 'without end'
        : `to ${end.url}, which ${end.status === 404 ? 'answers 404' : 'is no page of its own'}`;
      report({
        url,
        message: `${left} redirects ${where}${byRule(page)}`,
        reason: 'left the sitemaps and redirect to no page',
        remedy: 'Point the redirect at a page that exists.',
      });
    }
  },
  failing: site({ status: 404 }),
  passing: site({ status: 301, headers: { location: SITE } }),
});
