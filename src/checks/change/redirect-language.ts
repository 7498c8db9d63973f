import { createCheck } from '../check.js';
import { afterMove, describeRedirect, introduce, OLD_URL_NEEDS, redirect, withSuggestion } from './old-url-fault.js';

const LISTED = ['de/schuhe', 'en/shoes'];

export const redirectLanguage = createCheck({
  id: 'change/redirect-language',
  title: 'An old URL redirects to another language',
  severity: 'warning',
  requiredBy: 'house',
  why: 'Visitors may not be able to read the new page, and it cannot rank for the same words as the old one. So the URL counts as lost. The language is read from hreflang, then from the prefix or the host, then from the lang of the page.',
  remedy:
    'Redirect the URL to the page in its own language. If you do mean the other language, put that redirect in a plan and pass it with --redirects.',
  needs: [...OLD_URL_NEEDS, 'lang'],
  shareOf: 'unlisted',
  change(change, report) {
    if (change.kind !== 'old-url' || change.old.verdict !== 'other-language') return;
    report(
      withSuggestion(change.old, {
        message: `${introduce(change)} ${describeRedirect(change)}, which is in another language`,
        reason: 'redirect to another language',
      }),
    );
  },
  failing: afterMove({ 'de/stiefel': redirect('en/shoes') }, 'de/stiefel', LISTED),
  passing: afterMove({ 'de/stiefel': redirect('de/schuhe') }, 'de/stiefel', LISTED),
});
