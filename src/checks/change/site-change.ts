/** How the files of a site differ from those that it had. */
export type SiteChange =
  /** The text of a robots.txt, which is empty where there is none. */
  | { kind: 'robots'; origin: string; before: string; after: string }
  /** A sitemap that the site no longer has. `removed` counts those of its URLs that no other lists. */
  | { kind: 'sitemap-gone'; name: string; urls: number; removed: number };
