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

/** What tells a wrong target from a right one. */
export interface Surroundings {
  homes: HomePages;
  languages: LanguageChanges;
}

/** Of several faults, it gives the one to mend first: where the URL ends comes before how it gets there. */
export function decideVerdict(known: KnownUrl, trace: OldUrlTrace, { homes, languages }: Surroundings): OldUrlVerdict {
  const { url, expectedUrl, clicks } = known.row;
  const { first, end, hops, fault, redirects } = trace;
  // A server's error may pass, and hide a redirect. It is told where visitors or the plan are at stake.
  if (!isPage(first) || (first.status >= 500 && !clicks && expectedUrl === undefined)) return 'unchecked';
  const last = hops.at(-1);
  const isPlanned = expectedUrl !== undefined;
  if (isPlanned && (fault || last === undefined || !endsAt(url, last, expectedUrl))) {
    // Its redirects may go on from a URL that gave no answer.
    const mayGoOn =
      !isPage(end) && !hops.some((hop) => isSameUrl(hop, expectedUrl)) && EFFECT_OF[end.code] === 'failed';
    return mayGoOn ? 'unchecked' : 'off-plan';
  }
  if (isForMembers(known, trace)) return 'still-served';
  if (last === undefined) return first.status === 410 ? 'gone' : showsPage(first) ? 'still-served' : 'dead';
  if (fault) return 'broken-target';
  // Of the URLs that Google found by itself, `/?ref=x` is the home page too.
  const wasHome = homes.hadRoleOfHome(known.source === 'sitemaps' ? url : withoutQuery(url));
  const isSentHome = !isPlanned && !wasHome && homes.has(known.landing ?? last);
  if (!isPage(end)) return end.code === 'blocked' ? 'noindex-target' : isSentHome ? 'home-page' : 'unchecked';
  // By way of a new spelling, such as https, to an answer that is meant.
  if (end.status === 410 && !isPlanned && readMark(url).rest === readMark(last).rest) return 'gone';
  if (!showsPage(end)) return 'broken-target';
  if (end.noindex.length > 0) return 'noindex-target';
  if (isSentHome) return 'home-page';
  if (canonicalsOf(end).some((href) => !endsAt(url, last, href))) return 'not-canonical-target';
  // The top of a site may send each visitor on to their language.
  const choosesLanguage = homes.has(url) && homes.has(last) && !readMark(url).isStated && readMark(last).isStated;
  if (choosesLanguage) return 'moved';
  if (!isPlanned && languages.isChanged(url, known.locale, end)) return 'other-language';
  if (!redirects.every(movesForGood)) return 'temporary';
  return hops.length > 1 ? 'chain' : 'moved';
}

/** For `KnownUrl.landing`. */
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

/** A page that is only empty may be drawn by scripts. */
function showsPage(page: Page): boolean {
  return isLive(page) && !page.hosted?.fallback && (page.errorSign?.kind ?? 'empty') === 'empty';
}

/** Googlebot follows links to accounts and baskets too. They were never pages of the site's to lose. */
function isForMembers({ source }: KnownUrl, { end, hops }: OldUrlTrace): boolean {
  if (source !== 'crawls') return false;
  return hops.some((hop) => judgeGate(hop) === 'login') || (isPage(end) && [401, 403, 405].includes(end.status));
}
