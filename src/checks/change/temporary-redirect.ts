import { createCheck } from '../check.js';
import { byRule } from '../hosting/rule.js';
import { afterMove, introduce, OLD_URL_NEEDS, redirect } from './old-url-fault.js';
import { movesForGood } from './url-change.js';

const MEANS = { status: undefined, refresh: 'a refresh with a delay', script: 'a script' };

export const temporaryRedirect = createCheck({
  id: 'change/temporary-redirect',
  title: 'An old URL has a temporary redirect',
  severity: 'warning',
  requiredBy: 'house',
  why: 'A temporary redirect tells Google to keep the old URL in its results, so the new one is slow to take over its ranking.',
  remedy: 'Redirect the old URL straight to the new one, with 301 or 308.',
  needs: OLD_URL_NEEDS,
  shareOf: 'unlisted',
  change(change, report) {
    if (change.kind !== 'old-url' || change.old.verdict !== 'temporary') return;
    const { first, redirects, end } = change;
    const step = redirects.find((page) => !movesForGood(page)) ?? first;
    const means = MEANS[step.redirect?.by ?? 'status'] ?? String(step.status);
    const where = step.url === first.url ? '' : ` at ${step.url}`;
    report({
      message: `${introduce(change)} redirects to ${end.url} temporarily, by ${means}${where}${byRule(step)}`,
      reason: `redirect temporarily, by ${means}`,
    });
  },
  failing: afterMove({ boots: redirect('shoes', 302) }),
  passing: afterMove({ boots: redirect('shoes', 308) }),
});
