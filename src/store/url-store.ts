import type { Listing } from '../model/listing.js';
import type { SitemapFile } from '../model/sitemap-file.js';
import { type Block, LINK, ROW, STEM } from './block.js';
import { NO_BYTES } from './cells.js';
import { Dictionary } from './dictionary.js';
import { hashOf } from './hash.js';
import { HashTable } from './hash-table.js';
import { findRepeats } from './repeats.js';
import { Spool } from './spool.js';
import { BlockReader, type StoredBlock, StoredListing, type StoreTables } from './stored-listing.js';
import type { Templates } from './templates.js';

const CACHED_BLOCKS = 16;
/** A site may have a folder for each of its pages. */
const MAX_KNOWN_STEMS = 100_000;

/**
 * Every listing of a run. Blocks are spooled as they come, and `seal` finds the repeats among them. Memory holds 4
 * bytes a listing, and 17 more once URLs are looked up. Read it only once it is sealed.
 */
export class UrlStore {
  /** Distinct listed URLs. */
  size = 0;
  /** Alternates of all listings, those of reference sites included. */
  linkCount = 0;
  /** Listings, those of reference sites included. */
  total = 0;
  readonly #tables: StoreTables;
  readonly #blocks: StoredBlock[] = [];
  readonly #cache = new Map<StoredBlock, BlockReader>();
  /** The id of a template, by the hash of its stem. */
  readonly #templateIds = new HashTable();
  #ids: HashTable | undefined;
  #lookalikes = new Map<number, number>();

  constructor(templates: Templates) {
    const [codes, origins] = [new Dictionary(), new Dictionary()];
    this.#tables = { spool: new Spool(), templates, codes, origins, firsts: new Int32Array(), count: 0 };
  }

  /** How many listings the run's own sites have. Their ids start at 0. */
  get count(): number {
    return this.#tables.count;
  }

  /** The origins that alternates name. */
  get alternateOrigins(): readonly string[] {
    return this.#tables.origins.words;
  }

