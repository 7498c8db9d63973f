/** A line that a robots.txt has gained or lost. */
export interface RobotsLine {
  change: 'added' | 'removed';
  text: string;
  /** `other` is one that Google ignores. */
  field: 'agent' | 'allow' | 'disallow' | 'sitemap' | 'other';
  value: string;
  /** Of an added one. */
  line?: number;
  /** The crawlers of its group, as the file spells them. */
  agents: readonly string[];
}

/** How the files of a site differ from those that it had. */
export type SiteChange =
  /** `isLikeForLike` is false between a folder and a live site, whose host may add lines of its own. */
  | { kind: 'robots'; url: string; location: string; isGone: boolean; lines: RobotsLine[]; isLikeForLike: boolean }
  /** A sitemap that the site no longer has. `removed` counts those of its `urls` that no other lists. */
  | { kind: 'sitemap-gone'; url: string; isIndex: boolean; urls: number; removed: number };
