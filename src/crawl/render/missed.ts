import type { MissedResource } from '../../model/page.js';
import { originOf } from '../../model/url.js';

const KEPT_AT_MOST = 5;
/** These count visitors and draw nothing. A bundle that is named after a page on analytics has a hash in its name. */
const TRACKER =
  /\/((analytics|ga|gtm|matomo|piwik|plausible|fbevents|adsbygoogle|pixel|beacon|track(er|ing)?)(\.min)?\.js|gtag\/js|collect)(\?|$)/;

/** What a page asked for and did not get in full. `fault` is the site's, and so Googlebot meets it too. */
export interface Miss extends Omit<MissedResource, 'harm'> {
  fault?: MissedResource['harm'];
  isScript?: boolean;
  /** The server gave no answer this time. */
  isUnanswered?: boolean;
}

/**
 * What the run did not get and Googlebot would, if the page cannot be judged without it: anything when the page
 * `looksEmpty`, and else a script of the site's own that timed out, since that may be the one that adds a noindex.
 */
export function findNeeded(misses: readonly Miss[], pageUrl: string, looksEmpty: boolean): Miss | undefined {
  return misses.find(
    ({ url, forGoogleToo, isScript, isUnanswered }) =>
      !forGoogleToo &&
      !TRACKER.test(url) &&
      (looksEmpty || (isScript && isUnanswered && originOf(url) === originOf(pageUrl))),
  );
}

/**
 * The misses that are worth keeping, the likeliest cause of a gap first. Most pages do well without some script, so a
 * fault does harm only where the page is left unfinished. A file of the site's own that is cut off always does.
 */
export function weighMisses(misses: readonly Miss[], pageUrl: string, isUnfinished: boolean): MissedResource[] {
  const isOwn = ({ url }: Miss): boolean => originOf(url) === originOf(pageUrl);
  const harms = (miss: Miss): boolean =>
    miss.fault !== undefined &&
    !TRACKER.test(miss.url) &&
    (isUnfinished || (miss.fault === 'too-large' && isOwn(miss)));
  const weigh = (miss: Miss): number =>
    harms(miss) ? 1 + Number(!!miss.isScript) + 2 * Number(isOwn(miss)) + 4 * Number(miss.fault === 'too-large') : 0;
  return [...new Map(misses.map((miss) => [miss.url, miss])).values()]
    .filter((miss) => harms(miss) || miss.fault === undefined)
    .sort((a, b) => weigh(b) - weigh(a) || (a.url < b.url ? -1 : 1))
    .slice(0, KEPT_AT_MOST)
    .map(({ url, reason, forGoogleToo, fault }) => ({ url, reason, forGoogleToo, harm: fault }));
}