  /** Blocks of reference sites must come after all others. */
  add(file: SitemapFile, block: Block): void {
    const { rows, links } = block;
    const count = rows.length / ROW.size;
    if (count === 0) return;
    const { spool, codes, origins } = this.#tables;
    const codeIds = block.codes.map((code) => codes.idOf(code));
    const originIds = block.origins.map((origin) => origins.idOf(origin));
    this.#fillTemplates(block);
    renumber(rows, ROW.locale, ROW.size, codeIds);
    renumber(links, LINK.code, LINK.size, codeIds);
    renumber(links, LINK.origin, LINK.size, originIds);
    this.#blocks.push({
      file,
      start: this.total,
      linkStart: this.linkCount,
      count,
      rows: spool.put(rows),
      numbers: spool.put(block.numbers),
      links: spool.put(links),
      hrefs: spool.put(block.hrefs),
      linkHrefs: spool.put(block.linkHrefs),
      extras: spool.put(block.extras),
      values: spool.put(block.values),
      targets: NO_BYTES,
    });
    this.total += count;
    this.linkCount += links.length / LINK.size;
    if (!file.site.reference) this.#tables.count = this.total;
  }

  seal(): void {
    const { templates, spool } = this.#tables;
    const { firsts, lookalikes } = findRepeats(() => this.readers(true), this.total);
    [this.#tables.firsts, this.#lookalikes] = [firsts, lookalikes];
    for (const reader of this.readers(false)) {
      for (let row = 0, id = reader.block.start; row < reader.block.count; row++, id++) {
        if (firsts[id] !== id) continue;
        this.size++;
        templates.count(reader.cell(row, ROW.template));
      }
    }
    templates.settle();
    if (this.linkCount === 0) return;
    // This table is dropped afterwards: a lint seldom looks URLs up, and needs the memory for the checks across files.
    const ids = this.#listIdsByHash();
    for (const { links, block } of this.readers(true)) {
      const targets = new Int32Array(links.length / LINK.size);
      for (let link = 0, at = LINK.hash; link < targets.length; link++, at += LINK.size) {
        targets[link] = ids.get(links[at] ?? 0, links[at + 1] ?? 0);
      }
      block.targets = spool.put(targets);
    }
  }

  /** The id of the first listing of a URL in normal form, or -1. */
  find(href: string, withReferences = false): number {
    const id = (this.#ids ??= this.#listIdsByHash()).get(...hashOf(href));
    return withReferences || id < this.count ? id : -1;
  }

  /** Each first listing that differs only in small ways from an earlier one, with that one, in reading order. */
  *lookalikes(): Generator<[later: Listing, earlier: Listing]> {
    const ids = [...this.#lookalikes.keys()].filter((id) => id < this.count).sort((a, b) => a - b);
    for (const id of ids) yield [this.get(id), this.get(this.#lookalikes.get(id) ?? id)];
  }

  /** Quick for ids near each other; a distant one costs a read from disk. */
  get(id: number): Listing {
    const block = this.#blockOf(id);
    const reader = this.#cache.get(block) ?? new BlockReader(block, this.#tables);
    this.#cache.delete(block);
    this.#cache.set(block, reader);
    const [oldest] = this.#cache.keys();
    if (oldest && this.#cache.size > CACHED_BLOCKS) this.#cache.delete(oldest);
    return new StoredListing(reader, id - block.start);
  }

  *listings(inFile?: (file: SitemapFile) => boolean): Generator<Listing> {
    for (const reader of this.readers(false)) {
      if (inFile && !inFile(reader.block.file)) continue;
      for (let row = 0; row < reader.block.count; row++) yield new StoredListing(reader, row);
    }
  }

  /** For code that reads the packed integers directly, which is quicker than a `Listing` for each row. */
  *readers(withReferences: boolean): Generator<BlockReader> {
    for (const block of this.#blocks) {
      if (withReferences || block.start < this.count) yield new BlockReader(block, this.#tables);
    }
  }

  close(): void {
    this.#tables.spool.close();
  }

  #listIdsByHash(): HashTable {
    const ids = new HashTable(this.total);
    for (const reader of this.readers(true)) {
      for (let row = 0; row < reader.block.count; row++)
        ids.add(reader.cell(row, ROW.hash), reader.cell(row, ROW.hash + 1), reader.block.start + row);
    }
    return ids;
  }

  #fillTemplates({ rows, stems, hrefs }: Block): void {
    for (let stem = 0, row = 0; stem < stems.length; stem += STEM.size, row += ROW.size) {
      const [high, low] = [stems[stem + STEM.hash] ?? 0, stems[stem + STEM.hash + 1] ?? 0];
      let id = this.#templateIds.get(high, low);
      if (id < 0) {
        const bytes = Buffer.from(hrefs.subarray(stems[stem + STEM.start], stems[stem + STEM.end]));
        id = this.#tables.templates.register(`${bytes.toString()}/*`);
        if (this.#templateIds.size < MAX_KNOWN_STEMS) this.#templateIds.add(high, low, id);
      }
      rows[row + ROW.template] = id;
    }
  }

  #blockOf(id: number): StoredBlock {
    let [low, high] = [0, this.#blocks.length - 1];
    while (low < high) {
      const middle = (low + high + 1) >> 1;
      if ((this.#blocks[middle]?.start ?? 0) <= id) low = middle;
      else high = middle - 1;
    }
    const block = this.#blocks[low];
    if (!block || id < 0 || id >= this.total) throw new RangeError(`No listing ${id}`);
    return block;
  }
}

/** Replaces a block's own numbering of strings by the store's. */
function renumber(cells: Int32Array, cell: number, stride: number, ids: readonly number[]): void {
  for (let at = cell; at < cells.length; at += stride) {
    const local = cells[at] ?? -1;
    if (local >= 0) cells[at] = ids[local] ?? -1;
  }
}
