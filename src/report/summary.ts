import { INPUTS } from '../checks/needs.js';
import { type Change, type Changes, describeDataChanges } from '../model/changes.js';
import type { Scope } from '../model/history.js';
import type { BaselineSummary, FixedFinding, Result } from '../model/result.js';
import { counted, firstOf, formatNumber, joinWords } from '../model/wording.js';
import { percent } from './percent.js';
import { describeTotals } from './totals.js';

const LISTED_AT_MOST = 10;
const NAMED_IN_BRIEF = 3;
const VERDICTS = { pass: 'Passed', fail: 'Failed', incomplete: 'No verdict' } as const;

export function verdictWord({ verdict, interrupted }: Result): string {
  return interrupted ? 'Interrupted' : VERDICTS[verdict];
}

/** "1,000 of 1,200 pages checked (83%)". */
export function describePageShare({ command, coverage, totals, scope, pages, verdict }: Result): string {
  const { pagesChecked, pagesUnchecked } = coverage;
  if (command !== 'audit') return `${counted(totals.urls, 'URL')} read, no page checked`;
  const listed = pagesChecked + pagesUnchecked;
  if (listed === 0) return 'No page checked';
  const unnamed = pages?.unchecked.find(({ code }) => code === 'unreferenced')?.count;
  const aside = unnamed
    ? `; ${counted(unnamed, 'page is', 'pages are')} only in a sitemap that no robots.txt or index names`
    : '';
  const assumed = verdict === 'pass' ? pages?.assumedHtml : undefined;
  const proviso = assumed
    ? `; ${counted(assumed, 'page is', 'pages are')} served only if the host adds .html (--hosting says which host it is)`
    : '';
  return `${formatNumber(pagesChecked)} of ${counted(listed, 'page')} checked (${percent(pagesChecked / listed)})${describeScope(scope)}${aside}${proviso}`;
}

function describeScope({ include, exclude, recheck }: Scope = {}): string {
  const limits = [
    include && `match ${include.join(' or ')}`,
    exclude && `do not match ${exclude.join(' or ')}`,
    recheck && `failed or went unchecked in ${recheck}`,
  ].filter(Boolean);
  return limits.length > 0 ? `, only those that ${limits.join(' and ')}` : '';
}

export function verdictLine(result: Result): string {
  return `${verdictWord(result)}: ${describeTotals(result)}. ${describePageShare(result)}.`;
}

/** What the run looked at. */
export function checkedLines(result: Result): string[] {
  const { sites, coverage } = result;
  return [
    `${describeSitemaps(result)}, by ${counted(coverage.checksRun.length, 'check')}`,
    ...firstOf(
      sites.map(({ baseUrl, inferred }) => baseUrl + (inferred ? ' (inferred from the URLs; --base-url sets it)' : '')),
      LISTED_AT_MOST,
      'site',
    ),
    ...(coverage.pagesChecked > 0 ? [counted(coverage.pagesChecked, 'page') + describePageChoice(result)] : []),
  ];
}

/** The same, without what the verdict's line says anyway. */
export function briefCheckedLines(result: Result): string[] {
  const { sites, coverage } = result;
  const names = firstOf(
    sites.map(({ baseUrl, inferred }) => baseUrl + (inferred ? ' (inferred)' : '')),
    LISTED_AT_MOST,
    'site',
  );
  const choice = coverage.pagesChecked > 0 ? describePageChoice(result) : '';
  return [
    describeSitemaps(result) + (names.length > 0 ? `, for ${names.join(', ')}` : ''),
    ...(choice ? [counted(coverage.pagesChecked, 'page') + choice] : []),
  ];
}

function describeSitemaps({ totals }: Result): string {
  const distinct = totals.urls === totals.entries ? '' : ` (${counted(totals.urls, 'distinct URL')})`;
  return `${counted(totals.sitemaps, 'sitemap')} with ${counted(totals.entries, 'entry', 'entries')}${distinct}`;
}

/** Worded to follow "1,000 pages". Empty when the run simply fetched them all. */
function describePageChoice({ coverage, pages, shard, scope }: Result): string {
  const sample = pages?.sample ? describeSample(pages.sample, coverage.pagesChecked, scope) : '';
  const share = shard ? `, as shard ${shard.index} of ${shard.count}` : '';
  const rendered = pages?.rendered === undefined ? '' : `; ${formatNumber(pages.rendered)} after their scripts had run`;
  return sample + share + rendered;
}

/** The alternates of each drawn page are fetched with it, so more pages are checked than were drawn. */
function describeSample({ size, seed }: { size: number; seed: number }, checked: number, scope?: Scope): string {
  const drawn = `a sample of ${formatNumber(size)} (seed ${seed})`;
  if (checked <= size) return `, from ${drawn}`;
  return `: ${drawn}, with their versions in other languages${scope?.recheck ? ' and the pages that failed before' : ''}`;
}

/**
 * What the run did not look at, and why. Checks that merely were not given their input share one line, which `brief`
 * leaves out.
 */
