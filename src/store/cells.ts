export const NO_BYTES = new Uint8Array();

/** This and `asFloats` take bytes that start at a multiple of 8, as those of a `Spool` and of Node's pool do. */
export function asIntegers({ buffer, byteOffset, length }: Uint8Array): Int32Array {
  return new Int32Array(buffer, byteOffset, length / 4);
}

export function asFloats({ buffer, byteOffset, length }: Uint8Array): Float64Array {
  return new Float64Array(buffer, byteOffset, length / 8);
}

/** The memory is not zeroed. Small arrays come from Node's pool, which is far quicker than a buffer for each. */
export function allocateIntegers(count: number): Int32Array {
  return asIntegers(Buffer.allocUnsafe(4 * count));
}

export function allocateFloats(count: number): Float64Array {
  return asFloats(Buffer.allocUnsafe(8 * count));
}
