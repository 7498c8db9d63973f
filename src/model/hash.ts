/**
 * Writes a 64-bit hash of `text` to `into[at]` and `into[at + 1]`. Among ten million URLs the chance that any two
 * share one is about three in a million.
 */
export function hashInto(text: string, into: Int32Array, at: number): void {
  let high = 0x243f6a88 ^ text.length;
  let low = 0x13198a2e;
  for (let i = 0; i < text.length; i++) {
    const code = text.charCodeAt(i);
    high = Math.imul(high ^ code, 0x9e3779b1);
    high ^= high >>> 15;
    low = Math.imul(low + code, 0x85ebca77);
    low = (low << 13) | (low >>> 19);
  }
  into[at] = scramble(high + low);
  into[at + 1] = scramble(low ^ scramble(high));
}

/** A reversible mix in which every bit of the input moves every bit of the output. */
export function scramble(value: number): number {
  let mixed = Math.imul(value ^ (value >>> 16), 0x7feb352d);
  mixed = Math.imul(mixed ^ (mixed >>> 15), 0x846ca68b);
  return mixed ^ (mixed >>> 16);
}
