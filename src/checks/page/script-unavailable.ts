import { isLive, type MissedResource, type Page } from '../../model/page.js';
import { createCheck } from '../check.js';
import { type CheckExample, SITE } from '../example.js';
import type { Detail } from '../report.js';
import { audited, html } from './page-example.js';

const closing = (path: string): CheckExample =>
  audited(
    {
      'robots.txt': `User-agent: *\nDisallow: ${path}\nSitemap: ${SITE}sitemap.xml\n`,
      'boots.html': html('<script defer src="/app.js"></script><script defer src="/count.js"></script>', 'Loading…'),
      'app.js': 'document.body.innerHTML = "<h1>Boots</h1>"',
      'count.js': 'window.visits = 1',
    },
    undefined,
    { render: true },
  );

const WORDING: Record<NonNullable<MissedResource['harm']>, { reason: string; remedy: string }> = {
  blocked: {
    reason: 'stay unfinished, since robots.txt blocks their scripts or data',
    remedy: 'In robots.txt, allow Googlebot the scripts and data that draw the page.',
  },
  'too-large': {
    reason: 'load a script or data of over 2 MB',
    remedy: 'Split the file into parts of under 2 MB each, uncompressed.',
  },
  failing: {
    reason: 'stay unfinished, since a request for their scripts or data fails',
    remedy: 'Publish the missing file, or mend the address or the server that fails.',
  },
};

export const pageScriptUnavailable = createCheck({
  id: 'page/script-unavailable',
  title: 'Googlebot cannot get a script that a page needs',
  severity: 'warning',
  requiredBy: 'google',
  source: 'scripts',
  why: 'Googlebot fetches no script or data that robots.txt closes, and only the first 2 MB of each file. It indexes the page as it is without them, which may be no more than "Loading…".',
  remedy: 'Let Googlebot fetch the scripts and data that draw the page, and keep each file under 2 MB.',
  needs: ['pages', 'rendered'],
  failing: closing('/app.js'),
  passing: closing('/count.js'),
  page(page, report) {
    const fault = describeUnavailable(page);
    if (fault) report(fault);
  },
});

/** One fault for a page, without a subject: the names of bundles change with every build. */
export function describeUnavailable(page: Page): Detail | undefined {
  const harmful = page.rendered?.missed.filter(({ harm }) => harm) ?? [];
  const harm = harmful[0]?.harm;
  if (!harm || !isLive(page) || page.noindex.length > 0) return undefined;
  const files = harmful.map(({ url, reason }) => `${url} (${reason})`).join(', ');
  return { message: `Googlebot has to draw the page without ${files}`, ...WORDING[harm] };
}
