import { UsageError } from './errors.js';
import { type Cause, type Finding, type Occurrence, reasonKey, type Severity } from './finding.js';
import { quote } from './wording.js';

/** How many URLs the run meant to judge, and how many of those it could not. */
export interface Tries {
  tried: number;
  failed: number;
}

/** Sums over the judged pages of a sample. A page's weight is the number of listed URLs that it stands for. */
export interface PoolSums {
  weight: number;
  /** Of `weight × (weight − 1)`: 0 when each page stands only for itself. */
  spread: number;
  /** The weight of the pages that have a fault: by check, and by `faultKey` for each of its reasons. */
  faulty: Record<string, number>;
}

export interface SampleSums extends PoolSums {
  /** Set when a history gave some URLs a better chance than others: the same for each such pool, with its size. */
  pools?: (PoolSums & { urls: number })[];
}

export function faultKey(check: string, cause: Pick<Cause, 'reason' | 'causedBy'>): string {
  return `${check}\t${reasonKey(cause)}`;
}

/**
 * The findings of checks that judge both sitemaps and pages. Every shard has the first part; the second is its own, and
 * does not count again the URLs that the first falls on.
 */
export interface SplitFindings {
  inSitemaps: Finding[];
  onPages: Finding[];
}

/** A page of which one shard has too few copies to report it. The other shards may have the rest. */
export interface PossibleCopy {
  digest: string;
  title?: string;
  shell?: 'own' | 'shared';
  /** The id of its listing, which is its place in the order of the sitemaps. */
  id: number;
  place: Pick<Occurrence, 'url' | 'sitemap' | 'line' | 'column' | 'locale' | 'rendered'>;
  template: string;
  /** Absent where `page/duplicate` is off for it. */
  severity?: Severity;
  /** In a sample. */
  weight?: number;
  pool?: number;
  /** By the baseline. */
  isAccepted?: boolean;
}

/** What the merge needs to find the copies that are spread over several shards. */
export interface ShardCopies {
  /** The groups that the shard has reported itself, each with its first page. */
  reported: { digest: string; count: number; id: number; url: string }[];
  possible: PossibleCopy[];
  /** False when there were too many possible ones to keep them all. */
  isWhole: boolean;
}

export const COPIES_WITHIN_SHARD = 'pages were compared only within their own shard';

/** What the verdict and the estimates of an audit follow from. */
export interface PageFigures {
  tries: { pages: Tries; media: Tries };
  maxUnchecked: number;
  /** Set when the pages are a sample of all that are listed. */
  sums?: SampleSums;
}

/** Which share of the pages a result covers, and what merging needs to know of it. */
export interface Shard extends PageFigures {
  index: number;
  count: number;
  seed: number;
  /** Of the sitemaps' content: shards of different sitemaps do not merge. */
  fingerprint: string;
  /** The checks whose findings are this shard's own. Every shard has all those of the others. */
  checks: string[];
  split: SplitFindings;
  /** The part of `Result.baseline` that falls on those checks. */
  baseline?: { accepted: number; fixed: number };
  copies?: ShardCopies;
  maxExamples: number;
  /** Those of `Result.incomplete` that do not follow from the figures, and so hold for the whole too. */
  obstacles: string[];
}

export function parseShard(text: string): { index: number; count: number } {
  const [, index = 0, count = 0] = /^\s*(\d+)\s*\/\s*(\d+)\s*$/.exec(text)?.map(Number) ?? [];
  if (index >= 1 && index <= count) return { index, count };
  throw new UsageError(`--shard takes i/n with i from 1 to n, such as 2/8. Got ${quote(text)}.`);
}
