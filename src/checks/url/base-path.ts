import type { RootCause } from '../../model/finding.js';
import { createCheck } from '../check.js';
import { type CheckExample, SITE, url } from '../example.js';
import { audited, html } from '../page/page-example.js';
import type { Detail } from '../report.js';

/** The `subject` of such a finding is the URL that the site should have, with its base path and a closing slash. */
export const MISSING_BASE_PATH = {
  check: 'url/base-path',
  reason: 'lack the base path that the site was built for',
} as const satisfies RootCause;

const builtFor = (path: string): CheckExample =>
  audited(
    {
      'index.html': html(`<link rel="stylesheet" href="${path}site.css">`, `<a href="${path}">Home</a>`),
      'site.css': 'h1 { margin: 0 }\n',
    },
    [url(SITE)],
  );

export const urlBasePath = createCheck({
  id: 'url/base-path',
  severity: 'error',
  requiredBy: 'house',
  title: 'The URLs lack the base path that the site was built for',
  why: "The pages load the folder's own scripts and styles from a path such as /help/, so the folder is meant to be published there. The listed URLs, which lack that path, then lead nowhere. It is a warning unless the pages' links have that path too.",
  remedy: "Add the base path to the site's URL from which the sitemap is made.",
  needs: ['pages', 'folder'],
  failing: builtFor('/help/'),
  passing: builtFor('/'),
});

export function describeMissingBasePath(siteUrl: string, asset: string, isLinked: boolean): Detail {
  const path = new URL(siteUrl).pathname;
  return {
    message: `The pages load their scripts and styles from under ${path}, as in ${asset}, and no listed URL starts with ${path}. The folder has those files without that path.`,
    reason: MISSING_BASE_PATH.reason,
    subject: siteUrl,
    // A proxy may serve the assets alone under a path.
    ...(!isLinked && { severity: 'warning' }),
    remedy: `If the site is published at ${siteUrl}, make the sitemap, and its line in robots.txt, with that as the site's URL. If it is not, build the site without the base path ${path}.`,
  };
}
