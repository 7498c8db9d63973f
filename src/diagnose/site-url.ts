import { isSampleOrigin } from '../checks/url/origin-facts.js';
import { sum } from '../model/counter.js';
import { isPrivateHost } from '../model/hosts.js';
import { isSiteWide } from '../model/setting.js';
import { TEMPLATE_VALUE } from '../model/template-syntax.js';
import { parseAddress } from '../model/url.js';
import { bareHostOf } from '../site/url-map.js';
import { agreedOn, type Diagnosis, type Evidence, type Fault, faultsOf, isRealOrigin, listPaths } from './evidence.js';
import { diagnoseNamedElsewhere } from './named-elsewhere.js';

/** Stands for the origin of URLs that have none. */
const RELATIVE = '';

interface Move {
  from: string;
  to: string;
}

/** The origin that most URLs wrongly have, and the faults that show it. */
interface WrongOrigin {
  origin: string;
  faults: Fault[];
}

/** The site's URL is missing, a sample, local or out of date. */
export function diagnoseSiteUrl(evidence: Evidence): Diagnosis | undefined {
  const wrong = findInEntries(evidence) ?? findPreview(evidence) ?? findRedirected(evidence);
  if (!wrong) return diagnoseNamedElsewhere(evidence);
  const { origin } = wrong;
  const siteUrl = findRightUrl(evidence, origin);
  const followers = evidence.faults.filter((fault) => followsFrom(fault, origin, siteUrl));
  const faults = [...new Set([...wrong.faults, ...followers])];
  if (faults.length === 0) return undefined;
  return {
    title: describe(wrong, siteUrl),
    symptom: { siteUrl, listedUrl: origin && `${origin}/`, paths: listPaths(evidence.site, wrong.faults) },
    faults,
    alternative: findAlternative(evidence, wrong),
  };
}

/**
 * A listed origin that is public may be the right one, and the CNAME or URL that contradicts it wrong. This says so.
 */
function findAlternative({ site, files }: Evidence, { origin, faults }: WrongOrigin): string | undefined {
  if (origin === RELATIVE || !isRealOrigin(origin) || faults[0]?.check === 'page/redirect') return undefined;
  const start = `If the site is at ${origin}`;
  const cname = files.find(({ scopeFrom }) => scopeFrom !== undefined)?.scopeFrom;
  if (cname !== undefined) {
    const { pathname } = new URL(site.baseUrl ?? origin);
    const base = pathname === '/' ? '' : `On that domain the URLs must not start with ${pathname}. `;
    return `${base}${start}, correct or delete ${cname} instead.`;
  }
  if (faults[0]?.check === 'url/preview-host') return `${start}, say so with --base-url instead.`;
  const isCopy =
    site.folder === undefined && !site.inferred && bareHostOf(site.baseUrl ?? origin) !== bareHostOf(origin);
  return isCopy && files.every(({ http }) => http)
    ? `${start} and this is a copy of it, audit it with --map instead.`
    : undefined;
}

/** What the user, the host's files or the pages say that the site's URL is. */
function findRightUrl(evidence: Evidence, wrong: string): string | undefined {
  const { site, files } = evidence;
  const ofHost = files.flatMap(({ scope, scopeFrom }) => (scopeFrom === undefined ? [] : [...scope]));
  const basePath = URL.parse(site.baseUrl ?? '')?.pathname ?? '/';
  const move = findMove(evidence, 'page/redirect', 'page/canonical');
  const moved = move?.from === wrong ? move.to + basePath : undefined;
  // If the listed origin is public, the one in robots.txt is just as likely to be out of date.
  const named =
    wrong && isRealOrigin(wrong) ? [] : site.misaddressed.map(({ url }) => (writtenOriginOf(url) ?? '') + basePath);
  return [...ofHost.map((origin) => `${origin}/`), site.baseUrl, moved, ...named].find((url) => {
    const origin = parseAddress(url ?? '')?.origin;
    return origin !== undefined && origin !== wrong && isRealOrigin(origin);
  });
}

