import { findOtherCanonical, isPage, isSameUrl } from '../../model/page.js';
import { createCheck } from '../check.js';
import { html } from '../page/page-example.js';
import type { Remark } from '../report.js';
import { afterMove, describeRedirect, introduce, OLD_URL_NEEDS, redirect, withSuggestion } from './old-url-fault.js';
import type { OldUrlFault } from './url-change.js';

const HIDDEN = { 'basket.html': html('<meta name="robots" content="noindex">') };

export const redirectNotIndexable = createCheck({
  id: 'change/redirect-not-indexable',
  title: 'An old URL redirects to a page that cannot be indexed',
  severity: 'warning',
  requiredBy: 'house',
  why: 'The page that it leads to is noindex, is blocked by robots.txt or names another canonical. It cannot take the place of the old URL in the results, so the URL counts as lost.',
  remedy: 'Redirect the URL to a page that can be indexed and is its own canonical.',
  needs: OLD_URL_NEEDS,
  shareOf: 'unlisted',
  change(change, report) {
    if (change.kind !== 'old-url' || !['noindex-target', 'not-canonical-target'].includes(change.old.verdict)) return;
    const { message, reason, remedy } = describeTarget(change);
    report(
      withSuggestion(change.old, {
        message: `${introduce(change)} ${describeRedirect(change)}, which ${message}`,
        reason: `redirect to a page that ${reason ?? message}`,
        remedy,
      }),
    );
  },
  failing: afterMove({ boots: redirect('basket'), ...HIDDEN }),
  passing: afterMove({ boots: redirect('shoes'), ...HIDDEN }),
});

function describeTarget({ old, end, hops }: OldUrlFault): Remark {
  const otherwise = 'Otherwise redirect the URL to a page that can be indexed.';
  if (!isPage(end))
    return {
      message: 'robots.txt blocks',
      remedy: `If that page is the successor, allow it in robots.txt. ${otherwise}`,
    };
  if (old.verdict === 'noindex-target')
    return { message: 'is noindex', remedy: `If that page is the successor, remove its noindex. ${otherwise}` };
  const canonical = findOtherCanonical(end) ?? '';
  const message = `names ${canonical} as its canonical`;
  const mend = 'If that page is the successor, let its canonical link name the page itself.';
  return [old.url, ...hops].some((href) => isSameUrl(href, canonical))
    ? { message, reason: 'still names the old URL as its canonical', remedy: mend }
    : { message, reason: 'is not canonical', remedy: `${mend} If it is a copy, redirect the URL to the original.` };
}
