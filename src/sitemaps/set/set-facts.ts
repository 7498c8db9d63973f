import type { LinkState, SetContext } from '../../checks/context.js';
import type { ListedAlternate, Listing } from '../../model/listing.js';
import type { RobotsFile } from '../../model/robots.js';
import type { SitemapFile } from '../../model/sitemap-file.js';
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

  constructor(
    private readonly set: SitemapSet,
    readonly namedOrigins: ReadonlySet<string>,
    private readonly isArchivedRecord?: (href: string) => boolean,
  ) {
    const { store } = set;
    this.#graph = new LinkGraph(store, set.sites);
    this.#archives = set.files.filter(({ archive }) => archive);
    this.#archived = new Int32Array(this.#archives.length > 0 ? store.count : 0);
    this.#earlierInFile = new Int32Array(store.size < store.count ? store.count : 0).fill(-1);

    let inFile = { file: undefined as SitemapFile | undefined, start: 0, repeats: new Map<number, number>() };
    for (const { block, tables } of store.readers(false)) {
      const { file, start, count } = block;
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
  }

  get(id: number): Listing {
    return this.set.store.get(id);
  }

  isListed(href: string): boolean {
    return this.set.store.find(href) >= 0;
  }

  earlierInFile({ id, first }: Listing): number {
    return id === first ? -1 : (this.#earlierInFile[id] ?? -1);
  }

  lookalikeOf({ id }: Listing): number {
    return this.set.store.findLookalike(id);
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
