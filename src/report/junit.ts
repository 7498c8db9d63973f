import type { Result } from '../model/result.js';
import { formatNumber } from '../model/wording.js';
import { XML_DECLARATION } from '../model/xml-text.js';
import { CauseWording } from './causes.js';
import { describeInFull, effectLines, exampleLine, failsRun, findCheck, listRemedies } from './findings.js';
import { Markup, markup } from './markup.js';
import { type FoldedFinding, foldFindings } from './root-causes.js';
import { comparisonLines } from './since.js';
import { checkedLines, uncheckedLines, verdictLine } from './summary.js';

interface TestCase {
  name: string;
  outcome: 'passed' | 'failure' | 'error' | 'skipped';
  message?: string;
  lines: string[];
}

/** One test for each check, and one that fails when the run is incomplete. */
export function render(result: Result): string {
  const { coverage, findings, incomplete } = result;
  const causes = new CauseWording(result);
  const folded = foldFindings(findings, result.settings);
  const checks = new Set([
    ...coverage.checksRun,
    ...[...findings, ...coverage.skippedChecks].map(({ check }) => check),
  ]);
  const cases: TestCase[] = [
    {
      name: 'run/complete',
      outcome: incomplete.length > 0 ? 'error' : 'passed',
      message: incomplete[0],
      lines: [
        ...incomplete,
        verdictLine(result),
        ...(result.since ? comparisonLines(result.since) : []),
        ...checkedLines(result).map((line) => `Checked: ${line}`),
        ...uncheckedLines(result).map((line) => `Not checked: ${line}`),
      ],
    },
    ...[...checks].sort().map((check) => buildCase(result, check, folded, causes)),
  ];
  const count = (outcome: TestCase['outcome']): number => cases.filter((test) => test.outcome === outcome).length;
  const totals = markup`tests="${cases.length}" failures="${count('failure')}" errors="${count('error')}"`;
  return markup`${new Markup(XML_DECLARATION)}
<testsuites name="sitemapctl" ${totals}>
  <testsuite name="sitemapctl ${result.command}" ${totals} skipped="${count('skipped')}" timestamp="${result.now.slice(0, 19)}">
${cases.map(element)}  </testsuite>
</testsuites>
`.source;
}

function buildCase(result: Result, name: string, all: FoldedFinding[], causes: CauseWording): TestCase {
  const found = all.filter(({ finding }) => finding.check === name);
  const skipped = result.coverage.skippedChecks.find(({ check, partly }) => check === name && !partly);
  if (found.length === 0 && skipped) return { name, outcome: 'skipped', message: skipped.reason, lines: [] };

  const failing = found.find(({ finding }) => failsRun(result, finding));
  const heading = (one: FoldedFinding): string => `${findCheck(result, one.finding).title} (${describeInFull(one)})`;
  const lines = found.flatMap((one) => {
    const { finding, folded } = one;
    if (folded === finding.count) return [`${finding.severity}: ${heading(one)}`];
    const more = finding.count - folded - finding.examples.length;
    return [
      `${finding.severity}: ${heading(one)}`,
      ...finding.examples.map(exampleLine),
      ...(more > 0 ? [`and ${formatNumber(more)} more`] : []),
      ...one.settings.map(({ title }) => `Setting: ${title}`),
      ...causes.of(finding).map((sentence) => `Cause: ${sentence}`),
      ...effectLines(one).map((line) => `Side effect: ${line}`),
      ...listRemedies(result, finding).map((remedy) => `Fix: ${remedy}`),
    ];
  });
  return { name, outcome: failing ? 'failure' : 'passed', message: failing && heading(failing), lines };
}

function element({ name, outcome, message, lines }: TestCase): Markup {
  const open = markup`    <testcase classname="sitemapctl.${name.split('/')[0]}" name="${name}"`;
  const text = lines.map((line) => markup`${line}\n`);
  if (outcome !== 'passed') return markup`${open}><${outcome} message="${message}">${text}</${outcome}></testcase>\n`;
  return lines.length > 0 ? markup`${open}><system-out>${text}</system-out></testcase>\n` : markup`${open}/>\n`;
}
