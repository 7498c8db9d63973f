import type { LinkState, SetContext } from '../../checks/context.js';
import { findSeries } from '../../checks/url/series.js';
import { type SeriesOverlap, SeriesOverlaps } from '../../checks/url/series-overlap.js';
import type { ListedAlternate, Listing } from '../../model/listing.js';
import type { RobotsFile } from '../../model/robots.js';
import type { Site, SitemapFile } from '../../model/sitemap-file.js';
import { BlockReader, StoredListing } from '../../store/stored-listing.js';
import type { SitemapSet } from '../sitemap-set.js';
import { LinkGraph } from './link-graph.js';

/** The joins across all files, done once for the set checks to read. */
export class SetFacts implements SetContext {
  readonly #graph: LinkGraph;
  /** By id. Empty when no URL is listed twice. */
  readonly #earlierInFile: Int32Array;
  readonly #archives: SitemapFile[];
  /** By the id of a URL's first listing: which of `#archives` lists it, counted from 1, or 0 for none. */
  readonly #archived: Int32Array;
  /** Nothing is read through these, or they would keep every block in memory. */
  readonly #blocks = new Map<SitemapFile, BlockReader[]>();
  /** Undefined when no URL is listed twice. */
  readonly #overlaps: SeriesOverlaps | undefined;

  constructor(
    private readonly set: SitemapSet,
    readonly namedOrigins: ReadonlySet<string>,
    readonly now: number,
    private readonly isArchivedRecord?: (href: string) => boolean,
  ) {
    const { store } = set;
    this.#graph = new LinkGraph(store, set.sites);
    this.#archives = set.files.filter(({ archive }) => archive);
    this.#archived = new Int32Array(this.#archives.length > 0 ? store.count : 0);
    this.#earlierInFile = new Int32Array(store.size < store.count ? store.count : 0).fill(-1);

    let inFile = { file: undefined as SitemapFile | undefined, start: 0, repeats: new Map<number, number>() };
    for (const reader of store.readers(false)) {
      const { block, tables } = reader;
      const { file, start, count } = block;
      if (!this.#blocks.get(file)?.push(reader)) this.#blocks.set(file, [reader]);
      if (inFile.file !== file) inFile = { file, start, repeats: new Map() };
      const archive = file.archive ? this.#archives.indexOf(file) + 1 : 0;
      for (let id = start; id < start + count; id++) {
        const first = tables.firsts[id] ?? id;
        if (archive) this.#archived[first] ||= archive;
        if (first === id) continue;
        if (first >= inFile.start || inFile.repeats.has(first))
          this.#earlierInFile[id] = inFile.repeats.get(first) ?? first;
        else inFile.repeats.set(first, id);
      }
    }
    if (store.size < store.count)
      this.#overlaps = new SeriesOverlaps(findSeries([...this.#blocks.keys()]), store.count, this);
  }

  get(id: number): Listing {
    return this.set.store.get(id);
  }

  *listingsIn(file: SitemapFile): Generator<Listing> {
    for (const { block, tables } of this.#blocks.get(file) ?? []) {
      const reader = new BlockReader(block, tables);
      for (let row = 0; row < block.count; row++) yield new StoredListing(reader, row);
    }
  }

  listingsOf(site: Site): Iterable<Listing> {
    return this.set.store.listings((file) => file.site === site);
  }

  filesOf(site: Site): SitemapFile[] {
    return this.set.files.filter((file) => file.site === site);
  }

  overlapFrom(file: SitemapFile): SeriesOverlap | undefined {
    return this.#overlaps?.from(file);
  }

  isInOverlap(listing: Listing): boolean {
    return this.#overlaps?.has(listing) ?? false;
  }

  isListed(href: string): boolean {
    return this.set.store.find(href) >= 0;
  }

  earlierInFile({ id, first }: Listing): number {
    return id === first ? -1 : (this.#earlierInFile[id] ?? -1);
  }

  archivedIn(page: Listing | ListedAlternate): string | undefined {
    if (this.#archives.length > 0) {
      const id = 'first' in page ? page.first : page.target;
      const archive = id < 0 ? 0 : this.#archived[id];
      if (archive) return this.#archives[archive - 1]?.location;
    }
    return this.isArchivedRecord?.(page.href) ? 'the catalogue' : undefined;
  }

  linkOf(alternate: ListedAlternate): LinkState {
    return this.#graph.linkOf(alternate);
  }

  robotsOf(origin: string): RobotsFile | undefined {
    return this.set.access.robots.peek(origin);
  }
}
