import { isSampleOrigin } from '../checks/url/origin-facts.js';
import { sum } from '../model/counter.js';
import { isPrivateHost } from '../model/hosts.js';
import { isSiteWide } from '../model/setting.js';
import { TEMPLATE_VALUE } from '../model/template-syntax.js';
import { parseAddress } from '../model/url.js';
import {
  type Diagnosis,
  type Evidence,
  type Fault,
  faultsOf,
  isRealOrigin,
  listPaths,
  publicUrlOf,
} from './evidence.js';

/** Stands for the origin of URLs that have none. */
const RELATIVE = '';

/** The origin that most URLs wrongly have, and the faults that show it. */
interface WrongOrigin {
  origin: string;
  faults: Fault[];
  /** Where the site is instead, if its pages show that. */
  movedTo?: string;
}

/** The site's URL is missing, a sample, local or out of date. */
export function diagnoseSiteUrl(evidence: Evidence): Diagnosis | undefined {
  const wrong = findInEntries(evidence) ?? findPreview(evidence) ?? findMove(evidence);
  if (!wrong) return undefined;
  const { origin, movedTo } = wrong;
  const known = publicUrlOf(evidence.site);
  const siteUrl = movedTo ?? (known === undefined || new URL(known).origin === origin ? undefined : known);
  const followers = evidence.faults.filter((fault) => followsFrom(fault, origin, evidence));
  const faults = [...new Set([...wrong.faults, ...followers])];
  return {
    title: describe(origin, siteUrl),
    symptom: { siteUrl, listedUrl: origin && `${origin}/`, paths: listPaths(evidence.site, wrong.faults) },
    faults,
  };
}

function findInEntries(evidence: Evidence): WrongOrigin | undefined {
  const shown = faultsOf(evidence, 'url/absolute', 'url/private-host', 'url/placeholder', 'url/scope');
  for (const origin of new Set(shown.map(originOfEntries))) {
    const faults = shown.filter((fault) => originOfEntries(fault) === origin);
    const most = Math.max(...faults.map(({ count }) => count));
    if (origin !== undefined && isSiteWide('site-url', most, evidence.entries)) return { origin, faults };
  }
  // The children of an index that names them wrongly may have gone unread.
  const [ofIndex] = evidence.entries === 0 ? shown : [];
  const origin = ofIndex && originOf(ofIndex.example.subject);
  return origin === undefined ? undefined : { origin, faults: [] };
}

/** The origin that a fault of entries is about. Undefined for a fault of their paths. */
function originOfEntries({ check, reason, example }: Fault): string | undefined {
  const origin = originOf(example.url);
  // Its reasons for a host name that host.
  if (check === 'url/placeholder') return origin && reason?.includes(origin) ? origin : undefined;
  return origin;
}

function originOf(url: string | undefined): string | undefined {
  if (!url) return undefined;
  return parseAddress(url)?.origin ?? (TEMPLATE_VALUE.test(url) || /^[^/]*:(?!\d)/.test(url) ? undefined : RELATIVE);
}

function findPreview(evidence: Evidence): WrongOrigin | undefined {
  const faults = faultsOf(evidence, 'url/preview-host');
  const origin = originOf(faults[0]?.example.subject);
  return origin ? { origin, faults } : undefined;
}

/** Most pages redirect to the same path on another origin. */
function findMove(evidence: Evidence): WrongOrigin | undefined {
  const moves = faultsOf(evidence, 'page/redirect').flatMap((fault) => {
    const [from, to] = [parseAddress(fault.found?.url ?? ''), parseAddress(fault.found?.value ?? '')];
    return from && from.path === to?.path && from.origin !== to.origin ? { fault, from, to } : [];
  });
  const [first] = moves;
  if (!first) return undefined;
  const same = moves.filter(({ from, to }) => from.origin === first.from.origin && to.origin === first.to.origin);
  const faults = same.map(({ fault }) => fault);
  if (
    !isSiteWide(
      'site-url',
      sum(faults, ({ urls }) => urls),
      evidence.pages,
    )
  )
    return undefined;
  const base = new URL(evidence.site.baseUrl ?? first.from.origin).pathname;
  return {
    origin: first.from.origin,
    faults,
    ...(isRealOrigin(first.to.origin) && { movedTo: first.to.origin + base }),
  };
}

/** Whether another fault has the same wrong origin, which the generator then took from the same setting. */
function followsFrom({ check, example, found }: Fault, origin: string, { site }: Evidence): boolean {
  switch (check) {
    case 'url/absolute':
    case 'url/private-host':
    case 'url/scope':
    case 'url/preview-host':
    case 'file/unreadable':
    case 'image/url':
      return originOf(example.subject ?? example.url) === origin;
    case 'robots/sitemap-url':
      return originOf(example.subject) === origin || (!!origin && !!site.baseUrl?.startsWith(`${origin}/`));
    case 'hreflang/url':
      return origin === RELATIVE;
    case 'page/redirect':
    case 'page/canonical': {
      const [from, to] = [parseAddress(found?.url ?? ''), parseAddress(found?.value ?? '')];
      return (
        from !== undefined &&
        from.path === to?.path &&
        [from.origin, to.origin].includes(origin) &&
        from.origin !== to.origin
      );
    }
    default:
      return false;
  }
}

function describe(origin: string, siteUrl: string | undefined): string {
  if (origin === RELATIVE) return "The site's URL is not set, so the listed URLs are relative";
  if (isSampleOrigin(origin)) return `The site's URL is still the sample ${origin}`;
  if (isPrivateHost(new URL(origin).hostname)) return `The site was built for ${origin}, which is no public address`;
  return `The site was built for ${origin}${siteUrl ? `, and is at ${siteUrl}` : ''}`;
}
