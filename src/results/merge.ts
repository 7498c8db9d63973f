import { pageDuplicate } from '../checks/page/duplicate.js';
import { FindingTally } from '../findings/tally.js';
import { Counter, sum } from '../model/counter.js';
import type { DateProof } from '../model/date-proof.js';
import { compareFindings, type Example, type Finding } from '../model/finding.js';
import { addToGlobs } from '../model/page-globs.js';
import type { BaselineSummary, Coverage, PageSummary, Result } from '../model/result.js';
import { COPIES_WITHIN_SHARD, type PageFigures, type Tries } from '../model/shard.js';
import type { RunSummary } from '../model/summary.js';
import { sumPairs } from '../sitemaps/set/hreflang-matrix.js';
import { deriveResult } from './derive.js';
import { mergeSums } from './estimate.js';
import { withoutComparison } from './load.js';
import { mergeEdits } from './settings.js';
import { findSpreadCopies, type SpreadCopy } from './shard-copies.js';
import { requireEveryShard, type ShardResult } from './shards.js';
import { summarizeChecks } from './summarize.js';

const UNCOMPARED =
  'The comparisons of single shards with an earlier run are not merged. report --since compares the whole.';

/** These judge one answer, so they differ from shard to shard on a site that has not changed. */
const BY_REQUEST = new Set(['file/unreliable', 'file/stale-cache']);

type Parts = [ShardResult, ...ShardResult[]];

/** A finding in the sitemaps, which every shard makes, and the number of the shard whose count is kept. */
export interface SharedFinding {
  finding: Finding;
  shard: number;
}

/** Adds up all the shards of one audit, and derives the result again. One result that is no shard stays as it is. */
export function mergeResults(results: readonly Result[]): Result {
  const [only] = results;
  if (only && !only.shard && results.length === 1) return only;
  const parts = requireEveryShard(results.map(withoutComparison));
  const [first] = parts;
  const { shared, notes } = chooseShared(parts);
  const checked = parts.map(({ templates }) => new Map(templates.map((entry) => [entry.template, entry.checked])));
  const pages = mergePages(parts);
  const spread = findSpreadCopies(parts);
  const copies = spread.filter(({ isAccepted }) => !isAccepted);
  const maxWarnings = Math.min(...parts.map((part) => part.maxWarnings ?? Infinity));
  const run: RunSummary = {
    ...first,
    shard: undefined,
    obstacles: [...new Set(parts.flatMap(({ shard }) => shard.obstacles))],
    ...(parts.some((part) => part.interrupted) && { interrupted: true }),
    ...(maxWarnings < Infinity && { maxWarnings }),
    notes: [
      ...new Set(parts.flatMap((part) => part.notes)),
      ...notes,
      ...(results.some(({ since }) => since) ? [UNCOMPARED] : []),
    ],
    coverage: mergeCoverage(parts, pages),
    findings: mergeFindings(
      parts,
      shared.map(({ finding }) => finding),
      copies,
    ),
    checks: {
      ...Object.fromEntries(parts.flatMap(({ checks }) => Object.entries(checks))),
      ...summarizeChecks(copies.length > 0 ? [pageDuplicate] : []),
    },
    templates: first.templates.map((entry) => ({ ...entry, checked: sum(checked, (of) => of.get(entry.template)) })),
    hreflang: sumPairs(parts.flatMap(({ hreflang }) => hreflang)),
    pages,
    ...(parts.some(({ dateProofs }) => dateProofs) && { dateProofs: mergeDateProofs(parts) }),
    figures: mergeFigures(parts, copies),
    ...(first.baseline && { baseline: mergeBaselines(first.baseline, parts.slice(1), spread.length - copies.length) }),
  };
  return deriveResult({ ...run, ...mergeEdits(parts, run) });
}

/** The findings of a shard, without those that a check on entries made on its pages. */
function listUnsplit({ findings, shard: { split } }: ShardResult): Finding[] {
  return [...findings.filter(({ check }) => !split.onPages.some((one) => one.check === check)), ...split.inSitemaps];
}

