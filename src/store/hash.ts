let scratch = Buffer.alloc(8192);
let scratchView = dataView(scratch);
const halves = new Int32Array(2);

/** The key is no secret. This is the one of SipHash's reference vectors. */
const [KEY_0, KEY_1] = [0x03020100, 0x07060504];

/**
 * Writes the 64-bit hash that stands for `text` to `into[at]` and `into[at + 1]`. Among ten million URLs the chance
 * that any two share one is about three in a million. It may change between releases, so nothing may store or show it.
 */
export function hashInto(text: string, into: Int32Array, at: number): void {
  const length = encode(text);
  hashBytes(scratchView, 0, length, into, at);
}

/** The two halves that `hashInto` writes. */
export function hashOf(text: string): [high: number, low: number] {
  hashInto(text, halves, 0);
  return [halves[0] ?? 0, halves[1] ?? 0];
}

/**
 * A signed 32-bit number that depends on `text` alone, and is the same in every release: it decides where files are
 * cut, and which pages a sample or a shard holds. Two texts that share one are easy to find, so it is no identity.
 */
export function stableHash(text: string): number {
  const end = encode(text);
  let high = 0x243f6a88 ^ end;
  let low = 0x13198a2e;
  for (let i = 0; i < end; i += 4) {
    const word = i + 4 <= end ? scratchView.getInt32(i, true) : readPartialWord(scratchView, i, end);
    high = Math.imul(high ^ word, 0x9e3779b1);
    high ^= high >>> 15;
    low = Math.imul(low + high + Math.imul(word, 0xc2b2ae3d), 0x85ebca77);
    low ^= low >>> 13;
  }
  return scramble(high + low);
}

/**
 * Writes `text` to the scratch buffer, and returns its length in bytes. Four bytes a step is quicker than one character
 * a step, even with the copy.
 */
function encode(text: string): number {
  if (text.length * 3 > scratch.length) {
    scratch = Buffer.alloc(text.length * 3);
    scratchView = dataView(scratch);
  }
  return scratch.write(text);
}

/** `hashInto` for text that is already UTF-8. This is HalfSipHash-1-3, which needs only 32-bit arithmetic. */
export function hashBytes(view: DataView, start: number, end: number, into: Int32Array, at: number): void {
  let a = KEY_0;
  let b = KEY_1 ^ 0xee;
  let c = KEY_0 ^ 0x6c796765;
  let d = KEY_1 ^ 0x74656462;
  // One round for each whole word, one for the rest with the length, then three for each half of the result.
  const words = (end - start) >> 2;
  for (let round = 0; round <= words + 6; round++) {
    let word = 0;
    if (round < words) word = view.getInt32(start + 4 * round, true);
    else if (round === words) word = readPartialWord(view, start + 4 * words, end) | ((end - start) << 24);
    else if (round === words + 1) c ^= 0xee;
    else if (round === words + 4) {
      into[at] = b ^ d;
      b ^= 0xdd;
    }
    d ^= word;
    a = (a + b) | 0;
    c = (c + d) | 0;
    b = rotate(b, 5) ^ a;
    d = rotate(d, 8) ^ c;
    a = (rotate(a, 16) + d) | 0;
    c = (c + b) | 0;
    b = rotate(b, 13) ^ c;
    d = rotate(d, 7) ^ a;
    c = rotate(c, 16);
    a ^= word;
  }
  into[at + 1] = b ^ d;
}

export function dataView({ buffer, byteOffset, byteLength }: Uint8Array): DataView {
  return new DataView(buffer, byteOffset, byteLength);
}

function readPartialWord(view: DataView, start: number, end: number): number {
  let word = 0;
  for (let last = end - 1; last >= start; last--) word = (word << 8) | view.getUint8(last);
  return word;
}

function rotate(word: number, bits: number): number {
  return (word << bits) | (word >>> (32 - bits));
}

/** A reversible mix in which every bit of the input moves every bit of the output. */
function scramble(value: number): number {
  let mixed = Math.imul(value ^ (value >>> 16), 0x7feb352d);
  mixed = Math.imul(mixed ^ (mixed >>> 15), 0x846ca68b);
  return mixed ^ (mixed >>> 16);
}
