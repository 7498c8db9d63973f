import type { CheckRunner } from '../findings/check-runner.js';
import { isAsset } from '../model/asset.js';
import type { Crawls, SearchFacts } from '../model/search.js';
import { withoutTracking } from '../model/tracking.js';
import type { SitemapSet } from '../sitemaps/sitemap-set.js';
import { Column } from '../store/column.js';
import { UrlIndex, UrlList } from '../store/url-list.js';
import type { UrlStore } from '../store/url-store.js';
import type { KnownSites } from './known-sites.js';

/** What the URLs of exports and logs are compared with, and where the unlisted ones are collected. */
export interface SearchContext {
  set: SitemapSet;
  sites: KnownSites;
  unlisted: UnlistedUrls;
}

/** A page that Google has sent visitors to, or has asked for. */
interface VisitedUrl {
  href: string;
  clicks: number;
  crawls: number;
}

/** The URLs of the exports and the logs that no sitemap lists. An audit fetches them before it reports any as missing. */
export class UnlistedUrls {
  readonly #urls = new UrlList();
  readonly #clicks = new Column(Float64Array);
  /** 1 where an export gives the day of a crawl. */
  readonly #wasCrawled = new Column(Uint8Array);
  readonly #crawls = {
    count: new Column(Int32Array),
    time: new Column(Float64Array),
    status: new Column(Int32Array),
    lastServed: new Column(Float64Array),
  };
  readonly #setAside = new UrlIndex();

  constructor(
    private readonly store: UrlStore,
    private readonly sites: KnownSites,
  ) {}

  addExported(href: string, { clicks = 0, lastCrawled }: SearchFacts): void {
    const row = clicks > 0 || lastCrawled !== undefined ? this.#rowOf(href) : -1;
    if (row < 0) return;
    this.#clicks.set(row, this.#clicks.get(row) + clicks);
    if (lastCrawled !== undefined) this.#wasCrawled.set(row, 1);
  }

  addLogged(href: string, crawls: Crawls): void {
    const row = this.#rowOf(href);
    if (row < 0) return;
    const { count, time, status, lastServed } = this.#crawls;
    count.set(row, count.get(row) + crawls.count);
    if (crawls.time < time.get(row)) return;
    time.set(row, crawls.time);
    status.set(row, crawls.status);
    lastServed.set(row, crawls.lastServed ?? 0);
  }

  clicksOf(href: string): number {
    const row = this.#urls.indexOf(href);
    return row < 0 ? 0 : this.#clicks.get(row);
  }

  /** The pages among them that are certainly in no sitemap. */
  *pages(): Generator<VisitedUrl> {
    for (let row = 0; row < this.#urls.size; row++) {
      const href = this.#urls.at(row);
      if (isAsset(href) || this.sites.place(href) === 'unknown') continue;
      yield { href, clicks: this.#clicks.get(row), crawls: this.#crawls.count.get(row) || this.#wasCrawled.get(row) };
    }
  }

  /** Keeps a URL from being reported as unlisted, because its answer shows that no sitemap should list it. */
  setAside(href: string): void {
    this.#setAside.add(href);
  }

  /** Runs the checks on unlisted pages. */
  judge(checks: CheckRunner): void {
    const rows = Array.from({ length: this.#urls.size }, (_, row) => row);
    const each = (some: number[], judge: (href: string, row: number) => void): void => {
      for (const row of some) {
        const href = this.#urls.at(row);
        if (this.sites.place(href) === 'unlisted' && !this.#setAside.has(href)) judge(href, row);
      }
    };
    const [judgeClicked, judgeCrawled] = [checks.judge('unlisted', 'clicks'), checks.judge('unlisted', 'logs')];
    const clicked = rows.filter((row) => this.#clicks.get(row) > 0);
    each(
      clicked.sort((a, b) => this.#clicks.get(b) - this.#clicks.get(a)),
      (url, row) => {
        const clicks = this.#clicks.get(row);
        checks.findings.setClicks(url, clicks);
        judgeClicked(url, { url }, { clicks });
      },
    );
    const { count, time, status, lastServed } = this.#crawls;
    each(
      rows.filter((row) => count.get(row) > 0),
      (url, row) => {
        const latest = { time: time.get(row), status: status.get(row), lastServed: lastServed.get(row) || undefined };
        judgeCrawled(url, { url }, { count: count.get(row), ...latest });
      },
    );
  }

  close(): void {
    this.#urls.close();
  }

  /** -1 for a listed URL with a tracking parameter. */
  #rowOf(written: string): number {
    const href = withoutTracking(written);
    return this.store.find(href) >= 0 ? -1 : this.#urls.add(href);
  }
}
