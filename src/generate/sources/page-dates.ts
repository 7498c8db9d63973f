import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { z } from 'zod';
import { HOUR } from '../../model/dates.js';
import type { PageContent } from '../../model/page.js';
import { originOf } from '../../model/url.js';
import { formatTime, isPlaceholderDate, readKnownDate } from '../../records/dates.js';
import { encodedStrictly } from '../../records/urls.js';
import { readStoredJson } from '../../store/stored-json.js';

const IN_OUTPUT = '.sitemapctl-pages.json';
/** Not hidden, since some CI caches and artifacts skip hidden files. */
const IN_STATE = 'page-dates.json';
const VERSION = 2;
/** If an unchanged page states a new date that is this close to the run, the build has stamped it. */
const STAMP_WINDOW = HOUR;

const SEEN_PAGE = z.object({
  digest: z.string(),
  /** Its date, for as long as it states none. */
  lastmod: z.string().optional(),
  /** The date of change that it states. */
  stated: z.string().optional(),
  /** What it stated before a build stamped it with its own time. */
  beforeStamp: z.string().optional(),
});
/** Version 1 differs only in what its digests cover. */
const STORED = z.object({ version: z.literal([1, VERSION]), pages: z.record(z.string(), SEEN_PAGE) });

type SeenPage = z.infer<typeof SEEN_PAGE>;
type Stored = z.infer<typeof STORED>;

export function readOwnDate(text: string | undefined): string | undefined {
  return text === undefined || isPlaceholderDate(text) ? undefined : text;
}

/** Dates the pages that carry no date, by remembering a digest of each one's content from run to run. */
export class PageDates {
  /** By the URL as it is listed. */
  readonly #seen = new Map<string, { url: string; page: SeenPage; isGuess: boolean; isUnchanged: boolean }>();
  /** The sites that the last run saw. */
  readonly #origins: Set<string>;

  private constructor(
    /** Where the digests are kept: in the `state` folder if there is one, else in the output folder. */
    readonly files: { inOutput?: string; inState?: string },
    private readonly before: Stored | undefined,
    private readonly now: number,
  ) {
    this.#origins = new Set(Object.keys(before?.pages ?? {}).map(originOf));
  }

  static async open({ out, state }: { out?: string; state?: string }, now: number): Promise<PageDates> {
    const files = { inOutput: out && join(out, IN_OUTPUT), inState: state && join(state, IN_STATE) };
    const path = [files.inState, files.inOutput].find((file) => file && existsSync(file));
    if (path === undefined) return new PageDates(files, undefined, now);
    const before = await readStoredJson(path, {
      noun: 'record of page contents',
      version: VERSION,
      schema: STORED,
      advice: 'Delete it and run again; pages without a date of their own then have none until they change.',
    });
    return new PageDates(files, before, now);
  }

  /** When the page says that it changed, else when a run saw it change, else when it was published. */
  track(url: string, content: PageContent): string | undefined {
    const [stated, published] = [readOwnDate(content.modified), readOwnDate(content.published)];
    const earlier = this.#findEarlier(url);
    const digest = this.before?.version === 1 ? content.lookDigest : content.digest;
    const same = earlier.find((page) => page.digest === digest);
    const pastPublished = this.#ifPast(published);
    // The first run on a site knows of no change. A page that is only new to the list may be old, and says if it is.
    const hasChanged = earlier.length > 0 ? !same : this.#origins.has(originOf(url)) && pastPublished === undefined;
    // A date of publication is stored too, because some templates write the time of each build there.
    const lastmod = hasChanged ? formatTime(this.now - (this.now % 1000)) : (same?.lastmod ?? pastPublished);
    const beforeStamp = same && this.#findDateBeforeStamp(same, stated);
    const page = { digest: content.digest, lastmod, stated, beforeStamp };
    this.#seen.set(encodedStrictly(url), { url, page, isGuess: stated === undefined, isUnchanged: same !== undefined });
    return beforeStamp ?? stated ?? lastmod ?? published;
  }

  /** Whether the page does not state when it changed, so that git or the previous suite may know better. */
  isGuess(href: string): boolean {
    return this.#seen.get(href)?.isGuess ?? false;
  }

  /** Whether the last run saw the page with the content that it has now. */
  isUnchanged(href: string): boolean {
    return this.#seen.get(href)?.isUnchanged ?? false;
  }

  /** Notes that the page has been given a better date. */
  markDated(url: string): void {
    const seen = this.#seen.get(encodedStrictly(url));
    if (seen) seen.isGuess = false;
  }

  /** Keeps a date from the previous suite for as long as the page stays the same, even if that suite goes. */
  remember(href: string, lastmod: string): void {
    const seen = this.#seen.get(href);
    if (seen) seen.page.lastmod = lastmod;
  }

  /** The file may lie in the public folder, so it must not name pages that are kept out of the sitemaps. */
  format(isHidden: (href: string) => boolean): string {
    const lines = [...this.#seen]
      .flatMap(([href, seen]) => (isHidden(href) ? [] : seen))
      .sort((a, b) => (a.url < b.url ? -1 : 1))
      .map(({ url, page }) => `${JSON.stringify(url)}: ${JSON.stringify(page)}`);
    return `{ "version": ${VERSION}, "pages": {\n${lines.join(',\n')}\n} }\n`;
  }

  /** What the last run stored of the page. One that goes from `/a.html` to `/a` is the same page. */
  #findEarlier(url: string): SeenPage[] {
    const pages = this.before?.pages ?? {};
    const stem = url.replace(/(\/index)?\.html$|\/$/, '');
    const spellings = url in pages ? [url] : ['', '/', '.html', '/index.html'].map((end) => stem + end);
    return spellings.flatMap((spelling) => pages[spelling] ?? []);
  }

  #ifPast(text: string | undefined): string | undefined {
    return (readKnownDate(text ?? '')?.start ?? Infinity) <= this.now ? text : undefined;
  }

  /** If the stated date moved to the present while the content stayed the same, returns the date that it had before. */
  #findDateBeforeStamp(same: SeenPage, stated: string | undefined): string | undefined {
    if (stated === same.stated) return same.beforeStamp;
    const earlier = this.#ifPast(same.beforeStamp ?? same.stated);
    const isStamp = (readKnownDate(stated ?? '')?.end ?? -Infinity) >= this.now - STAMP_WINDOW;
    return isStamp ? earlier : undefined;
  }
}
