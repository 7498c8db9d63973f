import type { Occurrence } from '../model/finding.js';
import type { Result } from '../model/result.js';
import { messageWithUrl } from './findings.js';
import type { Detail, Rows } from './format.js';
import { verdictLine } from './summary.js';
import { printable } from './terminal.js';

/** `file:line:column: level: message [id]`, which editors know from compilers. */
export function rows({ quiet }: Detail): Rows {
  return {
    header: '',
    finding: (occurrence) => (quiet && occurrence.severity !== 'error' ? '' : lineOf(occurrence)),
    change: () => '',
    remarks: describeOutcome,
  };
}

/** An editor drops a line that lacks a part, so a fault of a whole file is put at its start. */
function lineOf(occurrence: Occurrence): string {
  const { sitemap, url, line = 1, column = 1, severity, check } = occurrence;
  return `${printable(`${sitemap ?? url ?? '.'}:${line}:${column}: ${severity}: ${messageWithUrl(occurrence)} [${check}]`)}\n`;
}

/** Nothing when the lines alone explain the exit code. */
function describeOutcome(result: Result): string {
  const { incomplete, verdict, totals } = result;
  if (incomplete.length === 0 && (verdict === 'pass' || totals.errors > 0)) return '';
  return [...incomplete, verdictLine(result)].map((text) => `sitemapctl: ${printable(text)}\n`).join('');
}
