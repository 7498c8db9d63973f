import { listsErrorPage } from '../../model/error-page.js';
import { createCheck } from '../check.js';
import { listing, SITE, url } from '../example.js';

export const pageErrorPath = createCheck({
  id: 'page/error-path',
  title: 'A listed URL is that of an error page',
  severity: 'warning',
  requiredBy: 'google',
  source: 'statuses',
  why: 'A path such as /404.html, /fr/404/ or /not-found is where a site keeps its error page. Google treats that page as missing, and keeps spending crawls on it.',
  remedy: 'Leave error pages out of the sitemap.',
  failing: listing(url(`${SITE}404/`)),
  passing: listing(url(`${SITE}issues/404`)),
  listing(page, report, set) {
    if (page.id !== page.first || !listsErrorPage(page, set)) return;
    report({ message: 'The URL is that of an error page.', reason: 'are error pages by their path' });
  },
});
