import type { LinkState } from '../../checks/context.js';
import type { ListedAlternate } from '../../model/listing.js';
import type { Site } from '../../model/sitemap-file.js';
import { ROW } from '../../store/block.js';
import type { UrlStore } from '../../store/url-store.js';

/** Links held at once, at 4 bytes each. A larger set is joined in several passes over the spool. */
const LINKS_A_PASS = 16_000_000;
const STATES = ['unchecked', 'self', 'mutual', 'one-way'] as const;

/** Says of every alternate whether its target is listed and links back. */
export class LinkGraph {
  /** For each alternate, by its serial: the place of its state in `STATES`. It stays 0 if the target is not listed. */
  readonly #states: Uint8Array;
  /** By origin: the base URLs whose whole set was read. */
  readonly #wholeSets = new Map<string, string[]>();
  /** The origins of which a sitemap went unread. A URL may be listed there again, with the link back. */
  readonly #withGaps = new Set<string>();

  constructor(
    private readonly store: UrlStore,
    sites: readonly Site[],
    linksAPass = LINKS_A_PASS,
  ) {
    for (const { baseUrl, whole, hasGap } of sites) {
      if (baseUrl === undefined) continue;
      const { origin } = new URL(baseUrl);
      if (whole) this.#wholeSets.set(origin, [...(this.#wholeSets.get(origin) ?? []), baseUrl]);
      if (hasGap) this.#withGaps.add(origin);
    }
    this.#states = new Uint8Array(store.linkCount);
    const idsAPass = Math.ceil(store.total / Math.ceil(store.linkCount / linksAPass));
    for (let from = 0; from < store.total && store.linkCount > 0; from += idsAPass) this.#join(from, from + idsAPass);
  }

  linkOf(alternate: ListedAlternate): LinkState {
    const state = STATES[this.#states[alternate.serial] ?? 0] ?? 'unchecked';
    if (state === 'one-way' && this.#withGaps.has(alternate.origin)) return 'unchecked';
    if (state !== 'unchecked') return state;
    const { origin } = alternate;
    const isUnder = (base: string): boolean => base.length === origin.length + 1 || alternate.href.startsWith(base);
    return this.#wholeSets.get(origin)?.some(isUnder) ? 'missing' : 'unchecked';
  }

  /** Settles the links whose target has an id in this range, from the links that those targets have themselves. */
  #join(from: number, to: number): void {
    // The targets of every source in the range lie in one array, source after source. First count each one's share.
    const ends = new Int32Array(to - from + 1);
    this.#eachLink((source) => {
      if (source >= from && source < to) ends[source - from + 1] = (ends[source - from + 1] ?? 0) + 1;
    });
    for (let i = 1; i < ends.length; i++) ends[i] = (ends[i] ?? 0) + (ends[i - 1] ?? 0);

    // Filling moves each source's cell from the start of its links to their end.
    const targets = new Int32Array(ends.at(-1) ?? 0);
    this.#eachLink((source, target) => {
      if (source < from || source >= to) return;
      const at = ends[source - from] ?? 0;
      targets[at] = target;
      ends[source - from] = at + 1;
    });

    this.#eachLink((source, target, serial) => {
      if (target < from || target >= to) return;
      const end = ends[target - from] ?? 0;
      let at = target === from ? 0 : (ends[target - from - 1] ?? 0);
      while (at < end && targets[at] !== source) at++;
      this.#states[serial] = source === target ? 1 : at < end ? 2 : 3;
    });
  }

  /** Both ends are ids of first listings, so that all entries of one URL count together. */
  #eachLink(visit: (source: number, target: number, serial: number) => void): void {
    for (const reader of this.store.readers(true)) {
      const { block, tables, targets } = reader;
      for (let row = 0, link = 0; link < targets.length; row++) {
        const source = tables.firsts[block.start + row] ?? 0;
        for (const end = reader.cell(row, ROW.linksEnd); link < end; link++) {
          const target = targets[link] ?? -1;
          if (target >= 0) visit(source, target, block.linkStart + link);
        }
      }
    }
  }
}
