import { sum } from '../model/counter.js';
import { SEVERITIES, type Severity } from '../model/finding.js';
import type { Result } from '../model/result.js';
import { countAgainst } from '../model/verdict.js';
import { counted, formatNumber, joinWords } from '../model/wording.js';
import { foldFindings } from './root-causes.js';

const NOUNS = { error: 'error', warning: 'warning', info: 'notice' } as const;

/** The findings as the verdict's line counts them. */
export function describeTotals(result: Result): string {
  const { failOn, since, findings, baseline } = result;
  const counts = failOn && since && findings.length > 0 ? describeNew(result) : describeAll(result);
  const parts = [counts, baseline?.update?.written === false && 'the baseline is not updated'];
  return parts.filter(Boolean).join(', ') || (baseline?.accepted ? 'no new findings' : 'no findings');
}

/** "9 errors (6 of them side effects), 2 warnings". */
function describeAll(result: Result): string {
  const { totals, findings, settings } = result;
  const all = foldFindings(findings, settings);
  const effects = (severity: Severity): string => {
    const count = sum(all, ({ finding, folded }) => (finding.severity === severity ? folded : 0));
    return count > 0 ? ` (${formatNumber(count)} of them ${count === 1 ? 'a side effect' : 'side effects'})` : '';
  };
  const parts = [
    totals.errors > 0 && counted(totals.errors, 'error') + effects('error'),
    totals.warnings > 0 && counted(totals.warnings, 'warning') + effects('warning') + describeExcess(result),
    totals.infos > 0 && counted(totals.infos, 'notice'),
  ];
  return parts.filter(Boolean).join(', ');
}

/** "no new error, 2 new warnings; 40 errors persist". */
function describeNew(result: Result): string {
  const counts = SEVERITIES.map((severity) => {
    const fresh = countAgainst(result, severity);
    return { severity, fresh, old: result.totals[`${severity}s`] - fresh };
  });
  const news = counts.flatMap(({ severity, fresh }) => {
    if (fresh === 0) return severity === 'error' ? 'no new error' : [];
    return counted(fresh, `new ${NOUNS[severity]}`) + (severity === 'warning' ? describeExcess(result) : '');
  });
  const olds = counts.flatMap(({ severity, old }) => (old > 0 ? counted(old, NOUNS[severity]) : []));
  if (olds.length === 0) return news.join(', ');
  const verb = sum(counts, ({ old }) => old) === 1 ? 'persists' : 'persist';
  return `${news.join(', ')}; ${joinWords(olds, 'and')} ${verb}`;
}

function describeExcess(result: Result): string {
  const { maxWarnings = Infinity } = result;
  return countAgainst(result, 'warning') > maxWarnings ? ` (over the ${formatNumber(maxWarnings)} allowed)` : '';
}
