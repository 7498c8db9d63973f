/** What the protocol (sitemaps.org) and Google allow. */
export const LIMITS = {
  entries: 50_000,
  /** Measured uncompressed. */
  bytes: 52_428_800,
  /** `news:news` blocks in one file, not URLs. */
  news: 1000,
  imagesPerUrl: 1000,
  /** A URL must be shorter than this. */
  urlLength: 2048,
  newsHours: 48,
  /** How much of a page Googlebot reads. */
  pageBytes: 2 * 1024 * 1024,
  robotsBytes: 500 * 1024,
} as const;

/** Where this tool stops, so that no input can exhaust it. docs/limits.md lists them. */
export const GUARDS = {
  /** Uncompressed bytes read from one sitemap. */
  sitemapBytes: 2 * LIMITS.bytes,
  elementDepth: 100,
  /** On one element. Both parsers take quadratic time over them. */
  attributes: 1000,
  /** Characters in one entry, comments aside. */
  entryLength: 4_000_000,
  /** Stray characters, or unclosed entries, between two places at which a file can be cut. */
  faultsInARow: 100_000,
  indexDepth: 5,
  sitemaps: 200_000,
} as const;
