import type { AuditedPages } from '../../crawl/stage.js';
import type { PageWith } from '../../facts/named.js';
import type { Lastmod } from '../../model/changes.js';
import { parseParts } from '../../model/content-parts.js';
import type { Listing } from '../../model/listing.js';
import { isIndexable, isPage } from '../../model/page.js';
import { TextSpool } from '../../store/text-spool.js';
import type { UrlStore } from '../../store/url-store.js';
import type { EarlierPage } from '../earlier-pages.js';
import { type Difference, findDifference } from './difference.js';
import type { Edits } from './edits.js';
import type { ReadingTimes } from './timing.js';

/** A page that both this run and the earlier one have read. */
export interface ComparedPage extends Omit<ReadingTimes, 'now'> {
  before?: Lastmod;
  /** Absent when its digest is unchanged. */
  difference?: Difference;
  /** Its content is unchanged, but something else that an author can edit has changed, such as the description. */
  isTouched?: true;
}

/** Marks a page that only one of the two runs rendered. What its scripts drew cannot be compared with the plain HTML. */
const RENDERED_ONCE = -1;

/** Compares each fetched page with its earlier version. It keeps 4 bytes a listing in memory, and the rest on disk. */
export class ComparedPages {
  readonly #lines = new TextSpool();
  /** By listing id: 1 more than the number of its line in `#lines`, `RENDERED_ONCE`, or 0 if it was not compared. */
  readonly #lineOf: Int32Array;

  constructor(
    private readonly store: UrlStore,
    private readonly pages: AuditedPages,
    private readonly edits: Edits,
  ) {
    this.#lineOf = new Int32Array(store.count);
  }

  readonly isWanted = (href: string): boolean => {
    const id = this.store.find(href);
    return this.pages.plan.has(id) && this.#lineOf[id] === 0;
  };

  add({ href, time, lastmod, digest }: EarlierPage): void {
    const page = digest && this.#shownPage(href);
    if (!digest || !page?.digest) return;
    const listing = this.store.get(this.store.find(href));
    const [before, after] = [parseParts(digest), parseParts(page.digest)];
    if (!before || !after) return;
    if (before.isRendered !== after.isRendered) {
      this.#lineOf[listing.id] = RENDERED_ONCE;
      return;
    }
    const isSame = digest.whole === page.digest.whole;
    // If the digests are equal, the parts can differ only because the markup cuts the same text in other places.
    const difference = findDifference(isSame ? after : before, after);
    this.edits.count(listing, after.parts, difference);
    const compared: ComparedPage = {
      then: time,
      before: lastmod,
      inFolder: page.inFolder ?? false,
      cachedThen: before.cachedFor,
      cachedNow: after.cachedFor,
      ...(isSame ? before.extras !== after.extras && { isTouched: true } : { difference }),
    };
    this.#lineOf[listing.id] = this.#lines.push(JSON.stringify(compared)) + 1;
  }

  /** In the order of the sitemaps. */
  *values(): Generator<[Listing, ComparedPage]> {
    for (const [id, line] of this.#lineOf.entries())
      if (line > 0) yield [this.store.get(id), JSON.parse(this.#lines.at(line - 1)) as ComparedPage];
  }

  /** How many dated pages that are not new could not be compared, and why. */
  countMissed(wasListed: (href: string) => boolean): { unknown: number; renderedOnce: number } {
    const missed = { unknown: 0, renderedOnce: 0 };
    for (const { id, href, lastmod } of this.pages.plan.listings()) {
      const line = this.#lineOf[id];
      if (lastmod === undefined) continue;
      if (line === RENDERED_ONCE) missed.renderedOnce++;
      else if (line === 0 && wasListed(href) && this.#shownPage(href)?.digest) missed.unknown++;
    }
    return missed;
  }

  close(): void {
    this.#lines.close();
  }

  #shownPage(href: string): PageWith | undefined {
    const page = this.pages.fetched.visitOf(href);
    return isPage(page) && isIndexable(page) ? page : undefined;
  }
}
