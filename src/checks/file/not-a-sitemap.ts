import { createCheck } from '../check.js';
import { listing, SITE, url } from '../example.js';

export const fileNotASitemap = createCheck({
  id: 'file/not-a-sitemap',
  severity: 'error',
  requiredBy: 'protocol',
  source: 'protocol',
  title: 'The file is not a sitemap',
  why: 'Often the server sends an error page, a login page or a single-page app instead of the sitemap, with status 200.',
  remedy: 'Serve the sitemap itself at this address. Check rewrite rules and the build step that writes it.',
  failing: { files: { 'sitemap.xml': '<!doctype html><title>Sign in</title>\n' } },
  passing: listing(url(SITE)),
});
