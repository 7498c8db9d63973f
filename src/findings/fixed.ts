import type { Check } from '../checks/check.js';
import type { Need } from '../checks/needs.js';
import { allChecks, isChangeCheck } from '../checks/registry.js';
import { looksMissing } from '../model/error-page.js';
import type { Level, Occurrence } from '../model/finding.js';
import { pageChooser, urlMatcher } from '../model/glob.js';
import { isLive, type Page } from '../model/page.js';
import type { Result } from '../model/result.js';
import { hidesPage, mayLeadToHttps } from '../model/status.js';
import { EFFECT_OF } from '../model/unchecked.js';
import { parseAddress } from '../model/url.js';

// When two findings are the same, and when one is fixed. The baseline, --since and --history all go by this.

/** What a run must have of a URL to see a fault on it, besides the sitemaps. */
export type Basis = 'page' | 'clicks' | 'indexing' | 'logs';

/** The checks on old URLs, which a later run may ask for again. */
export const ON_OLD_URLS = [...needing('old-urls')];
/** The other checks on changes. What they find happened once, so no later run can call it fixed or persisting. */
export const EVENTS: string[] = allChecks
  .map(({ id }) => id)
  .filter((id) => isChangeCheck(id) && !ON_OLD_URLS.includes(id));

/** The URL in normal form, else the file. A finding keeps it when its entry moves, or is spelled otherwise. */
export function placeOfFinding(url: string | undefined, file = ''): string {
  return url === undefined ? file : (parseAddress(url)?.href ?? url);
}

/** What a finding is known by from run to run. Its line and its message are no part of that. */
export function identityOf(place: string, { check, subject = '' }: Pick<Occurrence, 'check' | 'subject'>): string {
  return `${place}\0${check}\0${subject}`;
}

export function basisOf({ url, onPage }: Pick<Occurrence, 'url' | 'onPage'>, check?: Check): Basis | undefined {
  if (url === undefined) return undefined;
  if (onPage) return 'page';
  // A check that judges entries too says so when the fault is the page's.
  if (!check || check.entry) return undefined;
  if (check.page ?? (check.needs.includes('pages') || check.needs.includes('removed-pages'))) return 'page';
  return (['clicks', 'indexing', 'logs'] as const).find((input) => check.needs.includes(input));
}

/** A finding of an earlier run, which this one did not make. */
export interface Vanished extends Pick<Occurrence, 'check' | 'url' | 'rendered' | 'phrase'> {
  /** Its sitemap, named as in `Examined`. */
  file?: string;
  basis?: Basis;
}

/** What this run has of the URL of a vanished finding. */
export interface UrlEvidence {
  isListed: boolean;
  isInOtherShard?: boolean;
  /** Set when its page was judged. */
  status?: number;
  /** It answered 200, with an error page, a refresh or nothing. */
  showsNoContent?: boolean;
  /** It has scripts that could have been run, and they were not. */
  isUnrendered?: boolean;
  /** The exports or logs of the finding's `basis` have it. */
  isImported?: boolean;
  /** It is an old URL, and got a verdict. */
  hasVerdict?: boolean;
  /** What Googlebot last got, by the logs. */
  crawlStatus?: number;
}

export function showsNoContent(page: Page): boolean {
  return page.status < 300 && (looksMissing(page) || page.redirect !== undefined);
}

export function isUnrendered(page: Page): boolean {
  return page.html && isLive(page) && !page.rendered;
}

/** What this run looked at. */
export interface Examined {
  run: Pick<Result, 'coverage' | 'interrupted' | 'pages' | 'scope'> & { totals: { entries: number } };
  /** The levels that depend on the URL, the one that wins first. A rule without `urls` is for all other URLs. */
  overrides: readonly { check: string; urls?: string[]; level: Level }[];
  /** The run's own sites. */
  baseUrls: readonly string[];
  /** Whether the run read a file, or all of its site, so that a file that it lacks no longer exists. */
  hasSeenFile: (file: string) => boolean;
}

/**
 * A finding is fixed only if the run looked for it again, with the evidence that found it. The test takes what the run
 * has of the finding's URL, and of its subject where that is a URL too.
 */
