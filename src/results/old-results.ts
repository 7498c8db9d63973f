import { FindingTally } from '../findings/tally.js';
import { sum } from '../model/counter.js';
import { type Finding, reasonKey } from '../model/finding.js';
import type { Result } from '../model/result.js';
import type { Shard } from '../model/shard.js';
import type { UncheckedCode } from '../model/unchecked.js';

// Earlier releases stored sentences where this one stores codes. These tables hold how each began, and never change.

const UNCHECKED_CODES: [start: string, code: UncheckedCode][] = [
  ['--sample 0', 'sitemaps-only'],
  ['it is not in the sample', 'not-sampled'],
  ['it is left out by --include', 'not-included'],
  ['it had no fault in the run', 'sound-before'],
  ['another shard has it', 'other-shard'],
  ['robots.txt blocks it for', 'blocked-for-us'],
  ['robots.txt blocks it', 'blocked'],
  ['the host is not one that', 'not-contactable'],
  ['the host has a private address', 'not-contactable'],
  ['a function answers it', 'needs-server'],
  ['another server answers it', 'needs-server'],
  ['the folder is a server build', 'needs-server'],
  ['no listed URL belongs', 'other-site'],
  ['it is only a script shell', 'not-rendered'],
  ['it is only the script shell', 'script-shell'],
  ['its scripts did not', 'render-failed'],
  ['the browser could not', 'render-failed'],
  ['its answer could not be read', 'unreadable'],
  ['its X-Robots-Tag headers', 'unreadable'],
  ['the file could not be read', 'unreadable'],
  ['the run was interrupted', 'interrupted'],
];

const INPUTS_NOT_GIVEN: [start: string, input: string][] = [
  ['no previous sitemaps to', 'previous'],
  ['no catalogue', 'catalog'],
  ['no layout in', 'layout'],
  ['no layout with', 'video-titles'],
  ['no requiredUrls', 'required-urls'],
  ['no Search Console export', 'clicks'],
  ['no access log', 'logs'],
  ['no page was fetched (', 'pages'],
  ['no page was fetched over', 'removed-pages'],
  ['no script was run', 'rendered'],
  ['media were not fetched', 'media'],
  ['links were not followed', 'links'],
  ['no sitemap was read', 'sitemap'],
  ['no XML sitemap was read', 'xml'],
  ['no sitemap was fetched over', 'http'],
  ['the target is not a folder', 'folder'],
  ['the public URL of the sitemap is', 'location'],
  ['no robots.txt was read', 'robots'],
];

const DERIVED_OBSTACLE =
  /^No page was checked|^The run was interrupted| tried could not be judged, and --max-unchecked /;

/** `Type` as an earlier release may have stored it: without these keys. */
type Before<Type, Key extends keyof Type> = Omit<Type, Key> & Partial<Pick<Type, Key>>;

export function codeOfSentence(reason: string): UncheckedCode {
  return UNCHECKED_CODES.find(([start]) => reason.startsWith(start))?.[1] ?? 'no-answer';
}

/** Gives a stored result, in place, what results have gained since it was saved. */
export function upgradeResult(result: Result): void {
  const { pages, coverage, findings, shard } = result;
  for (const entry of (pages?.unchecked ?? []) as { reason: string; code?: string }[])
    entry.code ??= codeOfSentence(entry.reason);
  for (const skip of coverage.skippedChecks) {
    const input = INPUTS_NOT_GIVEN.find(([start]) => skip.reason.startsWith(start))?.[1];
    if (input) skip.notGiven ??= input;
  }
  for (const finding of findings as Before<Finding, 'reasons'>[]) {
    if (finding.reasons) continue;
    const tally = new FindingTally(0);
    tally.addFindings([{ ...finding, reasons: [] }], () => 0);
    finding.reasons = tally.toFindings()[0]?.reasons;
  }
  if (shard && !('obstacles' in shard)) upgradeShard(result, shard);
}

function upgradeShard(result: Result, shard: Before<Shard, 'obstacles' | 'split' | 'maxExamples'>): void {
  const { findings, pages, totals, incomplete } = result;
  shard.obstacles = incomplete.filter((reason) => totals.urls === 0 || !DERIVED_OBSTACLE.test(reason));
  shard.maxExamples ??= Math.max(10, ...findings.map(({ examples }) => examples.length));
  // What each shard had of the whole must count once: every pair of locales, and one reason for every URL.
  if (shard.index > 1 && !shard.split) result.hreflang = [];
  const [largest] = pages?.unchecked ?? [];
  if (shard.index > 1 && largest?.count === totals.urls) largest.code = 'other-shard';
  const split = (shard.split ??= { inSitemaps: [], onPages: [] });
  // Only the largest causes were kept. The rest of each reason becomes one more, so that the sums stay exact.
  for (const { causes, reasons } of [...findings, ...split.inSitemaps, ...split.onPages]) {
    for (const whole of reasons) {
      const kept = causes.filter((cause) => reasonKey(cause) === reasonKey(whole));
      const rest = (key: 'count' | 'urls' | 'clicks'): number => (whole[key] ?? 0) - sum(kept, (cause) => cause[key]);
      if (rest('count') > 0)
        causes.push({ ...whole, count: rest('count'), urls: rest('urls'), clicks: rest('clicks') });
    }
  }
}
