import type { CheckInfo, Detail } from '../check.js';
import { SITE, url, urlset } from '../example.js';

export function describeBackwards(before: string, after: string): Pick<Detail, 'message' | 'reason'> {
  return { message: `lastmod moved back from ${before} to ${after}`, reason: 'have an earlier lastmod than before' };
}

const dated = (lastmod: string): string => urlset(url(`${SITE}boots`, `<lastmod>${lastmod}</lastmod>`));

export const lastmodBackwards: CheckInfo = {
  id: 'change/lastmod-backwards',
  title: 'A lastmod date moved back',
  severity: 'warning',
  requiredBy: 'house',
  why: 'The last change of a page cannot become earlier. A date that moves back points to stale data or an old build, and teaches search engines to ignore the dates.',
  remedy:
    'Check that the build uses current data, and that lastmod is when the content last changed, not when it was created.',
  needs: ['previous'],
  failing: {
    files: { '../old/sitemap.xml': dated('2026-05-20'), 'sitemap.xml': dated('2026-01-10') },
    options: { against: '../old' },
  },
  passing: {
    files: { '../old/sitemap.xml': dated('2026-05-20'), 'sitemap.xml': dated('2026-06-01') },
    options: { against: '../old' },
  },
};
