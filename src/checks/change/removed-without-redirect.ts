import { isLive, isPage } from '../../model/page.js';
import { MAX_REDIRECTS } from '../../model/redirects.js';
import { createCheck } from '../check.js';
import { byRule } from '../hosting/rule.js';
import type { Remark } from '../report.js';
import {
  afterMove,
  describeNoPage,
  describeRedirect,
  introduce,
  OLD_URL_NEEDS,
  redirect,
  withSuggestion,
} from './old-url-fault.js';
import type { OldUrlFault, OldUrlSource } from './url-change.js';

/** Follows "answer 404". */
const KNOWN_BY: Record<OldUrlSource, string> = {
  sitemaps: ' after leaving the sitemaps',
  plan: '',
  clicks: ' to visitors from Google',
  crawls: ' to Googlebot',
};

export const removedWithoutRedirect = createCheck({
  id: 'change/removed-without-redirect',
  title: 'An old URL leads to no page',
  severity: 'warning',
  requiredBy: 'house',
  why: 'Links, bookmarks and search results still lead to the old address. A 404 there loses those visitors and the ranking that the page had earned. An old URL is one that has left the sitemaps, one in the plan of --redirects, or an unlisted one from --search-console or --logs.',
  remedy: 'Redirect the URL to its closest replacement with 301, or answer 410 if it is gone for good.',
  needs: OLD_URL_NEEDS,
  shareOf: 'unlisted',
  change(change, report) {
    if (change.kind !== 'old-url') return;
    const { verdict, clicks } = change.old;
    if (verdict === 'dead') report(withSuggestion(change.old, describeDead(change)));
    if (verdict === 'broken-target') report(withSuggestion(change.old, describeBroken(change)));
    if (verdict === 'gone' && clicks) {
      report({
        message: `${introduce(change)} answers 410`,
        reason: `answer 410${KNOWN_BY.clicks}`,
        remedy: 'If another page can serve those visitors, redirect the URL there with 301.',
        severity: 'info',
      });
    }
  },
  failing: afterMove({ boots: { status: 404 } }),
  passing: afterMove({ boots: redirect('shoes') }),
});

function describeDead(fault: OldUrlFault): Remark {
  const { first, source } = fault;
  const message = `${introduce(fault)} ${describeNoPage(first)}${byRule(first)}, not a redirect or 410`;
  const isFallback = first.hosted?.fallback;
  if (source === 'sitemaps' && (isFallback ?? first.status === 404))
    return { message, reason: `left the sitemaps ${isFallback ? 'and get the fallback page' : 'with no redirect'}` };
  const answer = isLive(first) ? `show ${isFallback ? 'the fallback' : 'an error'} page` : `answer ${first.status}`;
  return { message, reason: answer + KNOWN_BY[source] };
}

function describeBroken(fault: OldUrlFault): Remark {
  const { first, end, hops, source } = fault;
  const endless = fault.fault === 'loop' ? `in a loop, by way of ${hops.join(' → ')}` : `over ${MAX_REDIRECTS} times`;
  const how =
    fault.fault || !isPage(end)
      ? `redirects ${endless}${byRule(first)}`
      : `${describeRedirect(fault)}, which ${describeNoPage(end)}`;
  return {
    message: `${introduce(fault)} ${how}`,
    reason: `${source === 'sitemaps' ? 'left the sitemaps and ' : ''}redirect to no page`,
    remedy: 'Point the redirect at a page that exists, or restore the one that it leads to.',
  };
}
