import { createCheck } from '../check.js';
import { afterMove, describeRedirect, introduce, OLD_URL_NEEDS, redirect, withSuggestion } from './old-url-fault.js';

export const redirectToHome = createCheck({
  id: 'change/redirect-to-home',
  title: 'An old URL redirects to the home page',
  severity: 'warning',
  requiredBy: 'house',
  why: 'The home page does not have what the visitor came for. Google may treat such a redirect as a 404, so the URL counts as lost.',
  remedy:
    'Redirect the URL to its closest replacement, or answer 410 if it has none. If you do mean the home page, put that redirect in a plan and pass it with --redirects.',
  needs: OLD_URL_NEEDS,
  shareOf: 'unlisted',
  change(change, report) {
    if (change.kind !== 'old-url' || change.old.verdict !== 'home-page') return;
    report(
      withSuggestion(change.old, {
        message: `${introduce(change)} ${describeRedirect(change, `the home page, ${change.end.url}`)}`,
        reason: 'redirect to the home page',
      }),
    );
  },
  failing: afterMove({ boots: redirect('') }),
  passing: afterMove({ boots: redirect('shoes') }),
});
