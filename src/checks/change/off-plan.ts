import { isLive, isPage, isSameUrl } from '../../model/page.js';
import { counted } from '../../model/wording.js';
import { createCheck } from '../check.js';
import type { CheckExample } from '../example.js';
import { byRule } from '../hosting/rule.js';
import { respelling } from '../page/url-difference.js';
import type { Remark } from '../report.js';
import { afterMove, describeNoPage, describeRedirect, OLD_URL_NEEDS, redirect } from './old-url-fault.js';
import type { OldUrlFault } from './url-change.js';

const planned = (answer: string): CheckExample => {
  const files = { '../plan.csv': 'old_url,new_url\n/boots,/shoes\n', boots: redirect(answer) };
  const example = afterMove(files, 'boots', ['shoes', 'socks']);
  return { ...example, options: { ...example.options, redirects: '../plan.csv' } };
};

export const offPlan = createCheck({
  id: 'change/off-plan',
  title: 'An old URL does not end where the plan says',
  severity: 'error',
  requiredBy: 'house',
  why: 'The plan of --redirects says where each old URL belongs. One that ends anywhere else has a rule that is missing, is wrong or comes after a wider one.',
  remedy: 'Redirect the URL with 301 to its planned target, or correct the plan.',
  needs: ['plan', ...OLD_URL_NEEDS],
  shareOf: 'unlisted',
  change(change, report) {
    if (change.kind !== 'old-url' || change.old.verdict !== 'off-plan') return;
    const { url, expectedUrl = '', clicks } = change.old;
    const { message, ...rest } = describe(change, expectedUrl);
    const stake = clicks ? `. It had ${counted(clicks, 'click')} from Google` : '';
    report({ message: `${url} should lead to ${expectedUrl}, and ${message}${stake}`, ...rest });
  },
  failing: planned('socks'),
  passing: planned('shoes'),
});

function describe(fault: OldUrlFault, expected: string): Remark {
  const { first, hops, end } = fault;
  if (fault.fault) return { message: `redirects without end${byRule(first)}`, reason: 'redirect without end' };
  if (hops.length === 0) {
    const isServed = isLive(first) && !first.hosted?.fallback && !first.errorSign;
    return {
      message: `${isServed ? 'still has a page of its own' : describeNoPage(first)}${byRule(first)}`,
      reason: isServed ? 'still have a page in place of the planned redirect' : 'lack the planned redirect',
      remedy: `${isServed ? 'Remove the page, and redirect' : 'Redirect'} the URL as planned, with 301. --format redirect-rules=<file> writes the plan as rules for the host.`,
    };
  }
  const ending = isPage(end) && !isLive(end) ? `, which ${describeNoPage(end)}` : '';
  if (hops.some((hop) => isSameUrl(hop, expected))) {
    return {
      message: `that redirects on to ${end.url}${ending}`,
      reason: 'have a planned target that redirects',
      remedy: 'Name the URL that has the page, both in the plan and in the redirect.',
    };
  }
  const change = respelling(end.url, expected);
  return {
    message: `${describeRedirect(fault)}${ending}`,
    reason: change ? `would have to ${change} to end as planned` : 'redirect elsewhere than planned',
  };
}
