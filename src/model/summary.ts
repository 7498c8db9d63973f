import type { Result } from './result.js';
import type { PageFigures, Shard } from './shard.js';

/** What a run found, before anything is concluded from it. The summaries of shards add up, and a `Result` is derived. */
export interface RunSummary extends Omit<
  Result,
  'version' | 'verdict' | 'incomplete' | 'totals' | 'shard' | 'since' | 'trend' | 'failOn'
> {
  totals: Pick<Result['totals'], 'sitemaps' | 'entries' | 'urls'>;
  /** What stands in the way of a verdict, besides the pages that went unjudged. */
  obstacles: string[];
  /** Set for an audit. */
  figures?: PageFigures;
  shard?: Omit<Shard, keyof PageFigures | 'obstacles'>;
}
