import { sum } from '../../model/counter.js';
import type { Listing } from '../../model/listing.js';
import type { SitemapFile } from '../../model/sitemap-file.js';
import type { Series } from './series.js';

/** Fewer repeats come from records that share a URL, or from a list that grew while it was being read. */
const LEAST = { urls: 3, share: 0.001 };

/** How the files of a numbered series repeat each other. */
export interface SeriesOverlap {
  files: number;
  entries: number;
  /** The entries whose URL an earlier file has. */
  repeats: number;
  /** The id of the first of those. */
  example: number;
  /** Every file lists the same URLs. */
  isWhole: boolean;
}

interface Listings {
  listingsIn(file: SitemapFile): Iterable<Listing>;
  earlierInFile(listing: Listing): number;
}

/** A URL stands here as the id of its first listing. */
interface Tally {
  urls: number[];
  repeatedUrls: number[];
  /** The listing of each of `repeatedUrls`. */
  repeats: number[];
}

/** Finds the series whose files repeat each other. */
export class SeriesOverlaps {
  readonly #byFirstFile = new Map<SitemapFile, SeriesOverlap>();
  /** By id. */
  readonly #isRepeat: Uint8Array;
  /** By the id of a URL's first listing: how many files of the series at hand list it, and with which media. */
  readonly #times: Int32Array;
  readonly #media: Uint8Array;

  constructor(
    all: readonly Series[],
    listings: number,
    private readonly set: Listings,
  ) {
    const length = all.length > 0 ? listings : 0;
    this.#isRepeat = new Uint8Array(length);
    this.#times = new Int32Array(length);
    this.#media = new Uint8Array(length);
    for (const series of all) {
      const files = this.#pagesOf(series);
      const tally = this.#count(files);
      this.#judge(files, tally);
      for (const url of tally.urls) this.#times[url] = 0;
    }
  }

  from(file: SitemapFile): SeriesOverlap | undefined {
    return this.#byFirstFile.get(file);
  }

  has({ id }: Listing): boolean {
    return this.#isRepeat[id] === 1;
  }

  /** A file without a number is no page if it is another name for page 1, or the whole list beside its parts. */
  #pagesOf({ files, firstNumber, unnumbered }: Series): SitemapFile[] {
    const [first] = files;
    if (!unnumbered || !first) return files;
    const urlsIn = (file: SitemapFile): number[] => Array.from(this.set.listingsIn(file), (listing) => listing.first);
    const own = new Set(firstNumber === 1 ? urlsIn(unnumbered) : []);
    return own.size > 0 && urlsIn(first).every((url) => own.has(url)) ? files : [unnumbered, ...files];
  }

  #count(files: readonly SitemapFile[]): Tally {
    const tally: Tally = { urls: [], repeatedUrls: [], repeats: [] };
    // A repeat is the later listing in reading order, as it is for the other checks.
    const inOrder = files.map((file) => {
      const [first] = this.set.listingsIn(file);
      return { file, start: first?.id ?? 0 };
    });
    for (const { file } of inOrder.sort((a, b) => a.start - b.start)) {
      for (const listing of this.set.listingsIn(file)) {
        if (listing.hasNews || this.set.earlierInFile(listing) >= 0) continue;
        const { id, first: url } = listing;
        const media = Number(listing.imageCount > 0) + 2 * Number(listing.videoCount > 0);
        const times = this.#times[url] ?? 0;
        // An entry that adds media to a page is not the same row a second time.
        if (times > 0 && this.#media[url] !== media) continue;
        this.#times[url] = times + 1;
        this.#media[url] = media;
        if (times === 0) tally.urls.push(url);
        else {
          tally.repeatedUrls.push(url);
          tally.repeats.push(id);
        }
      }
    }
    return tally;
  }

  #judge(files: readonly SitemapFile[], { urls, repeatedUrls, repeats }: Tally): void {
    const [head] = files;
    const isEverywhere = (url = 0): boolean => this.#times[url] === files.length;
    const everywhere = urls.filter(isEverywhere).length;
    // A template may put the home page and a few others at the top of every file.
    const fixed = files.length > 2 && everywhere < (head?.entries ?? 0) / 2 ? everywhere : 0;
    const repeated = urls.filter((url) => (this.#times[url] ?? 0) > 1).length - fixed;
    const isWhole = everywhere === urls.length;
    if (!isWhole && repeated < Math.max(LEAST.urls, urls.length * LEAST.share)) return;
    const ids = fixed > 0 ? repeats.filter((_, at) => !isEverywhere(repeatedUrls[at])) : repeats;
    const [example] = ids;
    if (!head || example === undefined) return;
    for (const id of ids) this.#isRepeat[id] = 1;
    const entries = sum(files, (file) => file.entries);
    this.#byFirstFile.set(head, { files: files.length, entries, repeats: ids.length, example, isWhole });
  }
}