/**
 * Every shard read the sitemaps and robots.txt, so what was found in those counts once. They read them at different
 * times, though, and a fault that only one of them saw is still a fault. The rows of run files follow this choice too.
 */
export function chooseShared(parts: Parts): { shared: SharedFinding[]; notes: string[] } {
  const all = parts.flatMap((part) =>
    listUnsplit(part).flatMap((one) =>
      part.shard.checks.includes(one.check) ? [] : { finding: one, shard: part.shard.index },
    ),
  );
  const views = groupBy(all, ({ finding: { check, severity } }) => `${check} ${severity}`);
  const disputed = views.filter(
    (same) => same.length < parts.length || same.some(({ finding }) => finding.count !== same[0].finding.count),
  );
  const checks = [...new Set(disputed.map(([{ finding }]) => finding.check))]
    .filter((check) => !BY_REQUEST.has(check))
    .join(', ');
  const note = `The shards disagree on ${checks}, so the site or their options changed between them. The highest count of each is kept.`;
  return {
    shared: views.map((same) => same.reduce((most, one) => (one.finding.count > most.finding.count ? one : most))),
    notes: checks ? [note] : [],
  };
}

/** In the order in which one run makes them: those in the sitemaps first. */
function mergeFindings(parts: Parts, shared: readonly Finding[], copies: readonly SpreadCopy[]): Finding[] {
  const [{ sitemaps, shard }] = parts;
  const ranks = new Map(sitemaps.map(({ location }, rank) => [location, rank]));
  const inOrder = (a: Example, b: Example): number =>
    (ranks.get(a.sitemap ?? '') ?? 0) - (ranks.get(b.sitemap ?? '') ?? 0) ||
    (a.line ?? 0) - (b.line ?? 0) ||
    (a.column ?? 0) - (b.column ?? 0);
  const tally = new FindingTally(shard.maxExamples);
  const spread = new FindingTally(shard.maxExamples);
  for (const { occurrence, template } of copies) spread.add(occurrence, template);
  const own = [
    ...parts.flatMap(listUnsplit).filter(({ check }) => shard.checks.includes(check)),
    ...spread.toFindings(),
  ];
  const onPages = parts.flatMap((part) => part.shard.split.onPages);
  const mixed = shared.filter(({ check }) => onPages.some((finding) => finding.check === check));
  for (const findings of [mixed, own, onPages]) tally.addFindings(findings, inOrder);
  return [...shared.filter((finding) => !mixed.includes(finding)), ...tally.toFindings()].sort(compareFindings);
}

function mergeCoverage(parts: Parts, { unchecked }: PageSummary): Coverage {
  const [{ shard }] = parts;
  const pagesChecked = sum(parts, (part) => part.coverage.pagesChecked);
  const checksRun = [...new Set(parts.flatMap((part) => part.coverage.checksRun))];
  const hasAllCopies = parts.every((part) => part.shard.copies?.isWhole);
  const holds = ({ check, partly, reason }: Coverage['skippedChecks'][number]): boolean =>
    partly ? !(hasAllCopies && reason === COPIES_WITHIN_SHARD) : !checksRun.includes(check);
  const skipped = parts.flatMap((part) =>
    part.coverage.skippedChecks.flatMap((skip) => (holds(skip) ? { skip, index: part.shard.index } : [])),
  );
  const skippedChecks = groupBy(skipped, ({ skip }) =>
    skip.partly ? `${skip.check} ${skip.reason}` : skip.check,
  ).flatMap((same) => {
    const [{ skip }] = same;
    if (!skip.partly || !shard.checks.includes(skip.check) || same.length === parts.length) return skip;
    return same.map(({ index }) => ({ ...skip, reason: `in shard ${index}, ${skip.reason}` }));
  });
  const unread = parts.flatMap((part) => part.coverage.unreadSitemaps);
  const unreadSitemaps = groupBy(unread, ({ location }) => location).map(([first]) => first);
  const pagesUnchecked = sum(unchecked, ({ count }) => count);
  return { pagesChecked, pagesUnchecked, checksRun, skippedChecks, unreadSitemaps };
}

