import { createCheck } from '../check.js';
import { byRule } from '../hosting/rule.js';
import { respelling } from '../page/url-difference.js';
import { afterMove, introduce, OLD_URL_NEEDS, redirect } from './old-url-fault.js';

export const redirectChain = createCheck({
  id: 'change/redirect-chain',
  title: 'An old URL redirects in several steps',
  severity: 'warning',
  requiredBy: 'house',
  why: 'Each step costs visitors and crawlers a request, and the chain breaks when any rule in it is removed.',
  remedy: 'Redirect the old URL straight to the last URL of the chain.',
  needs: OLD_URL_NEEDS,
  shareOf: 'unlisted',
  change(change, report) {
    if (change.kind !== 'old-url' || change.old.verdict !== 'chain') return;
    const { first, hops, redirects, end } = change;
    const way = hops.map((to, step) => to + byRule(redirects[step] ?? first));
    const lastChange = respelling(hops.at(-2) ?? '', end.url);
    report({
      message: `${introduce(change)} redirects in ${hops.length} steps: to ${way.join(', then to ')}`,
      reason: `redirect in several steps${lastChange ? `, the last only to ${lastChange}` : ''}`,
    });
  },
  failing: afterMove({ boots: redirect('footwear'), footwear: redirect('shoes') }),
  passing: afterMove({ boots: redirect('shoes'), footwear: redirect('shoes') }),
});
