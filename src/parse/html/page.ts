import { decodeBuffer } from 'encoding-sniffer';
import type { Carrier, Page, SpecialCrawler } from '../../model/page.js';
import { parseAddress, resolveAddress } from '../../model/url.js';
import { clip } from '../../model/wording.js';
import { readContent } from './content.js';
import { headerLinks, refreshTarget, robotsRules } from './directives.js';
import { isHtmlDocument } from './document.js';
import { readSignals, type Signals } from './signals.js';
import { type Attributes, hasWord } from './tags.js';

/** Past these, a page's further links are not read. */
const MOST = { canonicals: 20, alternates: 1000, links: 10_000 };
const SPECIAL_CRAWLERS: SpecialCrawler[] = ['googlebot-news', 'googlebot-image', 'googlebot-video'];
/** The only headers that `readPage` looks at. */
export const PAGE_HEADERS = ['content-type', 'x-robots-tag', 'link', 'refresh'] as const;

export interface Served {
  /** The URL that gave this response: the last one, when redirects were followed. */
  url: string;
  status: number;
  /** Names in lower case. */
  headers: Record<string, string | string[] | undefined>;
  /** Without transport compression. */
  body: Buffer;
  /** The body went on past the cap. */
  truncated: boolean;
  /** Where a 3xx that was not followed leads. */
  location?: string;
  /** The file that answered, when the URL is read from a folder. */
  path?: string;
}

export interface PageReadOptions {
  /** Epoch milliseconds, for `unavailable_after`. */
  now: number;
  links?: boolean;
  content?: boolean;
}

/** Reduces a response to its facts. `html` is the decoded body, for callers that want more of it. */
export function readPage(served: Served, options: PageReadOptions): { page: Page; html: string } {
  const { url, status, body, location } = served;
  const header = (name: (typeof PAGE_HEADERS)[number]): string[] => {
    const value = served.headers[name] ?? [];
    return typeof value === 'string' ? [value] : value;
  };
  const [type = ''] = header('content-type');
  const contentType = type.split(';', 1)[0]?.trim().toLowerCase() || undefined;
  const page: Page = {
    url,
    status,
    file: served.path,
    contentType,
    html: false,
    noindex: [],
    canonicals: [],
    alternates: [],
  };
  if (location !== undefined) page.redirect = { to: location, by: 'status' };
  if (status < 200 || status >= 300) return { page, html: '' };

  let nofollow = false;
  const addRules = (carrier: Carrier, rules: string, whole: string, metaName?: string): void => {
    const found = robotsRules(rules, options.now, metaName);
    const text = clip(whole, 200);
    if (found.noindex.has('googlebot')) page.noindex.push({ carrier, text });
    for (const crawler of SPECIAL_CRAWLERS) {
      if (found.noindex.has(crawler)) (page.noindexFor ??= []).push({ crawler, text });
    }
    nofollow ||= found.nofollow;
  };
  for (const value of header('x-robots-tag')) addRules('header', value, `X-Robots-Tag: ${value}`);
  // Header bytes arrive as Latin-1, and servers do put raw UTF-8 there.
  const links = header('link').flatMap((value) => headerLinks(Buffer.from(value, 'latin1').toString()));
  // A link with an anchor speaks of that URL, or of a part of the page.
  const isOwn = ({ anchor }: Attributes): boolean => !anchor || (!anchor.includes('#') && resolve(anchor, url) === url);
  addLinks(page, 'header', links.filter(isOwn), url);
  addRefresh(page, header('refresh')[0], url);

  page.html = contentType ? contentType.includes('html') : /<(!doctype )?html/i.test(body.toString('latin1', 0, 1024));
  if (!page.html) return { page, html: '' };
  const html = decodePage(served);
  if (!isHtmlDocument(html)) page.notADocument = true;
  const signals = readSignals(html, { anchors: options.links });
  const base = (signals.base && resolveAddress(signals.base, url)?.href) || url;
  for (const { name, content } of signals.robots)
    addRules('html', content, `<meta name="${name}" content="${content}">`, name);
  addLinks(page, 'html', signals.headLinks, base);
  addRefresh(page, signals.refresh, base);
  if (signals.title) page.title = clip(signals.title, 1000);
  if (served.truncated) page.tooLarge = true;
  if (signals.lang?.trim()) page.lang = clip(signals.lang.trim(), 50);
  addStrayLinks(page, signals, base);
  if (options.links) page.links = collectLinks(signals, base, nofollow);
  if (options.content) page.content = readContent(html, base, signals.title).content;
  return { page, html };
}

export function decodePage({ headers, body }: Served): string {
  const [type = ''] = [headers['content-type'] ?? []].flat();
  const transportLayerEncodingLabel = /charset=["']?([\w-]+)/i.exec(type)?.[1];
  return decodeBuffer(body, { transportLayerEncodingLabel, defaultEncoding: 'utf-8' });
}

function resolve(reference: string | undefined, base: string): string | undefined {
  const text = reference?.trim();
  return text ? (parseAddress(text) ?? resolveAddress(text, base))?.href : undefined;
}

type Links = Pick<Page, 'canonicals' | 'alternates' | 'unusableAlternates'>;

function addLinks(found: Links, carrier: Carrier, links: Attributes[], base: string): void {
  const { canonicals, alternates } = found;
  for (const { rel, href: reference = '', hreflang, lang, media, type } of links) {
    // Google ignores a canonical that is qualified in any of these ways.
    const canonical = hasWord(rel, 'canonical') && (hreflang ?? lang ?? media ?? type) === undefined;
    // A feed or a PDF in another language is no version of the page.
    const code = hasWord(rel, 'alternate') && (!type || type.includes('html')) ? hreflang?.trim() : undefined;
    const href = canonical || code ? resolve(reference, base) : undefined;
    if (href && canonical && canonicals.length < MOST.canonicals) canonicals.push({ carrier, href });
    if (!code || alternates.length >= MOST.alternates) continue;
    if (href) alternates.push({ hreflang: clip(code, 50), href });
    if (parseAddress(reference.trim()) || found.unusableAlternates?.length === MOST.alternates) continue;
    (found.unusableAlternates ??= []).push({ hreflang: clip(code, 50), href: clip(reference.trim(), 200) });
  }
}

function addStrayLinks(page: Page, { strayLinks, endedEarlyBy }: Signals, base: string): void {
  const found: Links = { canonicals: [], alternates: [] };
  addLinks(found, 'html', strayLinks, base);
  const { canonicals, alternates } = found;
  if (canonicals.length + alternates.length === 0) return;
  page.stray = { endedEarlyBy: endedEarlyBy && clip(endedEarlyBy, 30), canonical: canonicals[0]?.href, alternates };
}

function addRefresh(page: Page, content: string | undefined, base: string): void {
  const to = content && resolve(refreshTarget(content), base);
  if (to && to !== page.url) page.redirect ??= { to, by: 'refresh' };
}

function collectLinks({ anchors }: Signals, base: string, allNofollow: boolean): Page['links'] {
  const followed = new Map<string, boolean>();
  for (const anchor of anchors) {
    const href = resolve(anchor.href, base);
    if (href) followed.set(href, followed.get(href) === true || !(anchor.nofollow || allNofollow));
    if (followed.size === MOST.links) break;
  }
  return [...followed].map(([href, follow]) => (follow ? { href } : { href, nofollow: true }));
}