function mergePages(parts: Parts): PageSummary {
  const [{ pages: first }] = parts;
  const unchecked = parts.flatMap(({ pages }) => pages?.unchecked ?? []).filter(({ code }) => code !== 'other-shard');
  const assumedHtml = sum(parts, ({ pages }) => pages?.assumedHtml);
  return {
    ...first,
    ...(first?.rendered !== undefined && { rendered: sum(parts, ({ pages }) => pages?.rendered) }),
    ...(assumedHtml > 0 && { assumedHtml }),
    statuses: addByKey(parts.map(({ pages }) => pages?.statuses)),
    unchecked: groupBy(unchecked, ({ reason }) => reason).map((same) => ({
      ...same[0],
      count: sum(same, ({ count }) => count),
      ...(same[0].globs && { globs: same.flatMap(({ globs = [] }) => globs).reduce(addToGlobs, []) }),
    })),
  };
}

/** The rules on unchecked pages hold for the whole, not for each share. */
function mergeFigures(parts: Parts, copies: readonly SpreadCopy[]): PageFigures {
  const shards = parts.map(({ shard }) => shard);
  const addTries = (kind: keyof PageFigures['tries']): Tries => ({
    tried: sum(shards, ({ tries }) => tries[kind].tried),
    failed: sum(shards, ({ tries }) => tries[kind].failed),
  });
  return {
    tries: { pages: addTries('pages'), media: addTries('media') },
    maxUnchecked: Math.min(...shards.map(({ maxUnchecked }) => maxUnchecked)),
    sums:
      parts[0].shard.sums &&
      mergeSums(
        shards.flatMap(({ sums }) => sums ?? []),
        copies,
      ),
  };
}

function mergeDateProofs(parts: Parts): DateProof[] {
  const ranks = new Map(parts[0].sitemaps.map(({ location }, rank) => [location, rank]));
  const all = parts.flatMap(({ dateProofs = [] }) => dateProofs);
  return groupBy(all, ({ sitemap }) => sitemap)
    .map((same) => ({
      sitemap: same[0].sitemap,
      compared: sum(same, ({ compared }) => compared),
      updated: sum(same, ({ updated }) => updated),
      notUpdated: sum(same, ({ notUpdated }) => notUpdated),
      withoutChange: sum(same, ({ withoutChange }) => withoutChange),
    }))
    .sort((a, b) => (ranks.get(a.sitemap) ?? 0) - (ranks.get(b.sitemap) ?? 0));
}

function mergeBaselines(first: BaselineSummary, others: ShardResult[], acceptedCopies: number): BaselineSummary {
  const all = [first, ...others.flatMap(({ baseline }) => baseline ?? [])].flatMap(({ examples }) => examples);
  const examples = groupBy(all, (example) => JSON.stringify(example)).map(([example]) => example);
  return {
    ...first,
    accepted: first.accepted + acceptedCopies + sum(others, ({ shard }) => shard.baseline?.accepted),
    fixed: first.fixed + sum(others, ({ shard }) => shard.baseline?.fixed),
    examples: examples.slice(0, others[0]?.shard.maxExamples),
  };
}

function addByKey(records: (Record<string, number> | undefined)[]): Record<string, number> {
  const sums = new Counter();
  for (const [key, value] of records.flatMap((record) => Object.entries(record ?? {}))) sums.add(key, value);
  return Object.fromEntries(sums);
}

function groupBy<T>(items: readonly T[], keyOf: (item: T) => string): [T, ...T[]][] {
  const groups = new Map<string, [T, ...T[]]>();
  for (const item of items) if (!groups.get(keyOf(item))?.push(item)) groups.set(keyOf(item), [item]);
  return [...groups.values()];
}
