import { Counter } from '../model/counter.js';
import type { Listing } from '../model/listing.js';
import { BLOCKED, BLOCKED_UNREPORTED, OTHER_SHARD, type Unchecked } from '../model/unchecked.js';
import { NOT_NAMED } from '../site/contact.js';
import type { SitemapSet } from '../sitemaps/sitemap-set.js';
import { stableHash } from '../store/hash.js';
import type { UrlStore } from '../store/url-store.js';
import { type EarlierVisits, Queue } from './queue.js';
import { blocks } from './request.js';
import { Sample } from './sample.js';
import type { PageScope } from './scope.js';

/** What is decided for a listing. A `repeat` is a later listing of a URL, for which the first one decides. */
const DECISION = {
  repeat: 0,
  fetch: 1,
  notSampled: 2,
  otherShard: 3,
  notNamed: 4,
  blocked: 5,
  blockedUnreported: 6,
  notIncluded: 7,
  sound: 8,
} as const;

const WHY_LEFT_OUT: Partial<Record<number, Unchecked>> = {
  [DECISION.notSampled]: { code: 'not-sampled', reason: 'it is not in the sample (see --sample)' },
  [DECISION.otherShard]: OTHER_SHARD,
  [DECISION.notNamed]: { code: 'not-contactable', reason: NOT_NAMED },
  [DECISION.blocked]: BLOCKED,
  [DECISION.blockedUnreported]: BLOCKED_UNREPORTED,
  [DECISION.notIncluded]: { code: 'not-included', reason: 'it is left out by --include or --exclude' },
  [DECISION.sound]: { code: 'sound-before', reason: 'it had no fault in the run that --recheck names' },
};

const PASSED_OVER: number[] = [DECISION.notSampled, DECISION.notIncluded, DECISION.sound];

export interface PlanOptions {
  sample: number;
  seed: number;
  shard?: { index: number; count: number };
  /** How many of the pages may be rendered. */
  renderSample?: number;
  choose?: PageScope['choose'];
  /** What a history knows. The sample then moves on. */
  earlier?: EarlierVisits;
  /** Whether it is an error that robots.txt blocks this URL. */
  reportsBlocked?: (href: string) => boolean;
}

/** Which listed URLs a run fetches. It holds eleven bytes a listing at most. */
export class CrawlPlan {
  /** URLs that this run fetches. */
  size = 0;
  /** URLs that could be fetched, before sampling and sharding. */
  fetchable = 0;
  /** URLs that the globs leave in, and whether the scope leaves any out. */
  included = 0;
  narrowed = false;
  /** Some listing has a `lastmod`. */
  hasDates = false;
  /** The URLs in each pool of a sample that moves on. */
  poolSizes: number[] | undefined;
  readonly #store: UrlStore;
  readonly #decisions: Uint8Array;
  /** For each listing, a later one of the same URL, or 0. */
  readonly #repeats: Int32Array;
  readonly #passedOver: Uint8Array;
  #weights: Float32Array | undefined;
  #pools: Uint8Array | undefined;
  /** The ids of the listings to render, if not all are. */
  #rendered: Set<number> | undefined;

