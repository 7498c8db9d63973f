import { UsageError } from './errors.js';
import { quote } from './wording.js';

/** How a run fetches. */
export interface RequestOptions {
  /** Open requests for each host. */
  concurrency?: number;
  /** Requests a second for each host. */
  rate?: number;
  /** Seconds for one whole response. */
  timeout?: number;
  /** Sent to targets and map destinations only. `${NAME}` in a value is read from the environment. */
  headers?: Record<string, string>;
  userAgent?: string;
  /** More hosts or origins that the run may contact. */
  allowHost?: string[];
  /** `ignore` is for hosts that serve a folder's `a/index.html` as both `/a` and `/a/`. */
  trailingSlash?: 'redirect' | 'ignore';
}

export interface PageOptions extends RequestOptions {
  sample?: number | 'all';
  seed?: number;
  /** The percentage of the pages tried that may go unjudged. Default 1. */
  maxUnchecked?: number;
  /** A folder in which progress is kept, so that the run can resume. */
  state?: string;
  /** Such as `2/8`. */
  shard?: string;
  staging?: boolean;
  media?: boolean;
  followLinks?: boolean;
  /** How many more pages following links may visit. Default 10,000. */
  maxPages?: number;
}

export function parseShard(text: string): { index: number; count: number } {
  const [, index = 0, count = 0] = /^\s*(\d+)\s*\/\s*(\d+)\s*$/.exec(text)?.map(Number) ?? [];
  if (index >= 1 && index <= count) return { index, count };
  throw new UsageError(`--shard takes i/n with i from 1 to n, such as 2/8. Got ${quote(text)}.`);
}
