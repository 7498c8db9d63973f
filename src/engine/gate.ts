import type { Result } from '../model/result.js';
import type { Run } from './run.js';
import type { SitemapSet } from './sitemap-set.js';

/** The baseline and the comparison with the previous sitemaps, around one run. */
export interface Gate {
  /** After the static checks and before any page is fetched. */
  compare(set: SitemapSet): Promise<void>;
  /** On the finished result, while the set is still open. */
  conclude(result: Result, set: SitemapSet): Promise<Result>;
}

/** Called before anything is read, so that it can set `run.findings.accepts`. */
export function openGate(run: Run): Promise<Gate> {
  void run;
  return Promise.resolve({ compare: () => Promise.resolve(), conclude: (result) => Promise.resolve(result) });
}
