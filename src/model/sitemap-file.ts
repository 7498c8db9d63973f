import type { W3cDate } from './dates.js';
import type { LayoutGroup } from './layout.js';
import type { SitemapSummary } from './result.js';

/** Where something names a sitemap: an entry of an index, or a line of robots.txt. */
export interface Mention {
  url: string;
  sitemap: string;
  line: number;
  column: number;
  lastmod?: { text: string; date: W3cDate };
  /** It is one of `addSitemap`: another program's, which a folder need not hold. */
  isAdded?: boolean;
}

/** A site that a target stands for. */
export interface Site {
  /** With a closing slash. Undefined when nothing names it and no sitemap lists an absolute URL. */
  baseUrl: string | undefined;
  inferred: boolean;
  /** The folder that holds it, for a folder target. */
  folder?: string;
  /** The target is a folder, a site or an index, and every sitemap of it was read to its end. */
  whole: boolean;
  /** A sitemap or the robots.txt of it could not be read, so what it lists is known only in part. */
  hasGap?: boolean;
  /** Read only because alternates name it: it is not judged and not counted. */
  reference: boolean;
}

/** How a server gave a sitemap. */
export interface Delivery {
  /** The error statuses of earlier tries, without those that the run's own pace may have caused. */
  failedWith: number[];
  /** The milliseconds that the slowest try spent on nothing but waiting for the server. */
  waited: number;
  /** When the server says that it made the answer, in epoch milliseconds. */
  madeAt: number | undefined;
  /** How many milliseconds ago the answer was made, and the header that tells it. Undefined when none does. */
  cached: { age: number; header: string; endsWithDeploy: boolean } | undefined;
  /** Its `Content-Encoding`, or empty. */
  encoding: string;
  /** The coding in that header which the bytes do not have. */
  falseCoding: string | undefined;
}

/** What is known of one sitemap once it has been read. */
export interface SitemapFile extends SitemapSummary {
  site: Site;
  /** The last segment of its path. */
  name: string;
  /** Its name matches the archive pattern. */
  archive: boolean;
  /** Another program's, to which the layout and the catalogue do not apply. */
  isAdded?: boolean;
  /** The group of the layout that its name belongs to. */
  group?: LayoutGroup;
  /** What its XML declaration names as the encoding. */
  declaredEncoding?: string;
  /** Its first lines, which may show what wrote it. Of the children of an index, only the first has them. */
  opening?: string;
  /** SHA-1 of the uncompressed bytes, whatever their line ends. */
  digest: string;
  /** How many times the bytes were gzipped, transport compression aside. */
  gzipLayers: number;
  /** Its name or its namespaces say that it is a news sitemap. */
  forNews: boolean;
  /** It stopped at a guard, so `bytes` is a lower bound. */
  capped: boolean;
  /** A fault of its XML has been reported, which may be why it has no entries. */
  faulty: boolean;
  /** `rule` is the one by which a folder's host redirects it. */
  http?: { contentType: string; redirectedTo?: string; rule?: string; delivery?: Delivery };
  /** It, or its twin, is larger on disk than the files that its folder's host deploys. */
  overHostLimit?: { path: string; bytes: number; host: string; limit: number };
  /** Some entry has a `lastmod`, valid or not. */
  hasLastmod?: boolean;
  /** Of the entries with a valid `lastmod`. */
  dates?: { count: number; oldest: number; newest: number; newestText: string };
  /** For an index: its entries, each with the file it led to. */
  children: { mention: Mention; file?: SitemapFile }[];
  /** The other of `X.xml` and `X.xml.gz`, where it exists and was not the first to be read. */
  twin?: { location: string; digest: string };
  /** The origins whose URLs it may list. Empty when that is unknown. */
  scope: Set<string>;
  /** The file that names the site's origin, where the sitemaps name another. */
  scopeFrom?: string;
  /** The folder that its URLs must be in, or undefined when the rule is waived or the folder unknown. */
  directory?: string;
}
