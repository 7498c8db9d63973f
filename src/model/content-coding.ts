const COMPRESSION = /^(?:x-)?(gzip|deflate|br|zstd|compress)$/;

/** The compressions that a `Content-Encoding` names, in the order in which they were applied. */
export function codingsOf(header: string): string[] {
  return wordsOf(header).flatMap((word) => COMPRESSION.exec(word)?.[1] ?? []);
}

/** A word in it that is no coding, such as `utf-8`. Browsers pass over it. */
export function findUnknownCoding(header: string): string | undefined {
  return wordsOf(header).find((word) => word !== 'identity' && !COMPRESSION.test(word));
}

function wordsOf(header: string): string[] {
  return header.toLowerCase().match(/[^\s,;"]+/g) ?? [];
}
