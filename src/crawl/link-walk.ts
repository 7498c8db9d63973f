import type { PageWith } from '../facts/named.js';
import { isAsset } from '../model/asset.js';
import { isPage } from '../model/page.js';
import { formatNumber } from '../model/wording.js';
import { UrlList } from '../store/url-list.js';
import type { Fetcher } from './fetcher.js';
import type { FullVisit } from './page-reader.js';

/** Fetched side by side, then read in order, so that the walk is the same whichever answers first. */
const CHUNK = 512;
/** No sitemap can list a longer one, and links that grow at each step would never end. */
const LONGEST_URL = 2048;

/** Visits the pages that can be reached from some first ones, nearest first. The visitor must read `anchors`. */
export class LinkWalk {
  /** There were more pages than the bound. */
  cutShort = false;
  /** The first of the links that it passed over because of a limit, in words. Pages behind them may be missing. */
  gap: string | undefined;
  /** Every URL that the walk has come to. */
  readonly urls = new UrlList();

  /** `maxPages` bounds the pages beyond the first ones. `targetOf` gives the URL to fetch for a link. */
  constructor(
    private readonly fetcher: Fetcher,
    private readonly inside: (url: string) => boolean,
    private readonly maxPages: number,
    private readonly targetOf: (href: string) => string = (href) => href,
  ) {}

  async *from(first: Iterable<string>): AsyncGenerator<FullVisit> {
    const { urls, fetcher } = this;
    for (const url of first) urls.add(url);
    const limit = urls.size + this.maxPages;
    for (let start = 0; start < urls.size && !fetcher.aborted;) {
      const chunk = [...urls.values(start, start + CHUNK)];
      start += chunk.length;
      await fetcher.fetch(chunk);
      for (const url of chunk) {
        const visit = fetcher.log.get(url);
        if (!visit) continue;
        if (isPage(visit) && visit.tooLarge) this.gap ??= `the links after the first 2 MB of ${url} were not read`;
        for (const next of isPage(visit) ? listOnwardUrls(visit, this.targetOf) : []) {
          if (!this.inside(next) || urls.has(next) || isAsset(next)) continue;
          if (next.length > LONGEST_URL) {
            this.gap ??= `a link of over ${formatNumber(LONGEST_URL)} characters on ${url} was not followed`;
          } else if (urls.size < limit) urls.add(next);
          else this.cutShort = true;
        }
        yield visit;
      }
    }
  }

  close(): void {
    this.urls.close();
  }
}

/** A `nofollow` link is left alone: it is how sites mark "add to basket" and endless filters. */
function listOnwardUrls(
  { redirect, anchors = [], canonicals, alternates }: PageWith<'anchors'>,
  targetOf: (href: string) => string,
): string[] {
  if (redirect) return [redirect.to];
  return [...anchors.filter(({ nofollow }) => !nofollow), ...canonicals, ...alternates].map(({ href }) =>
    targetOf(href),
  );
}
