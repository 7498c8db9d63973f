import { formatLastmod } from '../../model/changes.js';
import { createCheck } from '../check.js';
import { changing, SITE, url, urlset } from '../example.js';

const dated = (lastmod: string): string => urlset(url(`${SITE}boots`, `<lastmod>${lastmod}</lastmod>`));

export const lastmodBackwards = createCheck({
  id: 'change/lastmod-backwards',
  title: 'A lastmod date moved back',
  severity: 'warning',
  requiredBy: 'house',
  why: 'The last change of a page cannot become earlier. A date that moves back points to stale data or an old build, and teaches search engines to ignore the dates.',
  remedy:
    'Check that the build uses current data, and that lastmod is when the content last changed, not when it was created.',
  needs: ['previous'],
  change(change, report) {
    if (change.kind !== 'date' || change.after.time > change.before.time) return;
    report({
      message: `lastmod moved back from ${formatLastmod(change.before)} to ${formatLastmod(change.after)}`,
      reason: 'have an earlier lastmod than before',
    });
  },
  failing: changing(dated('2026-05-20'), dated('2026-01-10')),
  passing: changing(dated('2026-05-20'), dated('2026-06-01')),
});
