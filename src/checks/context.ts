import type { ListedAlternate, ListedMedia, Listing } from '../model/listing.js';
import type { PageAlternate, Visit } from '../model/page.js';
import type { RobotsFile } from '../model/robots.js';
import type { Crawls, LogPeriod } from '../model/search.js';
import type { Site, SitemapFile } from '../model/sitemap-file.js';
import type { ContentChange } from './change/content-change.js';
import type { SiteChange } from './change/site-change.js';
import type { UrlChange } from './change/url-change.js';
import type { NewsScope } from './news/scope.js';
import type { SeriesOverlap } from './url/series-overlap.js';

// What the stages of a run hand to the hooks of checks, besides the thing to judge.

export interface EntryContext {
  now: number;
  /** Origins at which the user said the site is. */
  namedOrigins: ReadonlySet<string>;
  allowParameters: ReadonlySet<string>;
  /** The children of `image:image` that the layout or the config asks for. */
  wantedImageTags: readonly string[];
}

/** How an alternate relates to the entry that names it. */
export type LinkState = 'self' | 'mutual' | 'one-way' | 'missing' | 'unchecked';

/** An alternate whose target does not answer it. */
export interface BrokenLink extends PageAlternate {
  state: 'one-way' | 'missing';
  /** The URL that names it. */
  from: string;
  /** It is an x-default, and none of the page's languages has its URL. */
  isOnlyDefault: boolean;
  /** Whether the page and the target are archived. */
  archived: { page: boolean; target: boolean };
  /** Set when the page names it and its sitemap entry does not. */
  onPage?: {
    /** The target links back, but after its head. */
    strayReturn: boolean;
    /** The target has no hreflang at all, and its sitemaps, which may have, were not read. */
    doubtful: boolean;
    /** The page's scripts had run, and may have written the link. */
    rendered?: true;
  };
}

/** What the whole set knows about one listing. */
export interface SetContext {
  now: number;
  /** Origins at which the user said the site is. */
  namedOrigins: ReadonlySet<string>;
  get(id: number): Listing;
  listingsIn(file: SitemapFile): Iterable<Listing>;
  listingsOf(site: Site): Iterable<Listing>;
  filesOf(site: Site): SitemapFile[];
  isListed(href: string): boolean;
  /** For the first file of a numbered series whose files repeat each other too much for chance. */
  overlapFrom(file: SitemapFile): SeriesOverlap | undefined;
  /** Whether the listing is one of the repeats of such a series. */
  isInOverlap(listing: Listing): boolean;
  /** The id of an earlier listing of the same URL in the same file, or -1. */
  earlierInFile(listing: Listing): number;
  /** Where the URL is said to be archived: an archive sitemap or the catalogue. */
  archivedIn(page: Listing | ListedAlternate): string | undefined;
  linkOf(alternate: ListedAlternate): LinkState;
  robotsOf(origin: string): RobotsFile | undefined;
}

/** For a listing whose URL differs from an earlier one only by a closing slash, letter case, `index.html` or Unicode form. */
export interface Lookalike {
  other: Listing;
  /** What a URL answered, if the run asked. */
  visitOf: (href: string) => Visit | undefined;
}

/** A site as discovery found it. */
export interface SiteFacts extends Site {
  /** Undefined when the target is a sitemap and nothing asked for robots.txt. */
  robots?: RobotsFile;
  /** The run is an audit of a site or folder, where robots.txt ought to exist. */
  expectsRobots: boolean;
  /** The public URL of its first sitemap. */
  sitemapUrl?: string;
  /** Lines of its robots.txt that name one of its sitemaps on another origin. `meant` is where that sitemap is. */
  misaddressed: { url: string; line: number; column: number; meant: string }[];
  /** Set with those where the site's URL is only inferred: the origins that its CNAME and its home page's canonical name. */
  otherOrigins?: { cname?: string; canonical?: string };
  /** Urlsets in the folder that nothing names. */
  unreferenced: string[];
  /** The absolute URLs that the config requires of it. */
  requiredUrls: string[];
}

/** What the run knows around one listed page. */
export interface PageContext {
  /** What the sitemaps say of it, over all its entries. */
  alternates: readonly { hreflang: string; href: string; sitemap: string; line: number; column: number }[];
  media: readonly ListedMedia[];
  hasNews: boolean;
  /** Set when its site has a news sitemap. */
  news?: NewsScope;
  entries: readonly Listing[];
  /** The latest of its entries, in epoch milliseconds. */
  lastmod: number | undefined;
  /** The indexable listed pages that show the same as this one, itself included. */
  copies?: { count: number; first: () => string };
  isListed: (href: string) => boolean;
  /** What another URL names as its alternates, in the sitemaps or on its page. */
  alternatesOf: (href: string) => PageAlternate[];
  /** Whether another page links to it. Undefined unless every link of the site was seen. */
  linked: boolean | undefined;
  /** What another URL answered, if the run asked. */
  visitOf: (href: string) => Visit | undefined;
  /** The same, but undefined for an indexable page too, and much quicker. */
  visitUnlessIndexable: (href: string) => Visit | undefined;
  /** What the first bytes of a media file showed. */
  peekOf: (href: string) => Visit | undefined;
  /** The public URL for one on a map destination. */
  toPublic: (href: string) => string;
}

/** What the access logs say of a listed URL or a sitemap. */
export interface LogFacts {
  /** Undefined when Googlebot did not ask for it. */
  crawls: Crawls | undefined;
  period: LogPeriod;
  now: number;
}

export type SetChange = UrlChange | ContentChange | SiteChange;