function findInEntries(evidence: Evidence): WrongOrigin | undefined {
  const shown = faultsOf(evidence, 'url/absolute', 'url/private-host', 'url/placeholder', 'url/scope');
  for (const origin of new Set(shown.map(originOfEntries))) {
    const faults = shown.filter((fault) => originOfEntries(fault) === origin);
    const most = Math.max(...faults.map(({ count }) => count));
    if (origin !== undefined && isSiteWide('site-url', most, evidence.entries)) return { origin, faults };
  }
  // An index with the wrong origin leaves its sitemaps unread, so that there are no entries to count.
  const [ofIndex] = evidence.entries === 0 ? shown : [];
  const origin = ofIndex && writtenOriginOf(ofIndex.example.subject);
  return origin === undefined ? undefined : { origin, faults: [] };
}

/** The origin that a fault of entries is about. Undefined for a fault of their paths. */
function originOfEntries({ check, reason, example }: Fault): string | undefined {
  const origin = writtenOriginOf(example.url);
  // url/placeholder also finds placeholders in paths. Its reason names the origin only if the host is the placeholder.
  if (check === 'url/placeholder') return origin && reason?.includes(origin) ? origin : undefined;
  return origin;
}

/** The origin of a URL as a sitemap wrote it. `RELATIVE` for a relative one, and undefined for what is no web URL. */
function writtenOriginOf(url: string | undefined): string | undefined {
  if (!url) return undefined;
  return parseAddress(url)?.origin ?? (TEMPLATE_VALUE.test(url) || /^[^/]*:(?!\d)/.test(url) ? undefined : RELATIVE);
}

function findPreview(evidence: Evidence): WrongOrigin | undefined {
  const faults = faultsOf(evidence, 'url/preview-host');
  const origin = writtenOriginOf(faults[0]?.example.subject);
  return origin ? { origin, faults } : undefined;
}

function findRedirected(evidence: Evidence): WrongOrigin | undefined {
  const move = findMove(evidence, 'page/redirect');
  return move && isRealOrigin(move.to) ? { origin: move.from, faults: move.faults } : undefined;
}

/** Most pages lead to the same path on another origin. */
function findMove(evidence: Evidence, ...checks: string[]): (Move & { faults: Fault[] }) | undefined {
  const all = faultsOf(evidence, ...checks);
  for (const move of all.flatMap((fault) => moveOf(fault) ?? [])) {
    const faults = all.filter((fault) => agreedOn([move, moveOf(fault)]));
    const moved = sum(faults, ({ urls }) => urls);
    if (isSiteWide('site-url', moved, evidence.pages)) return { ...move, faults };
  }
  return undefined;
}

function moveOf({ pages }: Fault): Move | undefined {
  const moves = pages.map(({ url, value = '' }) => {
    const [from, to] = [parseAddress(url), parseAddress(value)];
    return from && from.path === to?.path && from.origin !== to.origin
      ? { from: from.origin, to: to.origin }
      : undefined;
  });
  return agreedOn(moves);
}

/** Whether another fault has the same wrong origin, which the generator then took from the same setting. */
function followsFrom(fault: Fault, origin: string, siteUrl: string | undefined): boolean {
  const hasOrigin = fault.examples.every(({ subject, url }) => writtenOriginOf(subject ?? url) === origin);
  const move = moveOf(fault);
  switch (fault.check) {
    case 'url/absolute':
    case 'url/private-host':
    case 'url/scope':
    case 'url/preview-host':
    case 'file/unreadable':
    case 'image/url':
      return hasOrigin;
    case 'robots/sitemap-url':
      // Or the line is right, and was faulted only for differing from the sitemap.
      return hasOrigin || fault.examples.every(({ subject }) => !!siteUrl && subject?.startsWith(siteUrl));
    case 'hreflang/url':
      return origin === RELATIVE;
    default:
      return move?.to === origin || (move?.from === origin && !!siteUrl?.startsWith(`${move.to}/`));
  }
}

function describe({ origin, faults }: WrongOrigin, siteUrl: string | undefined): string {
  if (origin === RELATIVE) return "The site's URL is not set, so the listed URLs are relative";
  if (isSampleOrigin(origin)) return `The site's URL is still the sample ${origin}`;
  const start = `The site was built for ${origin}`;
  if (isPrivateHost(new URL(origin).hostname)) return `${start}, which is no public address`;
  if (siteUrl) return `${start}, and is at ${siteUrl}`;
  return faults[0]?.check === 'url/preview-host' ? `${start}, which does not look like its public address` : start;
}
