import { type Finding, SEVERITIES } from '../model/finding.js';
import type { Result } from '../model/result.js';
import { hasHttpScheme } from '../model/url.js';
import { CauseWording } from './causes.js';
import { type Annotation, listAnnotations } from './edit-places.js';
import { describeInFull, effectLines, exampleLine, findCheck, listRemedies, messageWithUrl } from './findings.js';
import { repositoryPath } from './repository-path.js';
import { type FoldedFinding, listRootFindings, remedyOfSetting } from './root-causes.js';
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
    const same = findings
      .filter(({ finding }) => finding.severity === severity)
      .map((folded) => annotate(result, folded, causes));
    return [...same.flatMap((all) => all.slice(0, 1)), ...same.flatMap((all) => all.slice(1))];
  });
  const blockers = result.incomplete.map((reason) =>
    command('error', { title: 'sitemapctl: incomplete run' }, [reason]),
  );
  const closing = [...(result.since ? comparisonLines(result.since) : []), verdictLine(result)].map(printable);
  return [...blockers, ...annotations, ...closing, ''].join('\n');
}

/** The first of a finding's annotations also tells of the whole. */
function annotate(result: Result, folded: FoldedFinding, causes: CauseWording): string[] {
  const { finding } = folded;
  const reasons = causes.of(finding).map((sentence) => `Cause: ${sentence}.`);
  const whole = [
    ...(finding.count > 1 ? [`In all: ${describeInFull(folded)}.`, ...reasons.slice(0, 3)] : []),
    ...effectLines(folded).map((line) => `Side effect: ${line}.`),
    ...listRemedies(result, finding).map((remedy) => `Fix: ${remedy}`),
  ];
  return listAnnotations(result, folded).map((one, at) =>
    annotation(result, finding, one, at === 0 ? whole : one.setting ? [`Fix: ${remedyOfSetting(one.setting)}`] : []),
  );
}

function annotation(result: Result, finding: Finding, { example, place, setting }: Annotation, more: string[]): string {
  const { file: path, line, column } = place ?? { ...example, file: example.sitemap };
  const file = path === undefined || hasHttpScheme(path) ? undefined : repositoryPath(path);
  const title = `${finding.check}: ${findCheck(result, finding).title}`;
  const properties = file ? { file, line, col: column, title } : { title };
  return command(COMMANDS[finding.severity], properties, [
    ...(setting ? [`${setting.title}. For example:`] : []),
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
