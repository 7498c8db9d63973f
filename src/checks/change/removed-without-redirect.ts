import { isPage } from '../../model/page.js';
import { MAX_REDIRECTS } from '../../model/redirects.js';
import { createCheck } from '../check.js';
import { byRule } from '../hosting/rule.js';
import type { Detail } from '../report.js';
import {
  adviseOnTarget,
  afterMove,
  describeNoPage,
  describeRedirect,
  introduce,
  OLD_URL_NEEDS,
  redirect,
} from './old-url-fault.js';
import type { OldUrlFault, OldUrlSource } from './url-change.js';

const REMEDY = 'Redirect the URL to its closest replacement with 301, or answer 410 if it is gone for good.';
const KNOWN_BY: Record<OldUrlSource, string> = {
  sitemaps: 'left the sitemaps',
  plan: 'are in the plan',
  clicks: 'have clicks from Google',
  crawls: 'are crawled by Googlebot',
};

export const removedWithoutRedirect = createCheck({
  id: 'change/removed-without-redirect',
  title: 'An old URL leads to no page',
  severity: 'warning',
  requiredBy: 'house',
  why: 'Links, bookmarks and search results still lead to the old address. A 404 there loses those visitors and the ranking that the page had earned. Old URLs are those that left the sitemaps, those of --redirects, and the unlisted ones of --search-console and --logs.',
  remedy: REMEDY,
  needs: OLD_URL_NEEDS,
  shareOf: 'unlisted',
  change(change, report) {
    if (change.kind !== 'old-url') return;
    const { verdict, clicks } = change.old;
    if (verdict === 'dead') report(describeDead(change));
    if (verdict === 'broken-target') report(describeBroken(change));
    if (verdict === 'gone' && clicks) {
      report({
        message: `${introduce(change)} answers 410`,
        reason: 'have clicks from Google and are gone on purpose (410)',
        remedy: 'If another page can serve those visitors, redirect the URL there with 301.',
        severity: 'info',
      });
    }
  },
  failing: afterMove({ boots: { status: 404 } }),
  passing: afterMove({ boots: redirect('shoes') }),
});

function describeDead(fault: OldUrlFault): Detail {
  const { first, source, old } = fault;
  const answer = first.status >= 300 ? `answer ${first.status}` : 'get an error page';
  const usual = source === 'sitemaps' && first.status === 404 ? 'with no redirect' : `and ${answer}`;
  return {
    message: `${introduce(fault)} ${describeNoPage(first)}${byRule(first)}, not a redirect or 410`,
    reason: `${KNOWN_BY[source]} ${first.hosted?.fallback ? 'and get the fallback page' : usual}`,
    ...(old.suggestedUrl && { remedy: adviseOnTarget(old, REMEDY) }),
  };
}

function describeBroken(fault: OldUrlFault): Detail {
  const { first, end, hops, source, old } = fault;
  const endless = fault.fault === 'loop' ? `in a loop, by way of ${hops.join(' → ')}` : `over ${MAX_REDIRECTS} times`;
  const how =
    fault.fault || !isPage(end)
      ? `redirects ${endless}${byRule(first)}`
      : `${describeRedirect(fault)}, which ${describeNoPage(end)}`;
  return {
    message: `${introduce(fault)} ${how}`,
    reason: `${KNOWN_BY[source]} and redirect to no page`,
    remedy: adviseOnTarget(old, 'Point the redirect at a page that exists, or restore the one that it leads to.'),
  };
}
