import type { CheckRunner } from '../findings/check-runner.js';
import { isAsset } from '../model/asset.js';
import type { Crawls, SearchFacts } from '../model/search.js';
import type { SitemapSet } from '../sitemaps/sitemap-set.js';
import { Column } from '../store/column.js';
import { TextSpool } from '../store/text-spool.js';
import { UrlIndex } from '../store/url-list.js';
import type { UrlStore } from '../store/url-store.js';
import type { KnownSites } from './known-sites.js';
import { withoutTracking } from '../model/tracking.js';

/** What the URLs of exports and logs are held against, and where those go that are not listed. */
export interface KnownUrls {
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

/** The URLs of the exports and the logs that no sitemap lists. An audit asks for them before any is said to need an entry. */
export class UnlistedUrls {
  readonly #rows = new UrlIndex();
  readonly #urls = new TextSpool();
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
    const row = this.#rows.get(href);
    return row < 0 ? 0 : this.#clicks.get(row);
  }

  /** Those that are surely in no sitemap. */
  *pages(): Generator<VisitedUrl> {
    for (let row = 0; row < this.#urls.size; row++) {
      const href = this.#urls.at(row);
      if (isAsset(href) || this.sites.place(href) === 'unknown') continue;
      yield { href, clicks: this.#clicks.get(row), crawls: this.#crawls.count.get(row) || this.#wasCrawled.get(row) };
    }
  }

  /** For a URL that has proved to be no page that a sitemap could list. */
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
    if (this.store.find(href) >= 0) return -1;
    let row = this.#rows.get(href);
    if (row < 0) this.#rows.add(href, (row = this.#urls.push(href)));
    return row;
  }
}
