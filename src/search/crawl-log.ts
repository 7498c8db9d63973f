import { isAsset } from '../model/asset.js';
import { DAY } from '../model/dates.js';
import { UsageError } from '../model/errors.js';
import { splitLogHost } from '../model/log-host.js';
import type { Crawls, LogPeriod } from '../model/search.js';
import { mayLeadToHttps } from '../model/status.js';
import { type Address, hasHttpScheme, parseAddress } from '../model/url.js';
import { quote } from '../model/wording.js';
import type { Hooks } from '../options/types.js';
import type { SitemapSet } from '../sitemaps/sitemap-set.js';
import { UrlList } from '../store/url-list.js';
import { CrawlTable } from './crawl-table.js';
import type { KnownSites } from './known-sites.js';
import { readLog } from './log-file.js';
import { locate, type Request } from './log-line.js';

/** A faceted shop can show Googlebot a new URL in every line. */
export const MAX_UNLISTED = 250_000;
/** Not Googlebot-Image and the like, which do not fetch pages for search. */
const GOOGLEBOT = /Googlebot(?![-\w])/i;
/** What a browser or a crawler asks for besides pages and the files that `isAsset` knows. */
const NOT_A_PAGE =
  /^\/(\.well-known|_next|_nuxt|api|cdn-cgi|wp-json|wp-admin)\/|\.(mjs|map|otf|wasm|webmanifest|atom|xsl)$/i;

/** Googlebot's requests in the access logs, summed up by URL. */
export class CrawlLog {
  readonly period: LogPeriod = { from: Infinity, to: -Infinity };
  readonly days = new Set<number>();
  readonly counts = { lines: 0, oddLines: 0, crawls: 0, elsewhere: 0, impostors: 0 };
  /** The origins that the logs have a request for, by anyone. */
  readonly covered = new Set<string>();
  /** By the id of a URL's first listing. */
  readonly listed = new CrawlTable();
  /** Requests for unlisted URLs past `MAX_UNLISTED`. */
  dropped = 0;
  /** The sitemaps and the unlisted pages. `#others` has their requests, by their number in `#urls`. */
  readonly #urls = new UrlList();
  readonly #others = new CrawlTable();
  readonly #sitemaps: Set<string>;
  readonly #origins = new Map<string, string | undefined>();

  constructor(
    private readonly set: SitemapSet,
    private readonly sites: KnownSites,
    private readonly isGenuine?: (request: Request) => boolean,
  ) {
    this.#sitemaps = new Set(set.files.flatMap(({ url = '' }) => parseAddress(url)?.href ?? []));
  }

  /** `spec` is a path, or `host=path` for a log whose lines do not name their host. */
  async read(spec: string, { signal, onProgress }: Hooks): Promise<void> {
    const { host, path } = splitLogHost(spec);
    const { counts, sites } = this;
    const named = host === undefined ? undefined : sites.originOf(host, undefined);
    if (host !== undefined && named === undefined) {
      throw new UsageError(
        `--logs names the host ${quote(host)} for ${path}, and the sitemaps are of ${sites.origins.slice(0, 5).join(', ')}.`,
      );
    }
    const assumed = (): string | undefined => {
      if (named !== undefined || sites.origins.length <= 1) return named ?? sites.origins[0];
      const example = new URL(sites.origins[0] ?? '').host;
      throw new UsageError(
        `The lines of ${path} name no host, and the sitemaps have several. Say whose log it is: --logs ${example}=${path}`,
      );
    };
    const onLines = (lines: number): void => onProgress?.({ stage: 'records', done: counts.lines + lines });
    const { lines, oddLines } = await readLog(path, (request) => this.#take(request, assumed), { signal, onLines });
    counts.lines += lines;
    counts.oddLines += oddLines;
  }

  /** For a sitemap, or another URL that is not listed. */
  crawlsOf(href: string): Crawls | undefined {
    const row = this.#urls.indexOf(href);
    return row < 0 ? undefined : this.#others.get(row);
  }

  *others(): Generator<{ href: string; crawls: Crawls; isSitemap: boolean }> {
    for (let row = 0; row < this.#urls.size; row++) {
      const [href, crawls] = [this.#urls.at(row), this.#others.get(row)];
      if (crawls) yield { href, crawls, isSitemap: this.#sitemaps.has(href) };
    }
  }

  close(): void {
    this.#urls.close();
  }

  #take(request: Request, assumed: () => string | undefined): void {
    const { period, counts } = this;
    const { time, status, method } = request;
    if (time < period.from) period.from = time;
    if (time > period.to) period.to = time;
    this.days.add(Math.floor(time / DAY));
    const isCrawl = !request.isExtra && GOOGLEBOT.test(request.agent ?? '') && (method === 'GET' || method === 'HEAD');
    if (!isCrawl && this.covered.size === this.sites.origins.length) return;

    locate(request);
    const whole = hasHttpScheme(request.target) ? URL.parse(request.target) : null;
    const host = whole?.host ?? request.host;
    const scheme = whole?.protocol.slice(0, -1) ?? request.scheme;
    const origin = host === undefined ? assumed() : this.#originOf(host, scheme);
    if (origin !== undefined && !this.covered.has(origin) && this.sites.origins.includes(origin))
      this.covered.add(origin);
    if (!isCrawl) return;
    const path = whole ? whole.pathname + whole.search : request.target;
    // The server's redirect from http to https is no visit to the page. Behind a proxy, pages are served over http too.
    const isOverTls = scheme === 'https' || host?.endsWith(':443');
    const mayBeUpgrade = !isOverTls && !!origin?.startsWith('https') && mayLeadToHttps(status);
    const isUpgrade = mayBeUpgrade && (scheme === 'http' || host?.endsWith(':80'));
    const address =
      origin && path.startsWith('/') && !isUpgrade ? parseAddress(origin + unescapeBytes(path)) : undefined;
    if (this.isGenuine && !this.isGenuine(request)) counts.impostors++;
    else if (!address) counts.elsewhere++;
    else this.#add(address, request, mayBeUpgrade);
  }

  #add({ href, path }: Address, request: Request, mayBeUpgrade: boolean): void {
    this.counts.crawls++;
    const id = this.set.store.find(href);
    if (id >= 0) this.listed.add(id, request, mayBeUpgrade);
    const isSitemap = this.#sitemaps.has(href);
    if (!isSitemap && (id >= 0 || isAsset(path) || NOT_A_PAGE.test(path))) return;
    const row = isSitemap || this.#urls.size < MAX_UNLISTED ? this.#urls.add(href) : this.#urls.indexOf(href);
    if (row < 0) this.dropped++;
    else this.#others.add(row, request, mayBeUpgrade);
  }

  #originOf(host: string, scheme: string | undefined): string | undefined {
    const key = [scheme, host].join(' ');
    // Anyone can send any Host header, so this cache needs a limit.
    if (this.#origins.size > 1000) this.#origins.clear();
    if (!this.#origins.has(key)) this.#origins.set(key, this.sites.originOf(host, scheme));
    return this.#origins.get(key);
  }
}

/** Apache and nginx write a byte that is not ASCII as `\xC3`. */
function unescapeBytes(path: string): string {
  return path.includes('\\') ? path.replace(/\\x([\da-f]{2})/gi, '%$1').replaceAll('\\"', '%22') : path;
}