export function uncheckedLines(result: Result, { brief = false } = {}): string[] {
  const { skippedChecks } = result.coverage;
  const lacked = skippedChecks.flatMap(({ notGiven }) => notGiven ?? []);
  if (lacked.includes('sitemap')) {
    return [...unreadLines(result), `${counted(skippedChecks.length, 'check')}, because ${INPUTS.sitemap.lacking}`];
  }
  if (brief && lacked.length === skippedChecks.length) return unreadLines(result);
  const told = groupSkippedChecks(result)
    .filter(({ notGiven }) => !notGiven)
    .map(({ checks, partly, reason }) => {
      const count = skippedChecks.filter((one) => one.reason === reason && (one.partly ?? false) === partly).length;
      const names = brief && checks.length > NAMED_IN_BRIEF ? counted(count, 'check') : checks.join(', ');
      return `${names}${partly ? ' (in part)' : ''}: ${reason}`;
    });
  const inputs = [...new Set(lacked)].flatMap(
    (name) => Object.entries(INPUTS).find(([key]) => key === name)?.[1] ?? [],
  );
  const needs = [...new Set(inputs.sort((a, b) => a.rank - b.rank).map(({ need }) => need))];
  const folded = `${counted(lacked.length, 'check that needs', 'checks that need')} ${joinWords(needs, 'or')}`;
  return [...unreadLines(result), ...told, ...(lacked.length > 0 && !brief ? [folded] : [])];
}

/** The sitemaps and pages that went unread. */
export function unreadLines({ coverage, pages }: Result): string[] {
  const files = coverage.unreadSitemaps.map(({ location, reason }) => `${location}: ${reason}`);
  const reasons = (pages?.unchecked ?? []).map(
    ({ reason, count }) => `${counted(count, 'page')}, ${count === 1 ? '' : 'each '}because ${reason}`,
  );
  return [...firstOf(files, LISTED_AT_MOST, 'unread sitemap'), ...firstOf(reasons, LISTED_AT_MOST, 'reason')];
}

export interface SkippedChecks {
  reason: string;
  partly: boolean;
  notGiven: string | undefined;
  checks: string[];
}

/** One entry for each reason. A group of checks that is skipped whole is named `group/*`. */
export function groupSkippedChecks({ coverage: { skippedChecks, checksRun } }: Result): SkippedChecks[] {
  const byReason = new Map<string, SkippedChecks>();
  for (const { check, reason, partly = false, notGiven } of skippedChecks) {
    const key = `${String(partly)} ${reason}`;
    byReason.set(key, { reason, partly, notGiven, checks: [...(byReason.get(key)?.checks ?? []), check] });
  }
  const known = [...new Set([...checksRun, ...skippedChecks.map(({ check }) => check)])];
  return [...byReason.values()].map(({ checks, ...why }) => {
    const names = checks.map((check) => {
      const prefix = check.slice(0, check.indexOf('/') + 1);
      const group = known.filter((other) => other.startsWith(prefix));
      return group.length > 1 && group.every((other) => checks.includes(other)) ? `${prefix}*` : check;
    });
    return { ...why, checks: [...new Set(names)] };
  });
}

export function changesLine(changes: Changes): string {
  const { added, removed, moved, modified, before } = changes;
  const ofThem = moved ? ` (${formatNumber(moved)} of them moved)` : '';
  const counts = `${formatNumber(added)} added, ${formatNumber(removed)} removed${ofThem}, ${formatNumber(modified)} modified`;
  return [`${counts}, against ${counted(before, 'previous URL')}`, ...describeDataChanges(changes)].join('; ');
}

/** "2026-01-05 → 2026-03-01", for a modified URL. */
export function describeDates({ change, before = 'no lastmod', after = 'no lastmod' }: Change): string {
  return change === 'modified' ? `${before} → ${after}` : '';
}

export function baselineLine({ file, accepted, fixed, update }: BaselineSummary): string {
  const accepts = `accepts ${counted(accepted, 'finding')} of this run`;
  if (update?.written === false)
    return `${file} is unchanged, because the run is incomplete; it would have gained ${counted(update.added, 'finding')}`;
  if (update) {
    return `${file} is updated and ${accepts}: ${formatNumber(update.added)} added, ${formatNumber(fixed)} removed as fixed`;
  }
  if (fixed === 0) return `${file} ${accepts}`;
  return `${file} ${accepts}; ${counted(fixed, 'other is', 'others are')} now fixed, and --update-baseline removes ${fixed === 1 ? 'it' : 'them'}`;
}

export function fixedLines({ fixed, examples }: BaselineSummary): string[] {
  const line = ({ check, where, subject }: FixedFinding): string =>
    `${check} ${where}${subject ? ` (${subject})` : ''}`;
  const more = fixed - examples.length;
  return [...examples.map(line), ...(more > 0 && examples.length > 0 ? [`and ${formatNumber(more)} more`] : [])];
}