  constructor({ store, access: { web, robots, staging } }: SitemapSet, options: PlanOptions) {
    const { sample, shard, renderSample = Infinity, choose, earlier, reportsBlocked } = options;
    // The seed differs from run to run, or the draw would miss the same pages every night.
    const seed = earlier ? `${options.seed} ${earlier.name}` : String(options.seed);
    this.#store = store;
    const decisions = (this.#decisions = new Uint8Array(store.count));
    const repeats = (this.#repeats = new Int32Array(store.count));
    const sizes = new Counter();
    const failed: number[] = [];
    for (const listing of store.listings()) {
      const { id, first } = listing;
      this.hasDates ||= listing.lastmod !== undefined;
      const choice = first === id ? choose?.(listing.href) : undefined;
      if (first === id && choice !== 'notIncluded') this.included++;
      if (first !== id) {
        decisions[id] = DECISION.repeat;
        [repeats[id], repeats[first]] = [repeats[first] ?? 0, id];
      } else if (choice === 'notIncluded' || choice === 'sound')
        [decisions[id], this.narrowed] = [DECISION[choice], true];
      else if (!web.reach(listing.href)) decisions[id] = DECISION.notNamed;
      else if (!staging && blocks(robots.peek(listing.origin), listing.href))
        decisions[id] = reportsBlocked?.(listing.href) ? DECISION.blocked : DECISION.blockedUnreported;
      else {
        decisions[id] = DECISION.fetch;
        sizes.add(listing.template);
        if (choice === 'failed') failed.push(id);
      }
    }
    this.fetchable = sizes.total;
    if (sample < this.fetchable)
      this.#keepSample(earlier ? this.#moveOn(earlier, sample, seed) : [new Sample(sizes, sample, seed)]);
    for (const id of failed) decisions[id] = DECISION.fetch;
    if (renderSample < Infinity) this.#chooseRendered(renderSample, seed);
    this.#passedOver = decisions.map((decision) => Number(PASSED_OVER.includes(decision)));
    if (shard) this.#keepShard(shard.index, shard.count);
    for (const decision of decisions) if (decision === DECISION.fetch) this.size++;
  }

  get sampled(): boolean {
    return this.#weights !== undefined;
  }

  has(id: number): boolean {
    return this.#decisions[id] === DECISION.fetch;
  }

  hasUrl(href: string): boolean {
    return this.has(this.#store.find(href));
  }

  isInOtherShard(id: number): boolean {
    return this.#decisions[id] === DECISION.otherShard;
  }

  /** Whether a sample or the user's choice leaves the URL out, in whichever shard it is. */
  isPassedOver(id: number): boolean {
    return this.#passedOver[id] === 1;
  }

  /** Whether the scripts of a URL are to be run. Every shard gives the same answer. */
  renders(href: string): boolean {
    return this.#rendered?.has(this.#store.find(href)) ?? true;
  }

  /** How many listed URLs it stands for in the sample; 0 when it was not drawn. */
  weightOf(id: number): number {
    return this.#weights?.[id] ?? 0;
  }

  poolOf(id: number): number {
    return this.#pools?.[id] ?? 0;
  }

  /** The first listing of each URL to fetch. */
  *listings(): Generator<Listing> {
    for (const listing of this.#store.listings()) if (this.has(listing.id)) yield listing;
  }

  *urls(): Generator<string> {
    for (const { href } of this.listings()) yield href;
  }

  /** Every listing of the URL whose first listing this is, in order. */
  entriesOf(first: Listing): Listing[] {
    const later: Listing[] = [];
    for (let id = this.#repeats[first.id]; id; id = this.#repeats[id]) later.push(this.#store.get(id));
    return [first, ...later.reverse()];
  }

  /** The first listing of each URL that is not fetched. */
  *leftOut(): Generator<[Listing, Unchecked]> {
    for (const listing of this.#store.listings()) {
      const why = WHY_LEFT_OUT[this.#decisions[listing.id] ?? 0];
      if (why) yield [listing, why];
    }
  }

  #moveOn(earlier: EarlierVisits, size: number, seed: string): Sample[] {
    const { pools, poolOf } = new Queue(this.#store, earlier).divide(() => this.listings(), size);
    this.#pools = poolOf;
    this.poolSizes = pools.map(({ sizes }) => sizes.total);
    return pools.map((pool) => new Sample(pool.sizes, pool.size, seed, { isPool: true }));
  }

  /** Keeps the sample and its listed alternates. */
  #keepSample(pools: readonly Sample[]): void {
    const weights = (this.#weights = new Float32Array(this.#decisions.length));
    const kept = new Set<number>();
    for (const listing of this.listings()) {
      weights[listing.id] = pools[this.poolOf(listing.id)]?.draw(listing.template, listing.href) ?? 0;
      if (weights[listing.id] === 0) this.#decisions[listing.id] = DECISION.notSampled;
      else for (const { target } of this.entriesOf(listing).flatMap(({ alternates }) => alternates)) kept.add(target);
    }
    for (const id of kept) if (this.#decisions[id] === DECISION.notSampled) this.#decisions[id] = DECISION.fetch;
  }

  #chooseRendered(size: number, seed: string): void {
    const sizes = new Counter();
    for (const { template } of this.listings()) sizes.add(template);
    const sample = size < sizes.total ? new Sample(sizes, size, seed) : undefined;
    const rendered = (this.#rendered = new Set());
    for (const { id, template, href } of this.listings())
      if (!sample || sample.draw(template, href) > 0) rendered.add(id);
  }

  /** The versions of one page go to one shard, which would have to fetch them all anyway. */
  #keepShard(index: number, count: number): void {
    for (const listing of this.#store.listings()) {
      if (this.#decisions[listing.id] === DECISION.repeat) continue;
      const least = this.entriesOf(listing)
        .flatMap(({ alternates }) => alternates)
        // Every page of a site may have the same x-default.
        .reduce((a, { hreflang, href }) => (href < a && hreflang !== 'x-default' ? href : a), listing.href);
      if ((stableHash(least) >>> 0) % count !== index - 1) this.#decisions[listing.id] = DECISION.otherShard;
    }
  }
}
