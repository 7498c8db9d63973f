import type { Occurrence, Severity, SinceState } from './finding.js';

export type SinceCounts = Record<SinceState, number>;

/** How the occurrences of a run compare with those of an earlier one. */
export interface Since extends SinceCounts {
  /** The earlier run's file, and its clock. */
  file: string;
  now: string;
  /** The new ones that are errors. */
  newErrors: number;
  /** The new ones that the earlier run did not look for, and that may have been there already. */
  newlyChecked: number;
  /** The persisting ones that the baseline has accepted since. They are in neither `findings` nor the totals. */
  accepted: number;
  checks: ({ check: string; severity: Severity } & SinceCounts)[];
  /** Some of the fixed and of the unchecked ones, as the earlier run found them. */
  examples: Occurrence[];
}

/** One run of a history. */
export interface TrendPoint {
  now: string;
  command: 'lint' | 'audit' | 'diff';
  urls: number;
  pagesChecked: number;
  errors: number;
  warnings: number;
  infos: number;
  /** Occurrences by check. */
  checks: Record<string, number>;
  /** A part of the site went unread, so the counts may be too low. */
  incomplete?: boolean;
}

/** The runs of a history that came before this one, oldest first. */
export interface KeptRuns {
  runs: { path: string; point: TrendPoint }[];
  /** `historyKeep`, which counts this run too. */
  keep?: number;
}

/** What narrowed the pages of an audit. The sitemaps are always checked whole. */
export interface Scope {
  include?: string[];
  exclude?: string[];
  /** The run file whose sound pages were left out. */
  recheck?: string;
}
