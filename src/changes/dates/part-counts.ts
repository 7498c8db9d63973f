const CELLS_A_PAGE = 2048;
const MIN_BITS = 16;
const MAX_BITS = 25;
/** Odd numbers with well-mixed bits. Each picks one of the three cells in which a hash is counted. */
const MULTIPLIERS = [0x9e3779b1, 0x85ebca77, 0xc2b2ae3d];

/**
 * A count-min sketch of how many pages each hash was seen on, in at most 32 MB. Hashes share cells, so on a huge site a
 * count can be too high. That makes a part look shared, which can hide an edit but never invent one.
 */
export class PartCounts {
  readonly #cells: Uint8ClampedArray;
  readonly #shift: number;

  constructor(pages: number) {
    const bits = Math.min(MAX_BITS, Math.max(MIN_BITS, Math.ceil(Math.log2(pages * CELLS_A_PAGE))));
    this.#cells = new Uint8ClampedArray(2 ** bits);
    this.#shift = 32 - bits;
  }

  add(hash: number): void {
    const count = this.get(hash) + 1;
    for (const multiplier of MULTIPLIERS) {
      const at = Math.imul(hash, multiplier) >>> this.#shift;
      if ((this.#cells[at] ?? 0) < count) this.#cells[at] = count;
    }
  }

  /** Counts stop at 255. */
  get(hash: number): number {
    let least = Infinity;
    for (const multiplier of MULTIPLIERS)
      least = Math.min(least, this.#cells[Math.imul(hash, multiplier) >>> this.#shift] ?? 0);
    return least;
  }
}
