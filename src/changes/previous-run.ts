import { existsSync } from 'node:fs';
import { urlDrop } from '../checks/change/url-drop.js';
import type { KeptRuns } from '../model/history.js';
import type { Result } from '../model/result.js';
import { leavesNewErrors } from '../model/verdict.js';
import { readRun } from '../results/run-file/open.js';
import { findGap } from '../results/run-file/saved-set.js';
import type { SitemapSet } from '../sitemaps/sitemap-set.js';

/**
 * The run of a history to compare with: the latest that read the same sitemaps in full. If that run made no comparison,
 * or had no verdict for its new errors, an earlier one is taken. Otherwise a loss just before it would never be
 * reported.
 */
export function choosePreviousRun({ runs }: KeptRuns, set: SitemapSet): string | undefined {
  let chosen: string | undefined;
  for (const { path } of runs.toReversed()) {
    // Another run that uses this history at the same time may have pruned the file.
    const run = existsSync(path) ? readRun(path, { verify: false }) : undefined;
    if (!run || findGap(run) !== undefined || !hasSameSitemaps(run, set)) continue;
    chosen = path;
    if (!missedComparison(run) && !leavesNewErrors(run)) break;
  }
  return chosen;
}

/** A folder and the live site that it becomes have the same sitemaps. A site and one of its sitemaps do not. */
function hasSameSitemaps({ targets, sites }: Result, set: SitemapSet): boolean {
  if (targets.toSorted().join() === set.access.targets.toSorted().join()) return true;
  const own = set.sites.filter(({ reference }) => !reference);
  const hasSite = (url: string): boolean => own.some(({ baseUrl, whole }) => whole && baseUrl === url);
  return sites.length > 0 && sites.every(({ baseUrl }) => hasSite(baseUrl));
}

function missedComparison({ coverage }: Result): boolean {
  return coverage.skippedChecks.some(({ check, notGiven, partly }) => check === urlDrop.id && !notGiven && !partly);
}
