import { formatLastmod } from '../../model/changes.js';
import type { PartKind } from '../../model/content-parts.js';
import { createCheck } from '../check.js';
import { describeSince, redeployed, SECOND_TEXT } from './content-change.js';

const EDITED: Record<PartKind, string> = {
  title: 'The title',
  prose: 'The text',
  label: 'The content',
  link: 'A link',
  image: 'A picture',
  data: 'The structured data',
  price: 'A price',
  amount: 'A price',
};

export const lastmodNotUpdated = createCheck({
  id: 'change/lastmod-not-updated',
  title: 'A page changed, and its lastmod did not',
  severity: 'warning',
  requiredBy: 'google',
  source: 'build',
  why: 'Search engines go by lastmod to decide which pages to crawl again, so this change may stay unseen for weeks. Changes to menus, counters, comments, related items or a whole template are not counted.',
  remedy:
    'Set lastmod to when the content last changed, and not to when the page was created. Check that imports and bulk edits move it too, and that the sitemap is rebuilt after them.',
  needs: ['previous', 'pages', 'earlier-pages', 'digest'],
  change(change, report) {
    if (change.kind !== 'content' || !change.edited) return;
    report({
      message: `${EDITED[change.edited]} has changed ${describeSince(change)}, and lastmod is still ${formatLastmod(change.after)}`,
      reason: 'have changed while their lastmod stood still',
    });
  },
  failing: redeployed(SECOND_TEXT, '2026-01-10'),
  passing: redeployed(SECOND_TEXT, '2026-06-01'),
});
