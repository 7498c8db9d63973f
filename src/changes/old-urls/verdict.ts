import { movesForGood, type OldUrlTrace } from '../../checks/change/url-change.js';
import { judgeGate } from '../../model/login-page.js';
import type { OldUrlVerdict } from '../../model/old-url.js';
import { canonicalsOf, isLive, isPage, isSameUrl, type Page } from '../../model/page.js';
import { EFFECT_OF } from '../../model/unchecked.js';
import { withoutQuery } from '../../model/url.js';
import type { UrlStore } from '../../store/url-store.js';
import type { KnownUrl } from './gather.js';
import type { HomePages } from './home-pages.js';
import type { LanguageChanges } from './language-changes.js';
import { readMark } from './locale-marks.js';

/** What is needed to see that a redirect ends at the home page, or in another language. */
export interface TargetTests {
  homes: HomePages;
  languages: LanguageChanges;
}

/** Of several faults, it returns the one to mend first: a wrong target comes before a wrong kind of redirect. */
export function decideVerdict(known: KnownUrl, trace: OldUrlTrace, { homes, languages }: TargetTests): OldUrlVerdict {
  const { url, expectedUrl, clicks } = known.row;
  const { first, end, hops, fault, redirects } = trace;
  // A server error may be temporary, and hide a redirect. It is a fault only for a URL that has clicks or is in the plan.
  if (!isPage(first) || (first.status >= 500 && !clicks && expectedUrl === undefined)) return 'unchecked';
  const last = hops.at(-1);
  const isPlanned = expectedUrl !== undefined;
  if (isPlanned && (fault || last === undefined || !endsAt(url, last, expectedUrl))) {
    // If the last URL gave no answer, it might have redirected on to the planned target.
    const mayGoOn =
      !isPage(end) && !hops.some((hop) => isSameUrl(hop, expectedUrl)) && EFFECT_OF[end.code] === 'failed';
    return mayGoOn ? 'unchecked' : 'off-plan';
  }
  if (isBehindLogin(known, trace)) return 'still-served';
  if (last === undefined) return first.status === 410 ? 'gone' : showsPage(first) ? 'still-served' : 'dead';
  if (fault) return 'broken-target';
  // A listed `/?p=12` was a page of its own. A URL such as `/?ref=x` that was never listed is taken for the home page.
  const wasHome = homes.wasHomePage(known.source === 'sitemaps' ? url : withoutQuery(url));
  const isSentHome = !isPlanned && !wasHome && homes.has(known.landing ?? last);
  if (!isPage(end)) return end.code === 'blocked' ? 'noindex-target' : isSentHome ? 'home-page' : 'unchecked';
  // A redirect to the same path, as from http to https, that ends in 410 is a deliberate removal.
  if (end.status === 410 && !isPlanned && readMark(url).rest === readMark(last).rest) return 'gone';
  if (!showsPage(end)) return 'broken-target';
  if (end.noindex.length > 0) return 'noindex-target';
  if (isSentHome) return 'home-page';
  if (canonicalsOf(end).some((href) => !endsAt(url, last, href))) return 'not-canonical-target';
  // A home page may redirect each visitor to the home page of their language, with any kind of redirect.
  const choosesLanguage = homes.has(url) && homes.has(last) && !readMark(url).isStated && readMark(last).isStated;
  if (choosesLanguage) return 'moved';
  if (!isPlanned && languages.isChanged(url, known.locale, end)) return 'other-language';
  if (!redirects.every(movesForGood)) return 'temporary';
  return hops.length > 1 ? 'chain' : 'moved';
}

/** The last URL of a redirect, without the old URL's query if only that keeps it from being a listed URL. */
export function findLanding(url: string, last: string, listed: UrlStore): string {
  const isPassedOn = keepsQuery(url, last) && listed.find(last) < 0 && listed.find(withoutQuery(last)) >= 0;
  return isPassedOn ? withoutQuery(last) : last;
}

/** Most hosts pass the query of a URL on to its target, and no rule can keep them from it. */
function endsAt(url: string, last: string, expected: string): boolean {
  return isSameUrl(last, expected) || (keepsQuery(url, last) && isSameUrl(withoutQuery(last), expected));
}

function keepsQuery(from: string, to: string): boolean {
  return from.includes('?') && to.endsWith(from.slice(from.indexOf('?')));
}

/** An empty page counts as shown, since scripts may draw it. */
function showsPage(page: Page): boolean {
  return isLive(page) && !page.hosted?.fallback && (page.errorSign?.kind ?? 'empty') === 'empty';
}

/** Googlebot also follows links to accounts and baskets. Those never were public pages, so they cannot have been lost. */
function isBehindLogin({ source }: KnownUrl, { end, hops }: OldUrlTrace): boolean {
  if (source !== 'crawls') return false;
  return hops.some((hop) => judgeGate(hop) === 'login') || (isPage(end) && [401, 403, 405].includes(end.status));
}
