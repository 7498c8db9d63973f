import type { Example, Finding } from '../model/finding.js';
import type { Since, TrendPoint } from '../model/history.js';
import { counted, formatNumber } from '../model/wording.js';

// The words for a comparison with an earlier run, which all formats share.

const RUNS_SHOWN = 10;

/** "2026-06-15 12:00 UTC". */
export function describeTime(iso: string): string {
  return `${new Date(iso).toISOString().slice(0, 16).replace('T', ' ')} UTC`;
}

/** "8 new (2 errors), 15 fixed, 5 persisting, 0 unchecked, since the run of 2026-05-01 02:00 UTC". */
export function sinceLine(since: Since): string {
  const errors = since.new > 0 ? ` (${counted(since.newErrors, 'error')})` : '';
  const accepted = since.accepted > 0 ? ` (${formatNumber(since.accepted)} now accepted)` : '';
  const [added, fixed, persisting, unchecked] = [since.new, since.fixed, since.persisting, since.unchecked].map(
    formatNumber,
  );
  return `${added ?? ''} new${errors}, ${fixed ?? ''} fixed, ${persisting ?? ''} persisting${accepted}, ${unchecked ?? ''} unchecked, since the run of ${describeTime(since.now)}`;
}

/** The counts, and what a reader must know to trust them. */
export function sinceLines(since: Since, { namesFile = true } = {}): string[] {
  const { newlyChecked, file } = since;
  const caveat = `${formatNumber(newlyChecked)} of the new may be older: that run did not look for ${newlyChecked === 1 ? 'it' : 'them'}`;
  return [sinceLine(since) + (namesFile ? ` (${file})` : ''), ...(newlyChecked > 0 ? [caveat] : [])];
}

/** Earlier occurrences in one state: how many of each check, and the examples. */
export function earlierLines(since: Since, state: 'fixed' | 'unchecked', limit: number): string[] {
  return since.checks
    .filter((row) => row[state] > 0)
    .map((row) => {
      const places = since.examples
        .filter((one) => one.since === state && one.check === row.check && one.severity === row.severity)
        .flatMap(({ url, sitemap }) => url ?? sitemap ?? [])
        .slice(0, limit);
      const such = places.length < row[state] ? ', such as ' : ': ';
      return `${row.check} (${formatNumber(row[state])})${places.length > 0 ? such + [...new Set(places)].join(', ') : ''}`;
    });
}

/** Without an earlier run, all of it is new. */
export function countNew({ since, count }: Finding): number {
  return since?.new ?? count;
}

/** "new", or "8 new, 5 persisting, first seen 2026-05-01". */
export function describeAge({ since, firstSeen }: Finding): string | undefined {
  if (!since) return undefined;
  if (since.persisting === 0) return 'new';
  const counts =
    since.new === 0 ? 'persisting' : `${formatNumber(since.new)} new, ${formatNumber(since.persisting)} persisting`;
  return firstSeen === undefined ? counts : `${counts}, first seen ${firstSeen.slice(0, 10)}`;
}

/** "[new] ", to go before an example. */
export function markOf({ since }: Example): string {
  return since === undefined ? '' : `[${since}] `;
}

/** The errors and the warnings of the latest runs, oldest first. */
export function trendLines(trend: readonly TrendPoint[]): string[] {
  if (trend.length < 2) return [];
  const shown = trend.slice(-RUNS_SHOWN);
  const series = (key: 'errors' | 'warnings'): string =>
    `${key}: ${shown.map((point) => formatNumber(point[key]) + (point.incomplete ? '+' : '')).join(' → ')}`;
  return [
    `${series('errors')}, in ${counted(shown.length, 'run')} from ${shown[0]?.now.slice(0, 10) ?? ''}`,
    series('warnings'),
  ];
}

/** The whole comparison as plain lines, for formats without headings. */
export function comparisonLines(since: Since): string[] {
  return [
    ...sinceLines(since),
    ...earlierLines(since, 'fixed', 3).map((line) => `Fixed: ${line}`),
    ...earlierLines(since, 'unchecked', 3).map((line) => `Unchecked: ${line}`),
  ];
}
