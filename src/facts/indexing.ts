import { lacksAlternateRel } from '../model/link-relation.js';
import type { Carrier, Page, PageAlternate, SpecialCrawler } from '../model/page.js';
import { headerOf, headerValues, type Served } from '../model/served.js';
import { parseAddress, resolveAddress } from '../model/url.js';
import { clip, counted } from '../model/wording.js';
import { headerLinks, refreshTarget, robotsRules } from '../parse/html/directives.js';
import { isHtmlDocument } from '../parse/html/document.js';
import { readSignals, type Signals } from '../parse/html/signals.js';
import { redirectsByScript } from '../parse/html/stub.js';
import { type Attributes, hasWord } from '../parse/html/tags.js';
import { decodeHtml } from './encoding.js';

const SPECIAL_CRAWLERS: SpecialCrawler[] = ['googlebot-news', 'googlebot-image', 'googlebot-video'];
const NO_DELAY = /^\s*0+\s*[;,]/;
/** In characters. Each relative link repeats the base, so a huge one would turn 2 MB of HTML into gigabytes of URLs. */
const BASE = { usual: 250, longest: 8192, repeated: 50_000_000 };

export interface IndexingSettings {
  /** Epoch milliseconds, for `unavailable_after`. */
  now: number;
  /** For a page of a mapped host, which may name itself: the public URL for one on that host. */
  toPublic?: (href: string) => string;
  /** Its canonicals and alternates are read as public too, and not only the places that it leads to. */
  staging?: boolean;
}

/** The HTML of a page, for the facts that need more of it than its directives. */
export interface HtmlDocument {
  html: string;
  /** What `html` was decoded from. */
  body: Buffer;
  /** What its relative URLs start from. */
  base: string;
  signals: Signals;
  /** A robots rule makes all its links `nofollow`. */
  nofollow: boolean;
}

/** A page while it is being read. */
export type PageDraft = { -readonly [Fact in keyof Page]: Page[Fact] };

export interface Reading {
  page: PageDraft;
  document?: HtmlDocument;
}

/** Reads what an answer tells a crawler: its status, redirect, robots rules, canonicals and alternates. */
export function readIndexing(served: Served, settings: IndexingSettings, withAnchors = false): Reading {
  const { url, status, body, location, hosted } = served;
  const { now, toPublic = (href: string) => href, staging } = settings;
  const [type = ''] = headerValues(served, 'content-type');
  const contentType = type.split(';', 1)[0]?.trim().toLowerCase() || undefined;
  const noindex: Page['noindex'][number][] = [];
  const noindexFor: NonNullable<Page['noindexFor']>[number][] = [];
  const found: Links = { canonicals: [], alternates: [] };
  const { canonicals, alternates } = found;
  const page: PageDraft = { url, status, file: served.path, contentType, html: false, noindex, canonicals, alternates };
  if (served.inFolder) page.inFolder = true;
  if (hosted) page.hosted = hosted;
  if (location !== undefined) page.redirect = { to: location, by: 'status', ...readVisitorSigns(served) };
  if (status < 200 || status >= 300) return { page };

  let nofollow = false;
  const addRules = (carrier: Carrier, rules: string, whole: string, metaName?: string): void => {
    const said = robotsRules(rules, now, metaName);
    const text = clip(whole, 200);
    if (said.noindex.has('googlebot')) noindex.push({ carrier, text });
    for (const crawler of SPECIAL_CRAWLERS) {
      if (said.noindex.has(crawler)) noindexFor.push({ crawler, text });
    }
    nofollow ||= said.nofollow;
  };
  const addRefresh = (content: string | undefined, base: string, by: 'refresh' | 'script' = 'refresh'): void => {
    const target = content && resolveReference(refreshTarget(content), base);
    const to = target && toPublic(target);
    if (!to || to === url) return;
    const isInstant = by === 'script' || NO_DELAY.test(content);
    page.redirect ??= { to, by, ...(isInstant && { isInstant }), ...readVisitorSigns(served) };
  };
  const locateFrom =
    (base: string): Locate =>
    (reference) => {
      const href = resolveReference(reference, base);
      return href && staging ? toPublic(href) : href;
    };

  for (const value of headerValues(served, 'x-robots-tag')) addRules('header', value, `X-Robots-Tag: ${value}`);
  // Header bytes arrive as Latin-1, and servers do put raw UTF-8 there.
  const links = headerValues(served, 'link').flatMap((value) => headerLinks(Buffer.from(value, 'latin1').toString()));
  // A link with an anchor speaks of that URL, or of a part of the page.
  const isOwn = ({ anchor }: Attributes): boolean =>
    !anchor || (!anchor.includes('#') && resolveReference(anchor, url) === url);
  addLinks(found, 'header', links.filter(isOwn), locateFrom(url));
  addRefresh(headerValues(served, 'refresh')[0], url);

  page.html = contentType ? contentType.includes('html') : /<(!doctype )?html/i.test(body.toString('latin1', 0, 1024));
  let document: HtmlDocument | undefined;
  if (page.html) {
    const html = decodeHtml(served);
    const signals = readSignals(html, { anchors: withAnchors });
    const base = (signals.base && resolveAddress(signals.base, url)?.href) || url;
    refuseHugeBase(base, html);
    for (const { name, content } of signals.robots)
      addRules('html', content, `<meta name="${name}" content="${content}">`, name);
    addLinks(found, 'html', signals.headLinks, locateFrom(base));
    for (const { content, inNoscript } of signals.refreshes) if (!inNoscript) addRefresh(content, base);
    // Googlebot runs scripts, so it does not take a detour that is only for browsers that cannot.
    const detour = signals.refreshes.find(({ content, inNoscript }) => inNoscript && refreshTarget(content));
    if (detour && hasScriptFor(detour.content, html, base)) addRefresh(detour.content, base, 'script');
    addStrayLinks(page, signals, locateFrom(base));
    if (!isHtmlDocument(html)) page.notADocument = true;
    if (signals.title) page.title = clip(signals.title, 1000);
    if (served.truncated) page.tooLarge = true;
    document = { html, body, base, signals, nofollow };
  }
  if (noindexFor.length > 0) page.noindexFor = noindexFor;
  if (found.faultyRels) page.faultyRels = found.faultyRels;
  if (found.unusable) page.unusableAlternates = found.unusable;
  return { page, document };
}

