import { type ErrorSign, looksMissing } from './error-page.js';
import type { Hosted } from './hosting.js';
import { followRedirects, type Trail } from './redirects.js';
import type { Unchecked } from './unchecked.js';

/** Where a page says something. `script` is for what only the rendered page has. */
export type Carrier = 'html' | 'header' | 'script';

/** Crawlers that obey Googlebot's rules, and also those addressed to them alone. */
export type SpecialCrawler = 'googlebot-news' | 'googlebot-image' | 'googlebot-video';

/** An hreflang link of a page. */
export interface PageAlternate {
  readonly hreflang: string;
  readonly href: string;
}

/** Links that Google ignores, because they come after the end of the head. */
export interface StrayLinks {
  /** What ended the head before `</head>`: an element's name, or `#text`. Absent when the links are in the body proper. */
  readonly endedEarlyBy?: string;
  readonly canonical?: string;
  readonly alternates: readonly PageAlternate[];
}

/** A video of a page's own. It has a YouTube id, a file or a player, or several of them. */
export interface PageVideo {
  youtubeId?: string;
  file?: string;
  player?: string;
  thumbnail?: string;
  title?: string;
  description?: string;
  seconds?: number;
  /** As the page spells it. */
  uploaded?: string;
}

/** What a sitemap entry is made from. URLs are absolute. */
export interface PageContent {
  h1?: string;
  /** From `itemprop="description"`. */
  itemDescription?: string;
  metaDescription?: string;
  /** As the page spells it, from its metadata. */
  modified?: string;
  published?: string;
  /** Those of the main content, in order. */
  images: { url: string; alt?: string }[];
  videos: PageVideo[];
  /** Changes with the title, the structured data, and the text, links and media of the main content. */
  digest: string;
  /** Of the title, the main text and the paths of the media alone. Version 1 of the page dates holds these. */
  lookDigest: string;
}

/**
 * What every run learns from the answer of a URL, redirects not followed. An absent fact means "no". The facts that are
 * read only on demand are in `facts/named.ts`. URLs are public, absolute and in normal form.
 */
export type Page = Readonly<{
  url: string;
  status: number;
  /** A folder gave the answer, and `file` is the one that it served. */
  inFolder?: boolean;
  file?: string;
  hosted?: Hosted;
  /** The media type, without parameters. */
  contentType?: string;
  /** True for a 2xx with HTML. */
  html: boolean;
  title?: string;
  /** There is more HTML than Googlebot reads. */
  tooLarge?: boolean;
  redirect?: Readonly<{
    to: string;
    by: 'status' | 'refresh' | 'script';
    /** It is a refresh without delay, or a script that stands in for one. */
    isInstant?: true;
    setsCookie?: true;
    /** Its `Vary` header names the visitor's language or country. */
    byVisitor?: true;
  }>;
  /** It is served as HTML but is no document: data, a feed, a token or a fragment. */
  notADocument?: true;
  /** The rules that keep it out of Google's index, as the page spells them. */
  noindex: readonly Readonly<{ carrier: Carrier; text: string }>[];
  /** The rules that keep it from one other crawler only. */
  noindexFor?: readonly Readonly<{ crawler: SpecialCrawler; text: string }>[];
  canonicals: readonly Readonly<{ carrier: Carrier; href: string }>[];
  /** Relative ones are resolved. */
  alternates: readonly PageAlternate[];
  /** The alternates whose `href` is no absolute URL, as the page spells them. */
  unusableAlternates?: readonly PageAlternate[];
  /** The links that would be alternates, but for a missing or misspelt `rel`. */
  faultyRels?: readonly (PageAlternate & { readonly rel?: string })[];
  stray?: StrayLinks;
  /** Equal for pages with one title, text and media. */
  textDigest?: string;
  errorSign?: ErrorSign;
  /** It is an empty frame for scripts to fill. `shared` when an invented URL gets that frame too. */
  shell?: 'own' | 'shared';
  /** Set when its scripts were run. The other facts are then those of the page that they left. */
  rendered?: Readonly<{
    /** What the HTML said and scripts took back. */
    changes: readonly { what: 'noindex' | 'canonical' | 'hreflang'; before: string; after?: string }[];
    /** The scripts and data that it asked for in vain. */
    missed: readonly MissedResource[];
  }>;
}>;

