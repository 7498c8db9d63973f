type Numbers = Uint8Array | Uint16Array | Int32Array | Float64Array;

const PAGE_BITS = 14;
const PAGE_ROWS = 1 << PAGE_BITS;
/** The first quarter of a million rows take too little memory to be worth the time of packing. */
const PLAIN_PAGES = 16;

/** A run of rows. Once it is packed, a row's value is `base + step * cell`, so the cells can be narrower. */
interface Page {
  cells: Numbers;
  /** A row's cell is `cells[row & mask]`. The mask is 0 when all rows have one value, which is then stored once. */
  mask: number;
  base: number;
  step: number;
  isPacked: boolean;
}

/**
 * A number for each of millions of rows. Neighbouring rows have similar ones, such as offsets, lengths or days, so a
 * page is packed when the next is begun. Rows that hold 0 take no memory, so an unused column is free.
 */
export class Column {
  readonly #pages: (Page | undefined)[] = [];

  constructor(private readonly Cells: new (length: number) => Numbers) {}

  get(row: number): number {
    const page = this.#pages[row >>> PAGE_BITS];
    if (!page) return 0;
    const cell = page.cells[row & page.mask] ?? 0;
    return page.isPacked ? page.base + page.step * cell : cell;
  }

  set(row: number, value: number): void {
    let page = this.#pages[row >>> PAGE_BITS];
    if (!page || page.isPacked) {
      if (value === this.get(row)) return;
      page = this.#open(row >>> PAGE_BITS);
    }
    page.cells[row & page.mask] = value;
  }

  /** Sets the rows from `row` on to every `step`th of `values`, starting with that at `from`, each plus `base`. */
  fill(row: number, values: Numbers, from: number, step: number, base = 0): void {
    for (let at = from; at < values.length; at += step) this.set(row++, base + (values[at] ?? 0));
  }

  /** Makes a page writable. Only a new page packs the one before it, so no page is packed twice. */
  #open(index: number): Page {
    const cells = new this.Cells(PAGE_ROWS);
    const previous = this.#pages[index - 1];
    if (this.#pages[index]) for (let at = 0; at < PAGE_ROWS; at++) cells[at] = this.get(index * PAGE_ROWS + at);
    else if (previous && index > PLAIN_PAGES) this.#pages[index - 1] = pack(previous.cells) ?? previous;
    return (this.#pages[index] = { cells, mask: PAGE_ROWS - 1, base: 0, step: 1, isPacked: false });
  }
}

/** Undefined where packing would save nothing, or could change a value. */
function pack(values: Numbers): Page | undefined {
  const [first = 0] = values;
  let [least, most, step] = [first, first, 0];
  for (let at = 0; at < PAGE_ROWS; at++) {
    const value = values[at] ?? 0;
    if (!Number.isInteger(value) || Math.abs(value) > 2 ** 51) return undefined;
    least = Math.min(least, value);
    most = Math.max(most, value);
    if (step !== 1) step = findCommonDivisor(Math.abs(value - first), step);
  }
  if (step === 0) return { cells: new Uint8Array(1), mask: 0, base: least, step, isPacked: true };
  const steps = (most - least) / step;
  const Cells = steps < 2 ** 8 ? Uint8Array : steps < 2 ** 16 ? Uint16Array : steps < 2 ** 31 ? Int32Array : undefined;
  if (!Cells || Cells.BYTES_PER_ELEMENT >= values.BYTES_PER_ELEMENT) return undefined;
  const cells = new Cells(PAGE_ROWS);
  for (let at = 0; at < PAGE_ROWS; at++) cells[at] = ((values[at] ?? 0) - least) / step;
  return { cells, mask: PAGE_ROWS - 1, base: least, step, isPacked: true };
}

function findCommonDivisor(a: number, b: number): number {
  return b === 0 ? a : findCommonDivisor(b, a % b);
}