/** The page is then reported as unchecked, with this reason. */
function refuseHugeBase(base: string, html: string): void {
  if (base.length <= BASE.usual) return;
  const links = html.match(/href|src|refresh/gi)?.length ?? 0;
  if (base.length <= BASE.longest && base.length * links <= BASE.repeated) return;
  throw new Error(`its links start from a URL of ${counted(base.length, 'character')}`);
}

/** Whether a script of the page leads where this refresh does. */
function hasScriptFor(refresh: string, html: string, base: string): boolean {
  const target = resolveReference(refreshTarget(refresh), base);
  return target !== undefined && redirectsByScript(html, (reference) => resolveReference(reference, base) === target);
}

/** The signs that a redirect depends on who asks. */
function readVisitorSigns(served: Served): { setsCookie?: true; byVisitor?: true } {
  return {
    ...(headerOf(served, 'set-cookie') && { setsCookie: true }),
    ...(/language|country|geo/i.test(headerOf(served, 'vary')) && { byVisitor: true }),
  };
}

export function resolveReference(reference: string | undefined, base: string): string | undefined {
  const text = reference?.trim();
  return text ? (parseAddress(text) ?? resolveAddress(text, base))?.href : undefined;
}

interface Links {
  canonicals: Page['canonicals'][number][];
  alternates: PageAlternate[];
  unusable?: PageAlternate[];
  faultyRels?: NonNullable<Page['faultyRels']>[number][];
}

type Locate = (reference: string) => string | undefined;

function addLinks(found: Links, carrier: Carrier, links: Attributes[], locate: Locate): void {
  const { canonicals, alternates } = found;
  for (const { rel, href: reference = '', hreflang, lang, media, type } of links) {
    // Google ignores a canonical that is qualified in any of these ways.
    const canonical = hasWord(rel, 'canonical') && (hreflang ?? lang ?? media ?? type) === undefined;
    // A feed or a PDF in another language is no version of the page.
    const code = !type || type.includes('html') ? clip(hreflang?.trim() ?? '', 50) : '';
    const href = canonical || code ? locate(reference) : undefined;
    if (href && canonical) canonicals.push({ carrier, href });
    if (!code) continue;
    if (hasWord(rel, 'alternate')) {
      if (href) alternates.push({ hreflang: code, href });
      if (parseAddress(reference.trim())) continue;
      (found.unusable ??= []).push({ hreflang: code, href: clip(reference.trim(), 200) });
    } else if (lacksAlternateRel(rel)) {
      (found.faultyRels ??= []).push({ hreflang: code, href: href ?? '', rel: rel && clip(rel, 50) });
    }
  }
}

function addStrayLinks(page: PageDraft, { strayLinks, endedEarlyBy }: Signals, locate: Locate): void {
  const found: Links = { canonicals: [], alternates: [] };
  addLinks(found, 'html', strayLinks, locate);
  const { canonicals, alternates } = found;
  if (canonicals.length + alternates.length === 0) return;
  page.stray = { endedEarlyBy: endedEarlyBy && clip(endedEarlyBy, 30), canonical: canonicals[0]?.href, alternates };
}