/** Something that a page's scripts need and did not get. */
export interface MissedResource {
  url: string;
  reason: string;
  /** Googlebot would not get it either. */
  forGoogleToo?: true;
  /** Set when the site is at fault, and the page is the worse for it. */
  harm?: 'blocked' | 'too-large' | 'failing';
}

/** Nothing is known of the URL. */
export interface UncheckedPage extends Unchecked {
  url: string;
  /** What was thrown when its answer was read. */
  error?: string;
}

/** What came of asking for a URL. */
export type Visit = Page | UncheckedPage;

export function isPage<Known extends Page>(visit: Known | UncheckedPage | undefined): visit is Known {
  return visit !== undefined && 'status' in visit;
}

export function redirectOf(visit: Visit | undefined): string | undefined {
  return isPage(visit) ? visit.redirect?.to : undefined;
}

/** Where a page leads, as far as `visitOf` knows. */
export function trailOf(page: Page, visitOf: (href: string) => Visit | undefined): Trail<Visit | undefined> {
  return followRedirects<Visit | undefined>(page.url, page, redirectOf, visitOf);
}

/** Whether the URL serves content of its own. */
export function isLive({ status, redirect }: Page): boolean {
  return status >= 200 && status < 300 && status !== 204 && !redirect;
}

export function isTemporaryRedirect({ status, redirect }: Page): boolean {
  return redirect !== undefined && [302, 303, 307].includes(status);
}

export function isXDefault(hreflang: string): boolean {
  return hreflang.length === 9 && hreflang.toLowerCase() === 'x-default';
}

/** The codes under which a URL stands among these alternates, x-default aside. */
export function localesOf(url: string, alternates: readonly PageAlternate[]): string[] {
  return alternates.flatMap(({ hreflang, href }) => (isSameUrl(href, url) && !isXDefault(hreflang) ? hreflang : []));
}

/** Whether it may send each visitor on to another version, which is what an x-default is for. */
export function choosesVersion(page: Page): boolean {
  return isTemporaryRedirect(page) || page.redirect?.byVisitor === true || page.redirect?.by === 'script';
}

/** Whether two URLs in normal form differ at most in escapes that change nothing, as `(` and `%28` do. */
export function isSameUrl(a: string, b: string): boolean {
  return a === b || urlKey(a) === urlKey(b);
}

/** Equal for the URLs that `isSameUrl` takes for one, so that a long list of them can be a set. */
export function urlKey(href: string): string {
  try {
    return href.includes('%') ? decodeURI(href) : href;
  } catch {
    return href;
  }
}

/** The distinct URLs that a page names as its canonical. */
export function canonicalsOf({ canonicals }: Page): string[] {
  const seen = new Set<string>();
  return canonicals.map(({ href }) => href).filter((href) => !seen.has(urlKey(href)) && seen.add(urlKey(href)));
}

/** The first URL that a page names as its canonical, other than its own. */
export function findOtherCanonical(page: Page): string | undefined {
  return page.canonicals.find(({ href }) => !isSameUrl(href, page.url))?.href;
}

/** Live, not noindex, and its own canonical. A page that names none is its own. */
export function isIndexable(page: Page): boolean {
  return isLive(page) && page.noindex.length === 0 && findOtherCanonical(page) === undefined;
}

/** The alternates of a page that Google does not index say nothing, and the page has a finding of its own. */
export function hasAlternatesToJudge(page: Page): boolean {
  return (page.alternates.length > 0 || !!page.unusableAlternates) && isIndexable(page) && !looksMissing(page);
}