export function createFixedTest(
  examined: Examined,
): (finding: Vanished, evidence: UrlEvidence, ofSubject: UrlEvidence) => boolean {
  const { coverage, interrupted, pages, scope = {} } = examined.run;
  const ran = new Set(interrupted ? [] : coverage.checksRun.filter((check) => !EVENTS.includes(check)));
  const ranInPart = new Set(coverage.skippedChecks.map(({ check }) => check));
  // The other copies of a page may be among those that were left out.
  const hidesCopies =
    pages?.unchecked.some(({ code }) => EFFECT_OF[code] !== 'reported') ||
    Object.keys(pages?.statuses ?? {}).some((status) => hidesPage(Number(status)));
  if (hidesCopies) for (const id of needing('copies')) ranInPart.add(id);
  const [onAlternates, onLinks, onAllPages] = [
    needing('alternate-pages'),
    needing('alternate-sitemaps'),
    needing('all-pages'),
  ];
  const isChosen = pageChooser(scope);
  const rules = examined.overrides.map((rule) => ({ ...rule, matches: rule.urls && urlMatcher(rule.urls) }));
  const isOn = ({ check, url }: Vanished): boolean =>
    rules.find((rule) => rule.check === check && (!rule.matches || (url !== undefined && rule.matches(url))))?.level !==
    'off';
  const isSetWhole = hasReadEverySitemap(examined.run);
  const wasRead = ({ url, file }: Vanished): boolean =>
    isSetWhole &&
    (file === undefined
      ? url === undefined || examined.baseUrls.some((base) => url.startsWith(base))
      : examined.hasSeenFile(file));

  return (finding, evidence, ofSubject) => {
    const { check, url, file, basis, phrase } = finding;
    const wasListed = url !== undefined && file !== undefined;
    // A page that is listed now is unlisted no more, whether or not this audit looked for others.
    if (basis === 'page' && !wasListed && evidence.status !== undefined && onAllPages.has(check)) return true;
    if (!ran.has(check) || !isOn(finding)) return false;
    if (ON_OLD_URLS.includes(check)) return !!evidence.hasVerdict || evidence.status !== undefined;
    // The entry is gone, and its fault with it.
    if (wasListed && !evidence.isListed) return wasRead(finding);
    if (basis !== undefined && basis !== 'page') {
      if (evidence.isListed && !wasListed) return true;
      // That may be only the way from http to https, before the page that fails.
      if (check === 'logs/error' && mayLeadToHttps(evidence.crawlStatus ?? 0)) return false;
      // An export or a log that lacks a URL says nothing of it.
      return !!evidence.isImported && (evidence.isListed || !ranInPart.has(check));
    }
    if (ranInPart.has(check) || (phrase !== undefined && !pages?.notFoundPhrases?.includes(phrase))) return false;
    if (onAlternates.has(check) && ofSubject.isListed && ofSubject.status === undefined) return false;
    if (basis === 'page' && wasListed) return hasShownPage(finding, evidence);
    if (basis === 'page' && (!isChosen(url ?? '') || (finding.rendered && pages?.rendered === undefined))) return false;
    return !(onLinks.has(check) && evidence.isInOtherShard) && wasRead(finding);
  };
}

/** Otherwise a URL that seems to have left the sitemaps may be in one that went unread. */
export function hasReadEverySitemap({ coverage, totals }: Examined['run']): boolean {
  return coverage.unreadSitemaps.length === 0 && totals.entries > 0;
}

/** A page that fails, redirects or is blank today hides whether it still has its noindex. */
function hasShownPage({ check, rendered }: Vanished, { status, showsNoContent, isUnrendered }: UrlEvidence): boolean {
  if (status === undefined || (rendered && isUnrendered)) return false;
  if (check === 'page/status') return true;
  return check === 'page/redirect' ? !hidesPage(status) : status < 300 && status !== 204 && !showsNoContent;
}

function needing(need: Need): Set<string> {
  return new Set(allChecks.filter(({ needs }) => needs.includes(need)).map(({ id }) => id));
}
