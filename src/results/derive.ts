import type { Finding } from '../model/finding.js';
import { type Result, RESULT_VERSION } from '../model/result.js';
import type { RunSummary } from '../model/summary.js';
import { decideVerdict } from '../model/verdict.js';
import { withEstimates } from './estimate.js';

/** How many causes, files and locales a finding lists. */
export const MAX_LISTED = 50;

/** The result of a run, or of its merged shards. Nothing else concludes anything from a summary. */
export function deriveResult(run: RunSummary): Result {
  const { command, targets, now, obstacles, figures, shard, ...found } = run;
  const { verdict, incomplete, totals } = decideVerdict(run);
  // The pages that an interrupted run got to are the first ones, which is no random sample.
  const sums = found.interrupted ? undefined : figures?.sums;
  // A shard keeps its lists whole, or their sums would be wrong.
  const findings = found.findings.map((finding) => withEstimates(shard ? finding : shorten(finding), sums));
  const head = { version: RESULT_VERSION, command, targets, now, verdict, incomplete } as const;
  // The head opens the JSON. It is set again, since a summary of merged shards brings that of the first.
  const result: Result = { ...head, ...found, ...head, totals, findings };
  if (found.pages) {
    const unchecked = found.pages.unchecked.toSorted((a, b) => b.count - a.count || (a.reason < b.reason ? -1 : 1));
    result.pages = { ...found.pages, unchecked };
  }
  return shard && figures ? { ...result, shard: { ...shard, ...figures, obstacles } } : result;
}

function shorten(finding: Finding): Finding {
  const first = <Item>(items: Item[]): Item[] => items.slice(0, MAX_LISTED);
  const { causes, reasons, sitemaps, locales } = finding;
  return {
    ...finding,
    causes: first(causes),
    reasons: first(reasons),
    sitemaps: first(sitemaps),
    locales: first(locales),
  };
}
