/** The integers in one slot: both halves of the hash, then the value plus 1, so that 0 marks a free slot. */
const SLOT = 3;
const PARTS = 32;
const GROWTH = 1.3;
const MAX_LOAD = 0.85;

/**
 * Maps 64-bit hashes, given as two 32-bit halves, to whole numbers from 0, in about 16 bytes each. It has parts that
 * grow at different times, since growing the whole at once would take the memory of two tables.
 */
export class HashTable {
  size = 0;
  readonly #parts: Int32Array[];
  readonly #sizes = new Int32Array(PARTS);

  constructor(expected?: number) {
    this.#parts = Array.from({ length: PARTS }, (_, part) =>
      createSlots(expected === undefined ? 48 * GROWTH ** (part / PARTS) : 8 + (1.4 * expected) / PARTS),
    );
  }

  /** The value, or -1. */
  get(high: number, low: number): number {
    const slots = this.#slotsOf(high);
    return (slots[findSlot(slots, high, low) + 2] ?? 0) - 1;
  }

  /** Stores `value` unless the hash has one already. Returns the value that the hash has now. */
  add(high: number, low: number, value: number): number {
    const slots = this.#slotsOf(high);
    const at = findSlot(slots, high, low);
    const known = slots[at + 2];
    if (known) return known - 1;
    fillSlot(slots, at, high, low, value + 1);
    this.size++;
    const part = high & (PARTS - 1);
    const size = (this.#sizes[part] = (this.#sizes[part] ?? 0) + 1);
    if (size * SLOT > slots.length * MAX_LOAD) this.#parts[part] = enlarge(slots);
    return value;
  }

  #slotsOf(high: number): Int32Array {
    return this.#parts[high & (PARTS - 1)] ?? createSlots(1);
  }
}

function createSlots(count: number): Int32Array {
  return new Int32Array(Math.ceil(count) * SLOT);
}

/** The slot that has the hash, or the free one where it belongs. */
function findSlot(slots: Int32Array, high: number, low: number): number {
  // Slots are in the order of their hashes, so a table is copied into a larger one from front to back.
  let at = Math.floor(((low >>> 0) / 2 ** 32) * (slots.length / SLOT)) * SLOT;
  while (slots[at + 2] !== 0 && (slots[at] !== high || slots[at + 1] !== low)) {
    at += SLOT;
    if (at === slots.length) at = 0;
  }
  return at;
}

function fillSlot(slots: Int32Array, at: number, high: number, low: number, stored: number): void {
  slots[at] = high;
  slots[at + 1] = low;
  slots[at + 2] = stored;
}

function enlarge(old: Int32Array): Int32Array {
  const slots = createSlots((old.length / SLOT) * GROWTH);
  for (let at = 0; at < old.length; at += SLOT) {
    const [high, low, stored] = [old[at] ?? 0, old[at + 1] ?? 0, old[at + 2]];
    if (stored) fillSlot(slots, findSlot(slots, high, low), high, low, stored);
  }
  return slots;
}
