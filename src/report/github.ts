import { type Example, type Finding, SEVERITIES } from '../model/finding.js';
import type { Result } from '../model/result.js';
import { hasHttpScheme } from '../model/url.js';
import { CauseWording } from './causes.js';
import { describeInFull, effectLines, exampleLine, findCheck, listRemedies, messageWithUrl } from './findings.js';
import { repositoryPath } from './repository-path.js';
import { type FoldedFinding, listRootFindings } from './root-causes.js';
import { comparisonLines } from './since.js';
import { verdictLine } from './summary.js';
import { printable } from './terminal.js';

const COMMANDS = { error: 'error', warning: 'warning', info: 'notice' } as const;

export function render(result: Result): string {
  const causes = new CauseWording(result);
  const findings = listRootFindings(result.findings, result.settings);
  // GitHub shows only the first few annotations of a step. So errors come before the rest, and among those of one
  // severity every finding gets one before any gets a second.
  const annotations = SEVERITIES.flatMap((severity) => {
    const same = findings.filter(({ finding }) => finding.severity === severity);
    const rest = same.flatMap(({ finding }) =>
      finding.examples.slice(1).map((example) => annotation(result, finding, example, [])),
    );
    return [...same.map((one) => firstAnnotation(result, one, causes)), ...rest];
  });
  const blockers = result.incomplete.map((reason) =>
    command('error', { title: 'sitemapctl: incomplete run' }, [reason]),
  );
  const closing = [...(result.since ? comparisonLines(result.since) : []), verdictLine(result)].map(printable);
  return [...blockers, ...annotations, ...closing, ''].join('\n');
}

function firstAnnotation(result: Result, folded: FoldedFinding, causes: CauseWording): string {
  const { finding } = folded;
  const reasons = causes.of(finding).map((sentence) => `Cause: ${sentence}.`);
  return annotation(result, finding, finding.examples[0] ?? { message: findCheck(result, finding).title }, [
    ...(finding.count > 1 ? [`In all: ${describeInFull(folded)}.`, ...reasons.slice(0, 3)] : []),
    ...effectLines(folded).map((line) => `Side effect: ${line}.`),
    ...listRemedies(result, finding).map((remedy) => `Fix: ${remedy}`),
  ]);
}

function annotation(result: Result, finding: Finding, example: Example, more: string[]): string {
  const { sitemap, line, column } = example;
  const file = sitemap === undefined || hasHttpScheme(sitemap) ? undefined : repositoryPath(sitemap);
  const title = `${finding.check}: ${findCheck(result, finding).title}`;
  const properties = file ? { file, line, col: column, title } : { title };
  return command(COMMANDS[finding.severity], properties, [
    file ? messageWithUrl(example) : exampleLine(example),
    ...more,
  ]);
}

function command(name: string, properties: Record<string, string | number | undefined>, lines: string[]): string {
  const escape = (text: string, special: RegExp): string => printable(text).replace(special, encodeURIComponent);
  const pairs = Object.entries(properties).flatMap(([key, value]) =>
    value === undefined ? [] : [`${key}=${escape(String(value), /[%:,]/g)}`],
  );
  return `::${name} ${pairs.join(',')}::${lines.map((line) => escape(line, /%/g)).join('%0A')}`;
}
