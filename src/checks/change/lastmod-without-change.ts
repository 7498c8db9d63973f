import { formatLastmod } from '../../model/changes.js';
import { createCheck } from '../check.js';
import { describeSince, FIRST_TEXT, redeployed } from './content-change.js';
import { lastmodChurn } from './lastmod-churn.js';

export const lastmodWithoutChange = createCheck({
  id: 'change/lastmod-without-change',
  title: 'A lastmod moved, and its page did not change',
  severity: 'warning',
  requiredBy: 'google',
  source: 'build',
  why: "Search engines use lastmod only while it proves accurate. The page's title, text, links, media and structured data are what they were.",
  remedy:
    'Move lastmod only when the content changes: not with each build, save or import, nor with a menu or a counter. sitemapctl generate can date pages by their content.',
  needs: ['previous', 'pages', 'earlier-pages', 'digest'],
  change(change, report) {
    if (change.kind !== 'content' || change.edited) return;
    report({
      message: `lastmod moved from ${formatLastmod(change.before)} to ${formatLastmod(change.after)}, and the content has not changed ${describeSince(change)}`,
      reason: 'have a later lastmod and the same content',
      causedBy: change.isPartOfChurn ? { check: lastmodChurn.id } : undefined,
    });
  },
  failing: redeployed(FIRST_TEXT, '2026-06-01'),
  passing: redeployed(FIRST_TEXT, '2026-01-10'),
});
